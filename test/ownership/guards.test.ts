import { absent, initial, MASK, memoryLedger, merge, replace, secret, upsert } from "graft-iac";
import { ManagedEnvironment } from "graft-iac/azure/app";
import { PublicIPAddress, Subnet, VirtualNetwork } from "graft-iac/azure/network";
import { describe, expect, it } from "vitest";
import { useWidget } from "../harness/widget.js";

const { estate, id, declare, extend, named, set, live, plan, stopped } = useWidget();
const other = { name: "other" };
const resourceGroup = "rg";

describe("a conflict", () => {
  it.each([
    ["another value", { x: 1 }, { x: 2 }, "properties.x"],
    ["their replace", { o: replace({ x: 1 }) }, { o: { y: 1 } }, "properties.o.y"],
    ["their replace, with an equal value", { o: replace({ x: 1 }) }, { o: { x: 1 } }, "properties.o.x"],
    ["their absent", { x: absent() }, { x: 1 }, "properties.x"],
    ["their upsert entry", { l: upsert([{ name: "a" }]) }, { l: [{ name: "a", y: 1 }] }, "properties.l[a].y"],
    ["my replace", { o: { y: 1 } }, { o: replace({ x: 1 }) }, "properties.o.y"],
    ["my absent", { x: 1 }, { x: absent() }, "properties.x"],
    ["my upsert entry", { l: [{ name: "a", y: 1 }] }, { l: upsert([{ name: "a" }]) }, "properties.l[a].y"],
  ])("arises from %s, names the stack, and passes only with takeOver", async (_name, theirs, mine, path) => {
    await estate.up(declare(theirs), other);
    expect(await stopped(extend(mine), { force: true })).toEqual([`conflict ${path} other`]);
    await estate.up(extend(mine), { takeOver: true });
    expect((await plan(declare(theirs), other)).guards).toContainEqual(
      expect.objectContaining({ kind: "conflict", owner: "main" }),
    );
  });

  it("stands even when live already has my value", async () => {
    await estate.up(declare({ x: 1 }), other);
    await set({ x: 2 });
    expect(await stopped(extend({ x: 2 }))).toEqual(["conflict properties.x other"]);
  });

  it("is never put to a person", async () => {
    await estate.up(declare({ x: 1 }), other);
    expect(await stopped(extend({ x: 2 }), { confirm: () => true })).toHaveLength(1);
  });

  it("does not arise from the same value, which is shared", async () => {
    await estate.up(declare({ x: 1 }), other);
    expect(await estate.up(extend({ x: 1 }))).toEqual([]);
    expect((await plan(extend({ x: 1 }))).resources).toMatchObject([{ sharedWith: ["other"] }]);
  });
});

describe("what a stack already holds is enforced, and shown as drift", () => {
  it.each([
    ["replace", { o: replace({ x: 1 }) }, { o: { x: 2, y: 1 } }, { o: { x: 1 } }],
    ["absent", { x: absent() }, { x: 1 }, {}],
    ["an upsert entry", { l: upsert([{ name: "a" }]) }, { l: [{ name: "a", y: 1 }] }, { l: [{ name: "a" }] }],
    ["a single value in replace", { x: replace(1) }, { x: 2 }, { x: 1 }],
  ])("under %s", async (_name, declared, byHand, expected) => {
    await estate.up(declare(declared));
    await set(byHand);
    const { resources, guards } = await plan(declare(declared));
    expect([new Set(resources[0]?.changes.map(({ cause }) => cause)), guards]).toEqual([
      new Set(["drift"]),
      [],
    ]);
    await estate.up(declare(declared));
    expect(live()).toEqual(expected);
  });

  it("and a single value in replace is set from the first run", async () => {
    await set({ image: "v1" });
    await estate.up(extend({ image: replace("v2") }));
    expect(live()).toEqual({ image: "v2" });
  });
});

