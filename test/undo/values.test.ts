import {
  absent,
  Estate,
  formatPath,
  initial,
  merge,
  replace,
  secret,
  temporary,
  type UndoOptions,
} from "graft-iac";
import { describe, expect, it } from "vitest";
import { useWidget } from "../harness/widget.js";

const { estate, declare, extend, named, set, live, plan, stopped } = useWidget();
const force = { force: true };
const library = () => new Estate(estate.options);
const undo = (options?: UndoOptions) => library().undo(undefined, options);
/** The harness takes an undo for a person, so it does not know that these values are a stack's again. */
const restoredAsOwn = (place: RegExp) => estate.mayLose(place);
const edit = (properties: object) => set({ ...live(), ...properties });
const rule = (name: string, port = 80) => ({ name, port });

async function guardsOfUndo(receipt?: string) {
  estate.azure.clearRequests();
  const error = await library()
    .undo(receipt)
    .catch((thrown) => thrown);
  expect([error.code, estate.azure.writes()]).toEqual(["Guard", []]);
  return error.details.plan.guards.map(({ kind, path }) => `${kind} ${formatPath(path)}`);
}

const notUndone = (result) => result.notUndone.map(({ path, reason }) => `${formatPath(path)}: ${reason}`);

describe("an undo", () => {
  describe.each([
    ["a value", (tier) => ({ tier }), String],
    ["a secret", (tier) => ({ tier }), secret],
    ["a value in the stack's entry", (tier) => ({ rules: [{ name: "a", tier }] }), String],
  ])("of %s that a person changed, and that the program then declared too", (_, around, as) => {
    async function followHandEdit(alsoDeclared) {
      await set({});
      const first = await estate.stack(extend(around(as("the stack's")))).up(estate.options);
      await edit(around("the person's"));
      const following = estate.stack(extend({ ...around(as("the person's")), ...alsoDeclared }));
      return { first, second: await following.up(estate.options) };
    }

    it("leaves it to the person, when it takes back the later run", async () => {
      const { second } = await followHandEdit({ size: 1 });
      await library().undo(second.receipt);
      await estate.destroy();
      expect(live()).toEqual(around("the person's"));
    });

    it("asks first, when it takes back the earlier run", async () => {
      const { first } = await followHandEdit({});
      expect(await guardsOfUndo(first.receipt)).toEqual([expect.stringMatching(/^overwrite .*tier$/)]);
    });
  });

  it("takes back an adoption that came after a creation which was cut short", async () => {
    const stop = new AbortController();
    const match = { method: "PUT", times: 1 };
    estate.azure.inject({ kind: "hook", when: "before", run: () => stop.abort(), match });
    estate.azure.inject({ kind: "drop", when: "before", match });
    await expect(estate.up(declare({ size: 1 }), { signal: stop.signal })).rejects.toThrow();
    await set({ tier: "the person's" });
    await estate.up(declare({ size: 1 }, { adopt: true }));
    await undo();
    await estate.destroy();
    expect(live()).toEqual({ tier: "the person's" });
  });

  it("leaves an entry to the person who made it again, though it overwrites their values", async () => {
    await set({ rules: [] });
    await estate.up(extend({ rules: [rule("a")] }));
    await estate.up(extend({}));
    await edit({ rules: [rule("a", 443)] });
    await undo(force);
    await estate.destroy();
    expect(live()).toEqual({ rules: [rule("a")] });
  });

  it("asks before it overwrites another stack's initial value with one that the run removed", async () => {
    await set({});
    await estate.up(extend({ tier: "first" }));
    const { receipt } = await estate.stack(extend({})).up(estate.options);
    await estate.up(extend({ tier: initial("second") }), { name: "other" });
    expect(await guardsOfUndo(receipt)).toEqual(["overwrite properties.tier"]);
  });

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

describe("the claims after an undo", () => {
  it("give a forced value back to the person, so the same program meets the guard again", async () => {
    await set({ size: 1, rules: [rule("a")] });
    const program = extend({ size: 2, rules: replace([rule("b")]) });
    await estate.up(program, force);
    await undo();
    expect(await stopped(program)).toEqual(["overwrite properties.size", "overwrite properties.rules[a]"]);
  });

  it("still show a person's change to the stack's value as drift", async () => {
    await estate.up(declare({ size: 1 }));
    await edit({ size: 5 });
    await estate.up(declare({ size: 1 }), force);
    await undo();
    expect((await plan(declare({ size: 1 }))).resources[0].changes).toMatchObject([
      { before: 5, cause: "drift" },
    ]);
    expect(await stopped(declare({ size: 1 }))).toEqual(["overwrite properties.size"]);
  });

  it("still show it as drift after a run that corrected it under a replace", async () => {
    const program = declare({ limits: replace({ size: 1 }) });
    await estate.up(program);
    await edit({ limits: { size: 5 } });
    await estate.up(program);
    await undo();
    expect(await stopped(program)).toEqual(["overwrite properties.limits.size"]);
  });

  it("have the stack's own values as brought again", async () => {
    await set({ keep: 1 });
    await estate.up(extend({ size: 1, rules: [rule("a")], ips: merge(["a"], { set: true }) }));
    await estate.destroy();
    await undo();
    expect(
      await estate.up(extend({ size: 1, rules: [rule("a")], ips: merge(["a"], { set: true }) })),
    ).toEqual([]);
    restoredAsOwn(/size|rules|ips/);
    await estate.destroy();
    expect({ rules: [], ips: [], ...live() }).toEqual({ keep: 1, rules: [], ips: [] });
  });

  it("do not let a person's restored value go unasked with the stack's entry", async () => {
    await estate.up(declare({ rules: [rule("a")] }));
    await set({ rules: [{ ...rule("a"), label: "mine" }] });
    await estate.up(declare({ rules: [] }), force);
    await undo();
    expect(await stopped(declare({ rules: [] }))).toEqual(["overwrite properties.rules[a].label"]);
  });

  it("give a claim that the run took over back to its stack", async () => {
    await set({});
    await estate.up(extend({ env: "dev" }), { name: "other" });
    await estate.up(extend({ env: "prod" }), { takeOver: true });
    await undo();
    expect(await stopped(extend({ env: "prod" }))).toEqual(["conflict properties.env other"]);
    restoredAsOwn(/env/);
    await estate.destroy({ name: "other" });
    expect(live()).toEqual({});
  });

  it("keep what another stack has come to declare", async () => {
    await set({ size: 1 });
    const { receipt } = await estate
      .stack(extend({ size: 2, added: "x" }))
      .up({ ...estate.options, ...force });
    await estate.up(extend({ size: 2, added: "x" }), { name: "other" });
    expect(await guardsOfUndo(receipt)).toEqual(["conflict properties.size"]);
    const result = await library().undo(receipt, { takeOver: true });
    expect([live(), notUndone(result)]).toEqual([
      { size: 1, added: "x" },
      [expect.stringContaining('Stack "other" declares it too')],
    ]);
  });

  it("let an initial value be written again, and end a temporary one", async () => {
    await set({ access: "Disabled" });
    await estate.up(extend({ image: initial("a"), access: temporary("Enabled") }));
    await undo();
    expect(live()).toEqual({ access: "Disabled" });
    await estate.up(extend({ image: initial("b") }));
    expect(live()).toEqual({ access: "Disabled", image: "b" });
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
