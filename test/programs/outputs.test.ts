import { all, interpolate, MASK, secret, UNKNOWN } from "graft-iac";
import { Tags } from "graft-iac/azure";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { RouteTable, Subnet, VirtualNetwork } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { describe, expect, it } from "vitest";
import { useWidget } from "../harness/widget.js";

const { estate, id, declare, named, set, live, plan } = useWidget();
const resourceGroup = "rg";
const SECRET = "s3cret-value";

describe("outputs", () => {
  const program = (stack) => {
    const identity = new UserAssignedIdentity(stack, "id", { resourceGroup });
    const text = interpolate`${identity.name}:${identity.clientId}`;
    declare({ text, sizes: all({ id: identity.clientId }).apply(({ id }) => ({ id: id.length })) })(stack);
    stack.output("text", text);
    stack.output("tenant", stack.tenantId);
  };

  it("are unknown before the creation, and known after", async () => {
    const first = await plan(program);
    expect(first.outputs).toEqual({ text: UNKNOWN, tenant: estate.azure.tenantId });
    expect(first.resources[1]).toMatchObject({ action: "create", dependsOn: [first.resources[0]?.id] });
    const { outputs } = await estate.stack(program).up(estate.options);
    const text = `id:${estate.get("ManagedIdentity/userAssignedIdentities/id").properties.clientId}`;
    expect([outputs.text, live()]).toEqual([text, { text, sizes: { id: 36 } }]);
    expect((await plan(program)).outputs).toEqual(outputs);
  });

  it("refuse to be turned into text", () => {
    expect(() => `${secret("x")}`).toThrow(/interpolate/);
  });

  it("that turn out to overwrite something stop before that write", async () => {
    await set({ text: "theirs" });
    await expect(estate.up(program)).rejects.toMatchObject({ code: "Guard" });
    expect(live()).toEqual({ text: "theirs" });
  });

  it("of another stack come from the ledger, or from a plan that runs first", async () => {
    const first = (stack) => stack.output("value", { size: 3 });
    const second = (stack) => declare({ size: stack.outputOf("first", "value").size })(stack);
    await expect(plan(second)).rejects.toMatchObject({ code: "NotFound" });
    const after = [await plan(first, { name: "first" })];
    expect((await plan(second, { after })).resources[0]?.changes).toContainEqual(
      expect.objectContaining({ after: 3 }),
    );
    await estate.up(first, { name: "first" });
    await estate.up(second);
    expect(live()).toEqual({ size: 3 });
  });
});

describe("secrets", () => {
  const program = (value?: string) => (stack) => {
    const made = secret(value).apply((text) => `${text}-made`);
    const name = new UserAssignedIdentity(stack, "id", { resourceGroup }).clientId;
    const widget = declare({ made, list: [{ name: "outer", inner: [{ name, value: secret(value) }] }] })(
      stack,
    );
    stack.output("direct", made);
    stack.output("read", widget.properties.made);
    stack.output("around", widget.properties);
  };

  it("reach Azure, and no plan, event, result, error or ledger", async () => {
    const seen: unknown[] = [];
    const options = { ...estate.options, onEvent: (event) => seen.push(event) };
    const { outputs } = await estate.stack(program(SECRET)).up(options);
    expect([outputs, live().made]).toEqual([{ direct: MASK, read: MASK, around: MASK }, `${SECRET}-made`]);
    seen.push(await estate.stack(program(`${SECRET}2`)).up(options));
    await set({ made: `${SECRET}3` });
    seen.push(
      await estate
        .stack(program(SECRET))
        .up(options)
        .catch((error) => [error.message, error.details]),
    );
    const { ledger } = estate.options;
    for (const key of await ledger.list("")) seen.push(await ledger.read(key));
    expect(JSON.stringify(seen)).toContain(MASK);
    expect(JSON.stringify(seen)).not.toContain(SECRET);
  });

  it("are kept out of what a callback throws", async () => {
    const failing = declare({ x: secret(SECRET).apply((text) => JSON.parse(text)) });
    await expect(plan(failing)).rejects.toSatisfy(
      (error) => error.code === "InvalidProgram" && !error.message.includes("s3c"),
    );
  });

  it("are kept out of the message of a broken rule", async () => {
    const subnets = ["a", "b"].map((name) => ({ name, addressPrefix: secret("10.0.7.0/24") }));
    const addressSpace = { addressPrefixes: ["10.0.0.0/16"] };
    const overlapping = (stack) => new VirtualNetwork(stack, "hub", { resourceGroup, addressSpace, subnets });
    await expect(plan(overlapping)).rejects.toSatisfy(
      (error) => error.code === "InvalidMerge" && !error.message.includes("10.0.7"),
    );
  });

  it("that are unset are not compared, and fail an up only if it needs them", async () => {
    const unset = declare({ key: secret(undefined) });
    expect((await plan(unset)).resources[0]?.notCompared).toEqual([["properties", "key"]]);
    await expect(estate.up(unset)).rejects.toMatchObject({ code: "SecretUnavailable" });
    await estate.up(declare({ key: secret(SECRET) }));
    await estate.up(declare({ key: secret(undefined), x: 1 }));
    expect(live()).toEqual({ key: SECRET, x: 1 });
  });
});