describe("an overwrite", () => {
  it.each([
    ["a new replace that removes", { o: { y: 1 } }, { o: replace({ x: 1 }) }, "properties.o.y"],
    ["a new replace that changes", { o: { x: 2 } }, { o: replace({ x: 1 }) }, "properties.o.x"],
    ["a new upsert", { l: [{ name: "a", y: 1 }] }, { l: upsert([{ name: "a" }]) }, "properties.l[a].y"],
    ["a new absent", { x: 1 }, { x: absent() }, "properties.x"],
    ["a value that I did not write", { x: 1 }, { x: 2 }, "properties.x"],
  ])("arises from %s, and passes with force", async (_name, before, mine, path) => {
    await set(before);
    expect(await stopped(extend(mine), { takeOver: true })).toEqual([`overwrite ${path}`]);
    expect(await estate.up(extend(mine), { force: true })).toEqual(["PUT widgets/w"]);
  });

  it.each([
    ["initial()", { low: initial(2) }, { low: 1 }],
    ["merge()", { more: merge({ a: 1 }) }, { more: { a: 1, theirs: 1 } }],
  ])(
    "arises when an enforced replace drops an object, from a value that %s spared in it",
    async (_, inner, byHand) => {
      await estate.up(declare({ o: replace({ x: 1, limits: inner }) }));
      await set({ o: { x: 1, limits: byHand } });
      expect(await stopped(declare({ o: replace({ x: 1 }) }))).toEqual(["overwrite properties.o.limits"]);
    },
  );

  it("arises from a value that someone has changed since I wrote it", async () => {
    await estate.up(declare({ x: 1 }));
    await set({ x: 5 });
    expect((await plan(declare({ x: 1 }))).guards).toMatchObject([
      { kind: "overwrite", id: id(), live: 5, declared: 1 },
    ]);
  });

  it("arises when restoring an entry would write its initial value again", async () => {
    const program = declare({ l: [{ name: "web", image: initial("placeholder") }] });
    await estate.up(program);
    await set({ l: [{ name: "renamed", image: "real" }] });
    expect(await stopped(program)).toEqual(["overwrite properties.l[web].image"]);
  });

  it("arises from an unreadable value on a resource that I did not create", async () => {
    const program = (key: string) => (stack) =>
      new ManagedEnvironment(stack, "env", { resourceGroup, daprAIConnectionString: secret(key) });
    await estate.up(program("first"));
    expect(await estate.up(program("second"))).toHaveLength(1);
    const { guards } = await plan(program("third"), { ledger: memoryLedger() });
    expect(guards).toMatchObject([{ kind: "overwrite", live: MASK, declared: MASK }]);
  });

  it("does not arise where live is absent, or is what I last wrote", async () => {
    await estate.up(declare({ x: 1, o: { gone: 1 } }));
    await estate.up(declare({ x: 2, y: 1, o: replace({ z: 1 }) }));
    await set({ y: 1, o: { z: 1 } });
    await estate.up(declare({ x: 2, y: absent(), o: replace({ z: 1 }) }));
    expect(live()).toEqual({ x: 2, o: { z: 1 } });
  });

  it("does not arise from Azure's default on a resource that I created, and does on one that I found", async () => {
    const program =
      (more = {}) =>
      (stack) =>
        new PublicIPAddress(stack, "ip", { resourceGroup, ...more });
    await estate.up(program());
    const changed = program({ idleTimeoutInMinutes: 10 });
    expect((await plan(changed)).guards).toEqual([]);
    expect((await plan(changed, { ledger: memoryLedger() })).guards).toMatchObject([
      { live: 4, declared: 10 },
    ]);
  });
});

describe("consent", () => {
  const two = (stack) => ["w", "v"].map((name) => named(stack, name, { x: 2 }));

  it("is asked for all guards together, and an id limits force to one resource", async () => {
    await estate
      .stack((stack) => ["w", "v"].map((name) => named(stack, name, { x: 1 })))
      .up({ ...estate.options, ledger: memoryLedger() });
    expect(await stopped(two)).toHaveLength(2);
    expect(await stopped(two, { force: [id("v").toUpperCase()] })).toHaveLength(1);
  });

  it("may name one inline child", async () => {
    const subnets = (third: number) =>
      ["a", "b"].map((name, at) => ({ name, addressPrefix: `10.0.${third + at}.0/24` }));
    const hub = (third: number) => (stack) =>
      new VirtualNetwork(stack, "hub", {
        resourceGroup,
        addressSpace: { addressPrefixes: ["10.0.0.0/16"] },
        subnets: subnets(third),
      });
    await estate.stack(hub(0)).up({ ...estate.options, ledger: memoryLedger() });
    const force = [
      Subnet.id(
        estate.stack(() => {}),
        "a",
        { parent: estate.id("Network/virtualNetworks/hub") },
      ),
    ];
    expect(await stopped(hub(4), { force })).toEqual([
      "overwrite properties.subnets[b].properties.addressPrefix",
    ]);
  });

  it("by a yes covers only what was shown", async () => {
    await set({ x: 1 });
    const confirm = async () => Boolean(await set({ x: 7 }));
    await expect(estate.up(extend({ x: 2 }), { confirm })).rejects.toMatchObject({ code: "Guard" });
    expect(live()).toEqual({ x: 7 });
    await estate.up(extend({ x: 2 }), { confirm: () => true });
    expect(live()).toEqual({ x: 2 });
  });

  it("that is withheld writes nothing, to Azure or to the ledger", async () => {
    await stopped(declare({ x: 1 }), { confirm: () => false }, "Declined");
    expect(await estate.options.ledger.list("")).toEqual([]);
  });

  it("to a reviewed plan holds each write to it", async () => {
    await estate.up(declare({ o: replace({ x: 1 }) }));
    const program = declare({ o: replace({ x: 2 }) });
    const reviewed = JSON.parse(JSON.stringify(await plan(program)));
    const confirm = async () => Boolean(await set({ o: { x: 1, late: 1 } }));
    await expect(estate.up(program, { reviewed, confirm })).rejects.toMatchObject({ code: "PlanChanged" });
    await expect(estate.up(program, { reviewed })).rejects.toMatchObject({ code: "PlanChanged" });
    await set({ o: { x: 1 }, unrelated: 1 });
    await estate.up(program, { reviewed });
    expect(live()).toEqual({ o: { x: 2 }, unrelated: 1 });
  });
});
