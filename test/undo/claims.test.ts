import { initial, merge, replace, secret, temporary } from "graft-iac";
import { describe, expect, it } from "vitest";
import { force, notUndone, rule, useUndoing } from "./testing/undoing.js";

const {
  estate,
  declare,
  extend,
  set,
  live,
  plan,
  stopped,
  library,
  undo,
  restoredAsOwn,
  edit,
  guardsOfUndo,
} = useUndoing();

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