describe("the order", () => {
  it("follows groups, ids in values and keys, outputs and dependsOn, and is reversed for removals", async () => {
    const program = (stack) => {
      named(stack, "by-key", { map: { [id("by-value")]: 1 } });
      named(stack, "by-value", { text: `see ${id("explicit")}/things/x`, self: id("by-value") });
      const first = named(stack, "first", { x: 1 });
      named(stack, "explicit", {}, { dependsOn: named(stack, "reader", { y: first.properties.x }) });
    };
    const order = ["first", "reader", "explicit", "by-value", "by-key"];
    expect(await estate.up(program)).toEqual(order.map((name) => `PUT widgets/${name}`));
    expect(await estate.destroy()).toEqual(order.toReversed().map((name) => `DELETE widgets/${name}`));
  });

  it("waits for an output that only a callback turns up", async () => {
    await estate.up((stack) => {
      declare({ y: all([]).apply(() => late.properties.x) })(stack);
      const late = named(stack, "late", { x: 1 });
    });
    expect(live()).toEqual({ y: 1 });
  });

  it("reports a cycle as its chain", async () => {
    const circle = (stack) => ["a", "b", "c"].map((name, at) => named(stack, name, { next: id("bca"[at]) }));
    await expect(plan(circle)).rejects.toMatchObject({
      code: "Cycle",
      message: expect.stringContaining(["a", "b", "c", "a"].map(id).join(" → ")),
    });
    const hidden = (stack) => {
      const widget = declare({ y: all([]).apply(() => widget.properties.x) })(stack);
    };
    await expect(plan(hidden)).rejects.toMatchObject({ code: "Cycle" });
  });

  it("lets a group name a resource inside it, and tag itself with an output of one", async () => {
    await estate.up((stack) => {
      const inner = UserAssignedIdentity.id(stack, "id", { resourceGroup: "own" });
      const group = new ResourceGroup(stack, "own", { tags: { inner } });
      new Tags(stack, group, {
        client: new UserAssignedIdentity(stack, "id", { resourceGroup: group }).clientId,
      });
    });
    expect(Object.keys(estate.azure.get(estate.id("").replace(/rg$/, "own")).tags)).toEqual([
      "inner",
      "client",
    ]);
  });

  it("writes a network twice when something has to come between its subnets", async () => {
    const program = (stack) => {
      const parent = new VirtualNetwork(stack, "hub", {
        resourceGroup,
        addressSpace: { addressPrefixes: ["10.0.0.0/16"] },
      });
      const own = new Subnet(stack, "firewall", { parent, addressPrefix: "10.0.0.0/24" });
      const firewall = declare({ subnet: own.id, address: "10.0.0.4" })(stack);
      const routes = [
        {
          name: "out",
          addressPrefix: "0.0.0.0/0",
          nextHopType: "VirtualAppliance",
          nextHopIpAddress: firewall.properties.address,
        },
      ];
      const table = new RouteTable(stack, "table", { resourceGroup, routes });
      new Subnet(stack, "work", { parent, addressPrefix: "10.0.1.0/24", routeTable: { id: table.id } });
    };
    expect(await estate.up(program)).toEqual([
      "PUT virtualNetworks/hub",
      "PUT widgets/w",
      "PUT routeTables/table",
      "PUT subnets/work",
    ]);
    expect(await estate.destroy()).toEqual([
      "DELETE widgets/w",
      "DELETE virtualNetworks/hub",
      "DELETE routeTables/table",
    ]);
  });
});
