import { EventEmitter, once } from "node:events";
import { Estate } from "graft-iac";
import { NetworkSecurityGroup, Subnet, VirtualNetwork } from "graft-iac/azure/network";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { namesOf } from "../harness/estate.js";
import { useWidget } from "../harness/widget.js";

const { estate, id, declare, named, set, live, plan } = useWidget();
const resourceGroup = "rg";
const HUB = "Network/virtualNetworks/hub";
const hub =
  (more = {}) =>
  (stack) =>
    new VirtualNetwork(stack, "hub", {
      resourceGroup,
      addressSpace: { addressPrefixes: ["10.0.0.0/16"] },
      ...more,
    });
const firstPut = { method: "PUT", times: 1 };

describe("a write starts again from the read", () => {
  it("when someone else got in between", async () => {
    await estate.up(hub());
    const run = () =>
      estate.byHand("PUT", `${HUB}/subnets/theirs`, { properties: { addressPrefix: "10.0.9.0/24" } });
    estate.azure.inject({ kind: "hook", when: "before", run, match: firstPut });
    await estate.up(hub({ dhcpOptions: { dnsServers: ["10.0.0.4"] } }));
    expect(namesOf(estate.get(HUB).properties.subnets)).toEqual(["theirs"]);
  });

  it.each([
    { kind: "status", status: 429 },
    { kind: "status", status: 500, when: "after" },
    { kind: "drop", when: "before" },
    { kind: "drop", when: "after" },
    { kind: "operation-superseded" },
    { kind: "not-found-after-create", reads: 2 },
  ])("after %o, and the resource still counts as brought", async (fault) => {
    estate.azure.inject({ ...fault, match: firstPut });
    await estate.up(hub());
    expect(await estate.destroy()).toEqual(["DELETE virtualNetworks/hub"]);
  });

  it("a bounded number of times", async () => {
    estate.azure.inject({ kind: "status", status: 503, match: { method: "PUT" } });
    await expect(estate.up(declare({}))).rejects.toMatchObject({ code: "Request", details: { status: 503 } });
    expect(estate.azure.writes()).toHaveLength(12);
  });
});

describe("a caller who may not poll an operation", () => {
  const dns = (...dnsServers) => hub({ dhcpOptions: { dnsServers } });
  const liveServers = () => estate.get(HUB).properties.dhcpOptions.dnsServers;
  const cancel = (times) =>
    estate.azure.inject({ kind: "operation-superseded", match: { method: "PUT", times } });

  beforeEach(async () => {
    await estate.up(dns("10.0.0.4"));
    estate.azure.inject({ kind: "status", status: 403, match: { method: "GET", path: /\/operation/i } });
  });

  it("writes once when the change shows", async () => {
    expect(await estate.up(dns("10.0.0.5"))).toEqual(["PUT virtualNetworks/hub"]);
    expect(liveServers()).toEqual(["10.0.0.5"]);
  });

  it("writes again when the operation was cancelled", async () => {
    cancel(1);
    await estate.up(dns("10.0.0.5"));
    expect(liveServers()).toEqual(["10.0.0.5"]);
    expect(await estate.up(dns("10.0.0.5"))).toEqual([]);
  });

  it("fails after a second write that changes nothing", async () => {
    cancel(undefined);
    await expect(estate.up(dns("10.0.0.5"))).rejects.toThrow(/did not change/);
    expect(estate.azure.writes()).toHaveLength(2);
  });
});

