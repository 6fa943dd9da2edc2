import { existing, initial, memoryLedger } from "graft-iac";
import { Tags } from "graft-iac/azure";
import { Subnet, VirtualNetwork } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { describe, expect, it } from "vitest";
import { namesOf } from "../harness/estate.js";
import { useWidget } from "../harness/widget.js";

const { estate, id, declare, extend, named, set, live, plan, stopped } = useWidget();
const other = { name: "other" };
const nothing = () => {};
const destroy = true;
const HUB = "Network/virtualNetworks/hub";
const hub =
  (more = {}) =>
  (stack) =>
    new VirtualNetwork(stack, "hub", {
      resourceGroup: "rg",
      addressSpace: { addressPrefixes: ["10.0.0.0/16"] },
      ...more,
    });
const subnet =
  (name: string, third: number, options = {}) =>
  (stack) =>
    new Subnet(stack, name, { parent: estate.id(HUB), addressPrefix: `10.0.${third}.0/24` }, options);

describe("what a stack brought", () => {
  it("is removed when it leaves the program, and on destroy", async () => {
    await estate.up((stack) => [
      declare({ x: 1, l: [{ name: "a" }, { name: "b" }] })(stack),
      named(stack, "v"),
    ]);
    await estate.up(declare({ l: [{ name: "a" }] }));
    expect([live(), live("v")]).toEqual([{ l: [{ name: "a" }] }, undefined]);
    expect(await estate.destroy()).toEqual(["DELETE widgets/w"]);
    const keys = await estate.options.ledger.list("");
    expect(keys.filter((key) => !key.startsWith("history/"))).toEqual(["ledger.json"]);
  });

  it("is removed by the last stack that declares it", async () => {
    await estate.up(declare({ shared: 1, mine: 1 }));
    await estate.up(declare({ shared: 1 }), other);
    await estate.destroy();
    expect(live()).toEqual({ shared: 1 });
    expect(await estate.destroy(other)).toEqual(["DELETE widgets/w"]);
  });

  it("passes on as a value too", async () => {
    await set({ found: 1 });
    await estate.up(extend({ shared: 1 }));
    await estate.up(extend({ shared: 1 }), other);
    expect(await estate.destroy()).toEqual([]);
    await estate.destroy(other);
    expect(live()).toEqual({ found: 1 });
  });

  it("is the same inline and as a resource", async () => {
    await estate.up(hub({ subnets: [{ name: "a", addressPrefix: "10.0.1.0/24" }] }));
    expect(await estate.up((stack) => [hub()(stack), subnet("a", 1)(stack)])).toEqual([]);
    expect(await estate.up(hub())).toEqual(["DELETE subnets/a"]);
  });
});

describe("a removal is refused", () => {
  it.each([
    ["declares a part of this resource", extend({ y: 1 })],
    ["reads it", extend()],
  ])("when another stack %s, whatever the flags", async (_name, theirs) => {
    await estate.up(declare({ x: 1 }));
    await estate.up(theirs, other);
    expect(await stopped(nothing, { destroy, force: true, takeOver: true }, "Refused")).toEqual([
      "refusal other",
    ]);
  });

  it("when another stack has a resource in the group", async () => {
    await estate.up((stack) => new ResourceGroup(stack, "own"));
    await estate.up(hub({ resourceGroup: "own" }), other);
    expect(await stopped(nothing, { destroy, force: true }, "Refused")).toEqual(["refusal other"]);
  });

  it("when this stack still has a resource in the group", async () => {
    await estate.up((stack) => hub({ resourceGroup: new ResourceGroup(stack, "own") })(stack));
    expect(await stopped(hub({ resourceGroup: "own" }), { force: true }, "Refused")).toEqual(["refusal"]);
  });

  it("under protect, until it is deployed without", async () => {
    await estate.up(declare({}, { protect: true }));
    await stopped(nothing, { destroy, force: true }, "Refused");
    await estate.up(declare({}));
    await stopped(declare({}, { protect: true }), { destroy }, "Refused");
    expect(await estate.destroy()).toEqual(["DELETE widgets/w"]);
  });

  it("for a parent whose child is protected", async () => {
    await estate.up((stack) => [hub()(stack), subnet("a", 1, { protect: true })(stack)]);
    await stopped(nothing, { destroy, force: true }, "Refused");
    await stopped(hub(), { force: true }, "Refused");
  });
});

