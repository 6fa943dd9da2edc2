import { absent, merge, replace, secret } from "graft-iac";
import { describe, expect, it } from "vitest";
import { force, notUndone, rule, useUndoing } from "./testing/undoing.js";

const { estate, declare, extend, named, set, live, library, undo, restoredAsOwn, edit, guardsOfUndo } =
  useUndoing();

describe("an undo", () => {
  it("puts back what a run changed, added and removed, and keeps what others did since", async () => {
    await set({ size: 1, old: "x", rules: [rule("a"), rule("b")] });
    await estate.up(
      extend({ size: 2, old: absent(), added: true, rules: replace([rule("a", 443), rule("c")]) }),
      force,
    );
    await edit({ note: "mine", rules: [{ ...rule("a", 443), label: "web" }, rule("c"), rule("d")] });
    const result = await undo();
    expect(live()).toEqual({
      size: 1,
      old: "x",
      note: "mine",
      rules: [{ ...rule("a"), label: "web" }, rule("d"), rule("b")],
    });
    expect(result).toMatchObject({ notUndone: [], resources: [{ action: "update", status: "done" }] });
  });

  it("writes nothing the second time, and can itself be undone", async () => {
    await set({ size: 1 });
    const { receipt } = await estate
      .stack(extend({ size: 2, added: "x" }))
      .up({ ...estate.options, ...force });
    await library().undo(receipt);
    estate.azure.clearRequests();
    expect((await library().undo(receipt)).receipt).toBeUndefined();
    expect(estate.azure.writes()).toEqual([]);
    await undo();
    expect(live()).toEqual({ size: 2, added: "x" });
    restoredAsOwn(/added/);
    await estate.destroy();
    expect(live()).toEqual({ size: 2 });
  });

  it("handles sets, lists that are one value, and lists with a key of the program's", async () => {
    const before = {
      ips: ["a", "b"],
      args: [{ x: 1 }, { x: 2 }],
      ports: [
        { port: 1, to: "a" },
        { port: 2, to: "b" },
      ],
    };
    await set(before);
    const ports = merge(
      [
        { port: 2, to: "changed" },
        { port: 3, to: "c" },
      ],
      { key: "port" },
    );
    await estate.up(
      extend({ ips: merge(["c", absent("a")], { set: true }), args: [{ x: 3 }], ports }),
      force,
    );
    await edit({ ips: [...live().ips, "d"], ports: [{ port: 0, to: "z" }, ...live().ports] });
    await undo();
    expect({ ...live(), ips: live().ips.sort() }).toEqual({
      ...before,
      ips: ["a", "b", "d"],
      ports: [{ port: 0, to: "z" }, ...before.ports],
    });
  });

  it("takes only the run's members out of an object that the run added and a person has added to", async () => {
    await set({ size: 1 });
    await estate.up(extend({ backup: { days: 7 }, logs: { level: "all" } }));
    await edit({ backup: { days: 7, geo: true } });
    await undo();
    expect(live()).toEqual({ size: 1, backup: { geo: true } });
  });

  it("puts back a value that the write lost as a side effect", async () => {
    await set({ size: 1, fragile: "keep me" });
    const run = async () => void (await edit({ fragile: undefined }));
    estate.azure.inject({ kind: "hook", when: "after", run, match: { method: "PUT", times: 1 } });
    const { resources } = await estate.stack(extend({ added: 1 })).up(estate.options);
    expect(resources[0]?.sideEffects).toMatchObject([{ before: "keep me" }]);
    await undo();
    expect(live()).toEqual({ size: 1, fragile: "keep me" });
  });

  it("deletes what the run created, and leaves no trace of a stack's first run", async () => {
    await estate.up((stack) => [named(stack, "w", { size: 1 }), stack.output("a", "b")]);
    await undo();
    expect([live(), await library().stacks()]).toEqual([undefined, []]);
  });

  it("puts the stack's outputs back", async () => {
    for (const size of [1, 2])
      await estate.up((stack) => [declare({ size })(stack), stack.output("size", size)]);
    await undo();
    expect(await library().outputs("main")).toEqual({ size: 1 });
  });

  it("follows a stack that has been renamed", async () => {
    await estate.up(declare({}));
    await library().renameStack({ name: "main" }, "renamed");
    await undo({ stack: "renamed" });
    expect([live(), await library().stacks()]).toEqual([undefined, []]);
  });
});