describe("a failure", () => {
  it("skips its dependents and the removals, and nothing else", async () => {
    await estate.up((stack) => [named(stack, "old"), named(stack, "stays")]);
    estate.azure.inject({
      kind: "status",
      status: 400,
      code: "Nope",
      match: { method: "PUT", path: id("bad") },
    });
    const program = (stack) => {
      named(stack, "after", {}, { dependsOn: named(stack, "bad") });
      named(stack, "stays", { x: 1 });
    };
    const { details } = await estate.up(program).catch((error) => error);
    expect(Object.fromEntries(details.result.resources.map((each) => [each.id, each.status]))).toEqual({
      [id("bad")]: "failed",
      [id("after")]: "skipped",
      [id("stays")]: "done",
      [id("old")]: "skipped",
    });
    expect(details).toMatchObject({ id: id("bad"), serviceCode: "Nope", requestId: expect.any(String) });
  });

  it("that leaves the resource Failed is a difference until a write succeeds", async () => {
    estate.azure.inject({ kind: "operation-fails", match: firstPut });
    await expect(estate.up(hub())).rejects.toMatchObject({ code: "Request" });
    expect((await plan(hub())).resources).toMatchObject([
      { action: "update", changes: [{ before: "Failed" }] },
    ]);
    expect(await estate.up(hub())).toEqual(["PUT virtualNetworks/hub"]);
    expect(await estate.destroy()).toHaveLength(1);
  });

  it.each([403, 429, 500])("of a read with %i never means absent", async (status) => {
    estate.azure.inject({ kind: "status", status, match: { method: "GET" } });
    await expect(estate.up(declare({}))).rejects.toMatchObject({ details: { status } });
    expect(estate.azure.writes()).toEqual([]);
  });
});

describe("where Azure holds something else than was written", () => {
  it("each plan warns, and nothing is written until either side changes", async () => {
    estate.mayLose(/properties\.size$/); // The hand edit stands in for Azure's own correction.
    estate.azure.inject({ kind: "hook", when: "after", run: () => set({ size: 8 }), match: firstPut });
    await estate.up(declare({ size: 5 }));
    expect((await plan(declare({ size: 5 }))).resources).toMatchObject([
      { action: "none", warnings: [expect.stringMatching(/^size: /)] },
    ]);
    await estate.up(declare({ size: 6 }));
    expect(live()).toEqual({ size: 6 });
  });
});

describe("removals", () => {
  it("take a reference away before its target, and add the new child before the old one goes", async () => {
    const subnet = (stack, name, third, more = {}) =>
      new Subnet(stack, name, { parent: hub()(stack), addressPrefix: `10.0.${third}.0/24`, ...more });
    await estate.up((stack) => {
      const { id } = new NetworkSecurityGroup(stack, "nsg", { resourceGroup });
      subnet(stack, "old", 1, { networkSecurityGroup: { id } });
    });
    const program = (stack) => subnet(stack, "new", 2);
    expect((await plan(program)).resources[0]?.calls.map(({ method }) => method)).toEqual(["PUT", "DELETE"]);
    expect(await estate.up(program)).toEqual([
      "PUT subnets/new",
      "DELETE subnets/old",
      "DELETE networkSecurityGroups/nsg",
    ]);
  });

  it("keep that order after a run has failed to delete a target that the program still refers to", async () => {
    const networkSecurityGroup = { id: estate.id("Network/networkSecurityGroups/nsg") };
    const network = hub({ subnets: [{ name: "web", addressPrefix: "10.0.1.0/24", networkSecurityGroup }] });
    await estate.up((stack) => [new NetworkSecurityGroup(stack, "nsg", { resourceGroup }), network(stack)]);
    await expect(estate.up(network)).rejects.toThrow("is in use");
    expect(await estate.destroy()).toEqual([
      "DELETE virtualNetworks/hub",
      "DELETE networkSecurityGroups/nsg",
    ]);
  });

  it("follow a reference that only Azure shows, as when a person has made it", async () => {
    const web = { addressPrefix: "10.0.1.0/24" };
    const network = hub({ subnets: [{ name: "web", ...web }] });
    await estate.up((stack) => [new NetworkSecurityGroup(stack, "a", { resourceGroup }), network(stack)]);
    const networkSecurityGroup = { id: estate.id("Network/networkSecurityGroups/a") };
    await estate.byHand("PUT", `${HUB}/subnets/web`, { properties: { ...web, networkSecurityGroup } });
    expect(await estate.destroy()).toEqual(["DELETE virtualNetworks/hub", "DELETE networkSecurityGroups/a"]);
  });
});

