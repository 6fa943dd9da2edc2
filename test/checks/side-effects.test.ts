import { formatPath, type GraftEvent, secret } from "graft-iac";
import { describe, expect, it } from "vitest";
import { resultLines } from "../../packages/cli/src/render/result.js";
import type { Program } from "../harness/estate.js";
import { useWidget } from "../harness/widget.js";

const { estate, declare, extend, live, set } = useWidget();

/** Runs `up` against a service that changes the widget's properties in its own way after the first write. */
async function upWhileServiceSets(program: Program, changes: object) {
  const run = () => set({ ...live(), ...changes });
  estate.azure.inject({ kind: "hook", when: "after", match: { method: ["PUT", "PATCH"], times: 1 }, run });
  const events: GraftEvent[] = [];
  const result = await estate
    .stack(program)
    .up({ ...estate.options, onEvent: (event) => events.push(event) });
  const messages = events.flatMap((event) => (event.type === "warning" ? [event.message] : []));
  const warnings = messages.filter((message) => message.startsWith("Side effect"));
  return { result, events, warnings, sideEffects: result.resources.flatMap((each) => each.sideEffects) };
}

describe("a value that a write was not meant to change", () => {
  it("is reported with its old value when it is gone", async () => {
    await set({ retention: 30 });
    const { result, sideEffects, warnings } = await upWhileServiceSets(extend({ size: 2 }), {
      retention: undefined,
    });
    expect(sideEffects).toEqual([{ path: ["properties", "retention"], before: 30, after: undefined }]);
    expect(warnings).toEqual([expect.stringMatching(/Side effect: retention is gone .* It was 30\./)]);
    expect(result.resources[0]?.status).toBe("done");
    expect(JSON.stringify(resultLines(result, 0, estate.azure.subscriptionId))).toMatch(
      /Side effects.*retention.*30/,
    );
  });

  it.each([
    [
      "an entry",
      [{ name: "a", port: 1 }, { name: "b" }],
      [{ name: "b" }],
      "[a]",
      { name: "a", port: 1 },
      undefined,
    ],
    ["a member of an entry", [{ name: "a", port: 1 }], [{ name: "a" }], "[a].port", 1, undefined],
    ["a part of a list with no key", ["x", "y"], ["y"], "", ["x", "y"], ["y"]],
    ["`false`", false, undefined, "", false, undefined],
    ["a switch that flips", false, true, "", false, true],
  ])("is reported when it is %s", async (_what, old, left, path, before, after) => {
    await set({ theirs: old });
    const { sideEffects } = await upWhileServiceSets(extend({ size: 2 }), { theirs: left });
    const found = sideEffects.map((each) => ({ ...each, path: formatPath(each.path) }));
    expect(found).toEqual([{ path: `properties.theirs${path}`, before, after }]);
  });

  it("is masked when the type, the program or another stack marks it secret", async () => {
    await set({ users: [{ name: "admin", password: "hunter-one" }] });
    await estate.up(extend({ label: secret("hunter-two"), args: ["--key", secret("hunter-three")] }), {
      name: "other",
    });
    const gone = { users: undefined, label: undefined, args: ["hunter-three"] };
    const { sideEffects, result, events } = await upWhileServiceSets(extend({ size: 2 }), gone);
    expect(sideEffects.map(({ before }) => before)).toEqual([
      { name: "admin", password: "(secret)" },
      "(secret)",
      "(secret)",
    ]);
    expect(JSON.stringify([result, events])).not.toContain("hunter");
  });
});

it("nothing is reported for what the plan removes, or for what the service respells, reorders, adds or updates", async () => {
  await estate.up(declare({ old: 1 }));
  await set({ old: 1, port: "80", updatedOn: "Monday", empty: [], rules: [{ name: "a" }, { name: "b" }] });
  const respelled = {
    port: 80,
    updatedOn: "Tuesday",
    empty: undefined,
    rules: [{ name: "B" }, { name: "a" }],
    added: 1,
  };
  const { sideEffects, warnings } = await upWhileServiceSets(declare({ size: 2 }), respelled);
  expect(live().old).toBeUndefined();
  expect([sideEffects, warnings]).toEqual([[], []]);
});
