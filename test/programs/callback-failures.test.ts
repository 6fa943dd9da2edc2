import { GraftError, interpolate, type Output, secret } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { describe, expect, it } from "vitest";
import { useWidget } from "../harness/widget.js";

const { estate, declare, plan, live } = useWidget();
const failureOf = (value: unknown) => plan(declare({ value })).catch((error) => error);
const fail = (error: Error): never => {
  throw error;
};

describe("an error inside apply() on a secret shows no part of the secret", () => {
  const SECRET = "admin:hunter-two";
  const part = (text: string) => text.slice(6);

  it.each<[string, (text: string) => unknown]>([
    [
      "from Graft itself",
      (text) =>
        new GenericResource(
          estate.stack(() => {}),
          part(text),
          { apiVersion: "1" },
        ),
    ],
    [
      "in a hint or an id",
      (text) => fail(new GraftError("NotFound", "No.", { hint: text, id: text, path: [text] })),
    ],
    [
      "from an output that the callback returns",
      (text) => interpolate`${1}`.apply(() => fail(new Error(part(text)))),
    ],
  ])("%s", async (_where, change) => {
    const error = await failureOf(secret(SECRET).apply(change));
    expect(error.message).toContain("withheld");
    expect(error.details.site).toContain("callback-failures.test.ts");
    expect(JSON.stringify([error.message, error.stack, error.details])).not.toContain("hunter");
  });

  it("but interpolate still says which part has no value", async () => {
    expect((await failureOf(interpolate`${secret(SECRET)}@${undefined}`)).message).toContain("Part 2");
  });
});

describe("a long chain of apply() calls", () => {
  function chain(length: number): Output<number> {
    let output = interpolate`${0}`.apply(Number);
    for (let link = 0; link < length; link++) output = output.apply((count) => count + 1);
    return output;
  }

  it("is evaluated up to the limit", async () => {
    await estate.up(declare({ count: chain(1900) }));
    expect(live()).toEqual({ count: 1900 });
  });

  it("gets a message beyond it", async () => {
    expect(await failureOf(chain(5000))).toMatchObject({
      code: "LimitExceeded",
      message: expect.stringContaining("in a row"),
    });
  });
});