describe("what cannot change in place", () => {
  it("is an error, and only recreate deletes and creates", async () => {
    await estate.up(hub({ location: "westeurope" }));
    const moved = hub({ location: "northeurope" });
    await expect(estate.up(moved, { force: true })).rejects.toMatchObject({ code: "Immutable" });
    const recreate = [estate.id(HUB)];
    expect((await plan(moved, { recreate })).resources).toMatchObject([{ action: "recreate" }]);
    expect(await estate.up(moved, { recreate })).toEqual([
      "DELETE virtualNetworks/hub",
      "PUT virtualNetworks/hub",
    ]);
    expect(await estate.up(moved, { recreate })).toEqual([]);
  });

  it("is recreated only by a run whose plan showed that", async () => {
    await estate.up(hub({ location: "westeurope" }));
    const moved = (stack) =>
      hub({ location: named(stack, "first").properties.provisioningState.apply(() => "northeurope") })(stack);
    const recreate = [estate.id(HUB)];
    const actionOnHub = async () =>
      (await plan(moved, { recreate })).resources.find(({ id }) => id === recreate[0])?.action;
    expect(await actionOnHub()).toBe("update");
    await expect(estate.up(moved, { recreate })).rejects.toMatchObject({ code: "Immutable" });
    expect(estate.get(HUB).location).toBe("westeurope");

    expect(await actionOnHub()).toBe("recreate");
    await estate.up(moved, { recreate });
    expect(estate.get(HUB).location).toBe("northeurope");
  });
});

describe("a run", () => {
  it("that is interrupted records what is in flight, and starts nothing new", async () => {
    const stop = new AbortController();
    estate.azure.inject({ kind: "hook", when: "before", run: () => stop.abort(), match: firstPut });
    const program = (stack) => named(stack, "second", {}, { dependsOn: named(stack, "first") });
    await expect(estate.up(program, { signal: stop.signal })).rejects.toMatchObject({ code: "Interrupted" });
    expect(await estate.destroy()).toEqual(["DELETE widgets/first"]);
  });

  it("that loses its lock stops", async () => {
    const run = () => new Estate(estate.options).unlock(`stack:${estate.azure.subscriptionId}/main`);
    estate.azure.inject({ kind: "hook", when: "before", run, match: firstPut });
    const program = (stack) => named(stack, "second", {}, { dependsOn: named(stack, "first") });
    await expect(estate.up(program)).rejects.toMatchObject({ code: "Lock" });
    expect(live("second")).toBeUndefined();
  });

  it("that loses its lock while it lists what a deletion would take does not delete", async () => {
    await estate.up(declare({}));
    const run = () => new Estate(estate.options).unlock(`stack:${estate.azure.subscriptionId}/main`);
    const confirm = () => {
      const match = { method: "GET", path: "/roleAssignments", times: 1 };
      estate.azure.inject({ kind: "hook", when: "before", run, match });
      return true;
    };
    await expect(estate.destroy({ confirm })).rejects.toMatchObject({ code: "Lock" });
    expect(live()).toBeDefined();
  });

  it("that loses its lock leaves its intent, which the next run may be relying on", async () => {
    const { ledger } = estate.options;
    const write = ledger.write.bind(ledger);
    const hasSavedIntent = new EventEmitter();
    const spy = vi.spyOn(ledger, "write").mockImplementation(async (key, ...rest) => {
      const version = await write(key, ...rest);
      if (!key.startsWith("resources/")) return version;
      spy.mockRestore();
      await new Promise((resume) => hasSavedIntent.emit("hangs", resume));
      return version;
    });
    const stale = estate
      .stack(declare({}))
      .up(estate.options)
      .catch((error) => error);
    const [resume] = await once(hasSavedIntent, "hangs");
    for (const { name } of await ledger.locks()) await ledger.breakLock(name);

    const run = async () => {
      resume();
      await stale;
    };
    estate.azure.inject({ kind: "hook", when: "before", run, match: firstPut });
    await estate.up(declare({}));
    expect(await stale).toMatchObject({ code: "Lock" });
    expect(await estate.destroy()).toEqual(["DELETE widgets/w"]);
  });

  it("says who holds the lock that it waits for, and gives up in time", async () => {
    const holder = { stack: "main", who: "another run", since: "2030-01-01T00:00:00Z" };
    await estate.options.ledger.tryLock(`stack:${estate.azure.subscriptionId}/main`, holder);
    const events = [];
    const waiting = estate.up(declare({}), { lockTimeoutMs: 0, onEvent: (event) => events.push(event) });
    await expect(waiting).rejects.toThrow(/another run.*2030/);
    expect(events).toMatchObject([{ type: "waiting", holder }]);
    expect((await plan(declare({}))).resources).toHaveLength(1);
  });
});
