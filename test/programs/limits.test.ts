import { expect, it } from "vitest";
import { useWidget } from "../harness/widget.js";

const { estate, declare, named, plan } = useWidget();

const nested = (levels: number) => Array.from({ length: levels }).reduce((inner) => ({ inner }), "value");

async function refusal(program) {
  estate.azure.clearRequests();
  const error = await estate
    .stack(program)
    .up(estate.options)
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "LimitExceeded" });
  return error;
}

it("refuses more than 50,000 declarations before any request", async () => {
  const error = await refusal((stack) => {
    for (let index = 0; index <= 50_000; index++) named(stack, `w${index}`);
  });
  expect(error.message).toMatch(/has 50001 declarations, and the limit is 50000.*Split it/s);
  expect(estate.azure.requests).toEqual([]);
});

it("plans a value that is nested 90 levels deep", async () => {
  expect((await plan(declare(nested(90)))).resources).toMatchObject([{ action: "create" }]);
});

const circular: Record<string, unknown> = {};
circular.self = circular;

it.each([
  ["101 levels", nested(101)],
  ["100,000 levels", nested(100_000)],
  ["a circle", circular],
])("refuses a value with %s before any request", async (_, value) => {
  const error = await refusal(declare(value));
  expect(error.message).toMatch(/widgets\/w.*nested more than 100 levels deep, or contains itself/s);
  expect(estate.azure.requests).toEqual([]);
});

it("refuses a body above 4 MB before it writes any resource", async () => {
  const error = await refusal((stack) => {
    const first = named(stack, "small");
    named(stack, "large", { text: "x".repeat(4 * 1024 * 1024) }, { dependsOn: first });
  });
  expect(error.message).toMatch(/widgets\/large.*Azure accepts 4194304 \(4 MB\)/s);
  expect(estate.azure.writes()).toEqual([]);
});