describe("a stack lets go of, and keeps,", () => {
  it("what it found", async () => {
    await set({ x: 1 });
    await estate.up(declare({ x: 1, y: 1 }));
    await estate.destroy();
    expect(live()).toEqual({ x: 1 });
  });

  it("but not what it adopted", async () => {
    await set({ x: 1 });
    await estate.up(declare({ x: 1 }, { adopt: true }));
    expect(await estate.destroy()).toEqual(["DELETE widgets/w"]);
  });

  it("a value that someone has changed, or that became initial", async () => {
    await estate.up(declare({ changed: 1, once: 1 }));
    await set({ changed: 2, once: 1 });
    await estate.up(declare({ once: initial(1) }));
    await estate.up(declare({}));
    expect(live()).toEqual({ changed: 2, once: 1 });
  });

  it("an entry that became existing()", async () => {
    await estate.up(declare({ l: [{ name: "a" }, { name: "b" }] }));
    await estate.up(declare({ l: [existing({ name: "a" }), { name: "b" }] }));
    await estate.up(declare({ l: [] }));
    expect(live()).toEqual({ l: [{ name: "a" }] });
  });

  it.each([
    ["an entry in which a person has changed a value that it found", "RouteTableEnabled", ["a"]],
    ["but not one where that value is back at its default", "Disabled", []],
  ])("%s", async (_, lastByHand, left) => {
    const a = { addressPrefix: "10.0.1.0/24" };
    const setByHand = (privateEndpointNetworkPolicies) =>
      estate.byHand("PUT", `${HUB}/subnets/a`, { properties: { ...a, privateEndpointNetworkPolicies } });
    await estate.up(hub({ subnets: [{ name: "a", ...a }] }));
    await setByHand("Enabled");
    await estate.up(hub({ subnets: [{ name: "a", ...a, privateEndpointNetworkPolicies: "Enabled" }] }));
    await setByHand(lastByHand);
    await estate.up(hub());
    expect(namesOf(estate.get(HUB).properties.subnets)).toEqual(left);
  });

  it("a resource under retainOnDelete", async () => {
    await estate.up(declare({ x: 1 }, { retainOnDelete: true }));
    expect((await plan(nothing, { destroy })).resources).toMatchObject([{ action: "release" }]);
    expect(await estate.destroy()).toEqual([]);
  });

  it("a resource that someone has created again", async () => {
    await estate.up(hub());
    const { location, properties } = estate.get(HUB);
    await estate.byHand("DELETE", HUB);
    await estate.byHand("PUT", HUB, { location, properties: { addressSpace: properties.addressSpace } });
    expect(await estate.destroy()).toEqual([]);
  });

  it("everything, once the ledger is lost", async () => {
    await estate.up(declare({ x: 1, y: 1 }));
    const ledger = memoryLedger();
    await estate.stack(declare({ x: 1 })).up({ ...estate.options, ledger });
    expect(await estate.destroy({ ledger })).toEqual([]);
    expect(live()).toEqual({ x: 1, y: 1 });
  });
});

describe("a removal is an overwrite when it takes", () => {
  it("a setting that someone added to the entry", async () => {
    await estate.up(declare({ l: [{ name: "a", x: 1 }] }));
    await set({ l: [{ name: "a", x: 1, theirs: 1 }] });
    expect(await stopped(declare({}))).toEqual(["overwrite properties.l[a].theirs"]);
  });

  it("someone's child in the parent", async () => {
    await estate.up(hub());
    await estate.byHand("PUT", `${HUB}/subnets/theirs`, { properties: { addressPrefix: "10.0.9.0/24" } });
    expect(await stopped(nothing, { destroy })).toEqual(["overwrite properties.subnets[theirs]"]);
    expect(await estate.destroy({ force: true })).toEqual(["DELETE virtualNetworks/hub"]);
  });

  it("someone's resource in the group, even one that arrives after the plan", async () => {
    await estate.up((stack) => new ResourceGroup(stack, "own"));
    const theirs = id().replace("/rg/", "/own/");
    const confirm = async () =>
      Boolean(await estate.azure.request("PUT", theirs, { location: "westeurope" }));
    await expect(estate.destroy({ confirm })).rejects.toMatchObject({ code: "Guard" });
    expect((await plan(nothing, { destroy })).guards).toMatchObject([{ kind: "overwrite", live: theirs }]);
  });

  it("every resource that the stack has, in an up", async () => {
    await estate.up(declare({}));
    expect(await stopped(nothing)).toEqual(["overwrite"]);
    expect(await estate.up(nothing, { force: true })).toEqual(["DELETE widgets/w"]);
  });
});

describe("the forms", () => {
  it("existing fails on what is missing, and withdraws only its part", async () => {
    await expect(plan(extend({ x: 1 }))).rejects.toMatchObject({ code: "NotFound", details: { id: id() } });
    await expect(plan(subnet("a", 1))).rejects.toMatchObject({ code: "NotFound" });
    await estate.up(hub(), other);
    await estate.up(subnet("a", 1));
    await estate.up(subnet("b", 2), { name: "third" });
    await estate.up(nothing);
    expect(namesOf(estate.get(HUB).properties.subnets)).toEqual(["b"]);
  });

  it("onlyIfNotExists creates, and otherwise only reads", async () => {
    await estate.up(declare({ x: 1 }, { onlyIfNotExists: true }));
    expect(await estate.up(declare({ x: 2, y: 1 }, { onlyIfNotExists: true }))).toEqual([]);
    expect(live()).toEqual({ x: 1 });
  });

  it("Tags alone withdraws what the stack declared before, and keeps the resource", async () => {
    await estate.up(declare({ x: 1 }));
    await estate.up((stack) => new Tags(stack, id(), { team: "a" }));
    expect([live(), estate.azure.get(id()).tags]).toEqual([{}, { team: "a" }]);
    expect(await estate.destroy()).toEqual(["PATCH tags/default"]);
  });
});