describe("a value that has changed since", () => {
  it.each([
    ["changed", { size: 3 }, "properties.size"],
    ["removed", { size: undefined }, "properties.size"],
    ["added by the run, and changed", { added: "theirs" }, "properties.added"],
    ["removed by the run, and set again", { old: "theirs" }, "properties.old"],
    [
      "set inside an entry that the run added",
      { rules: [{ ...rule("a"), label: "x" }] },
      "properties.rules[a].label",
    ],
  ])("is a guard when it was %s", async (_, change, path) => {
    await set({ size: 1, old: "x" });
    await estate.up(extend({ size: 2, old: absent(), added: "x", rules: [rule("a")] }), force);
    await edit(change);
    expect(await guardsOfUndo()).toEqual([`overwrite ${path}`]);
    await undo(force);
    expect({ ...live(), rules: live().rules ?? [] }).toEqual({ size: 1, old: "x", rules: [] });
  });

  it("is a guard when a later run of the same stack changed it", async () => {
    await estate.up(declare({ size: 1 }));
    const { receipt } = await estate.stack(declare({ size: 2 })).up(estate.options);
    await estate.up(declare({ size: 3 }));
    expect(await guardsOfUndo(receipt)).toEqual(["overwrite properties.size"]);
  });

  it("is a guard in a resource that the run created", async () => {
    await estate.up(declare({ size: 1 }));
    await edit({ note: "mine" });
    expect(await guardsOfUndo()).toEqual(["overwrite properties.note"]);
  });

  it("stays with keepChanged, and the rest is undone", async () => {
    await set({ a: 1, b: 1 });
    await estate.up(extend({ a: 2, b: 2 }), force);
    await edit({ a: 3 });
    expect(notUndone(await undo({ keepChanged: true }))).toEqual([
      expect.stringMatching(/^properties.a: It has changed/),
    ]);
    expect(live()).toEqual({ a: 3, b: 1 });
  });

  it("is not covered by a yes that was given before the change", async () => {
    await set({ a: 1 });
    await estate.up(extend({ a: 2 }), force);
    await expect(undo({ confirm: () => edit({ a: 3 }).then(() => true) })).rejects.toMatchObject({
      code: "Guard",
    });
    expect(live()).toEqual({ a: 3 });
  });
});

describe("what cannot be brought back is listed:", () => {
  it("an earlier secret, while a secret that the run added is removed", async () => {
    await estate.up(declare({ size: 1, first: secret("old-value") }));
    await estate.up(declare({ size: 2, first: secret("new-value"), second: secret("added-value") }));
    expect(notUndone(await undo())).toEqual([expect.stringMatching(/^properties.first: .*secret/)]);
    expect(live()).toEqual({ size: 1, first: "new-value" });
  });

  it("a deleted resource, and a protected one that the run created", async () => {
    await estate.up((stack) => [named(stack, "w"), named(stack, "gone")]);
    await estate.up((stack) => [named(stack, "w"), named(stack, "new", {}, { protect: true })]);
    expect(notUndone(await undo())).toEqual([
      expect.stringContaining("The run deleted it"),
      ": It is protected.",
    ]);
  });

  it("a value in an entry or a resource that someone has deleted since", async () => {
    await set({ rules: [rule("a")] });
    await estate.up(extend());
    await estate.up(extend({ rules: [rule("a", 443)] }), force);
    await set({});
    expect(notUndone(await undo())).toEqual([expect.stringContaining("has been deleted since")]);
    await estate.byHand("DELETE", "Test/widgets/w");
    expect(notUndone(await undo())).toEqual([expect.stringContaining("has been deleted since")]);
    expect(live()).toBeUndefined();
  });

  it("a resource that a person has deleted and created again", async () => {
    await estate.up(declare({ size: 1 }));
    await estate.byHand("DELETE", "Test/widgets/w");
    await set({ size: 1 });
    expect([notUndone(await undo(force)).length, live()]).toEqual([1, { size: 1 }]);
  });
});
