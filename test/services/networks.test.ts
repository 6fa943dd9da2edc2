import { memoryLedger, merge, replace, type Stack, upsert } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import {
  NetworkSecurityGroup,
  Route,
  RouteTable,
  SecurityRule,
  Subnet,
  VirtualNetwork,
  VirtualNetworkPeering,
} from "graft-iac/azure/network";
import { describe, expect, it } from "vitest";
import { namesOf, useEstate } from "../harness/estate.js";

const estate = useEstate();
const resourceGroup = "rg";

describe("virtual networks", () => {
  const HUB = "Network/virtualNetworks/hub";
  const addressSpace = { addressPrefixes: ["10.0.0.0/16"] };
  const subnet = (name: string, third: number) => ({ name, addressPrefix: `10.0.${third}.0/24` });
  const hub =
    (more = {}) =>
    (stack: Stack) =>
      new VirtualNetwork(stack, "hub", { resourceGroup, addressSpace, ...more });
  const subnets = () => namesOf(estate.get(HUB).properties.subnets);

  it("take the narrowest call, and keep others' subnets, prefixes and tags", async () => {
    expect(
      await estate.up(hub({ subnets: [subnet("a", 0), subnet("b", 1)], enableVmProtection: false })),
    ).toEqual(["PUT virtualNetworks/hub"]);
    const live = estate.get(HUB);
    live.properties.addressSpace.addressPrefixes.push("10.1.0.0/16");
    live.properties.subnets.push({ name: "theirs", properties: { addressPrefix: "10.1.0.0/24" } });
    await estate.byHand("PUT", HUB, { ...live, tags: { theirs: "1" } });

    const mine = { subnets: [subnet("a", 0), subnet("b", 2)], tags: { mine: "1" } };
    expect(await estate.up(hub(mine))).toEqual(["PATCH tags/default", "PUT subnets/b"]);
    expect(await estate.up(hub({ ...mine, dhcpOptions: { dnsServers: ["10.0.0.4"] } }))).toEqual([
      "PUT virtualNetworks/hub",
    ]);
    await estate.up(hub());
    expect(subnets()).toEqual(["theirs"]);
    expect(estate.get(HUB)).toMatchObject({
      properties: { addressSpace: { addressPrefixes: ["10.0.0.0/16", "10.1.0.0/16"] } },
    });
    expect(estate.get(HUB).tags).toEqual({ theirs: "1" });
    expect(estate.get(HUB).properties.dhcpOptions?.dnsServers ?? []).toEqual([]);
  });

  it("merge a list by a dotted key, in the model's words or in REST's", async () => {
    const id = estate.id("Network/routeTables/rt");
    await estate.byHand("PUT", "Network/routeTables/rt", { location: "westeurope" });
    const routed = { name: "a", properties: { addressPrefix: "10.0.0.0/24", routeTable: { id } } };
    await estate.byHand("PUT", HUB, {
      location: "westeurope",
      properties: { addressSpace, subnets: [routed] },
    });
    const typed = merge([{ routeTable: { id }, defaultOutboundAccess: false }], { key: "routeTable.id" });
    expect(await estate.up(hub({ subnets: typed }))).toEqual(["PUT subnets/a"]);
    const entry = { properties: { routeTable: { id }, serviceEndpoints: [{ service: "Microsoft.Sql" }] } };
    const body = { properties: { subnets: merge([entry], { key: "properties.routeTable.id" }) } };
    const generic = (stack: Stack) =>
      GenericResource.existing(stack, estate.id(HUB), { apiVersion: "2025-01-01", body });
    expect(await estate.up(generic, { name: "other" })).toEqual(["PUT subnets/a"]);
    expect(subnets()).toEqual(["a"]);
  });

  it("lose their last subnets in one PUT", async () => {
    await estate.up(hub({ subnets: [subnet("a", 0), subnet("b", 1)] }));
    expect(await estate.up(hub())).toEqual(["PUT virtualNetworks/hub"]);
    expect(subnets()).toEqual([]);
  });

  it("see no difference in what Azure fills in, under replace either", async () => {
    const delegated = {
      ...subnet("a", 0),
      serviceEndpoints: [{ service: "Microsoft.Storage" }],
      delegations: [{ name: "apps", serviceName: "Microsoft.App/environments" }],
    };
    const program = hub({ subnets: replace([delegated]) });
    await estate.up(program);
    const { resources, guards } = await estate
      .stack(program)
      .plan({ ...estate.options, ledger: memoryLedger() });
    expect([resources.map(({ action, warnings }) => [action, warnings]), guards]).toEqual([
      [["none", []]],
      [],
    ]);
  });

  it("share subnets between stacks, inline or as resources, and keep what is attached by hand", async () => {
    await estate.up(hub());
    const team = (third: number) => (stack: Stack) =>
      new Subnet(stack, "team", { parent: estate.id(HUB), addressPrefix: `10.0.${third}.0/24` });
    const inline = (stack: Stack) =>
      VirtualNetwork.existing(stack, "hub", { resourceGroup, subnets: upsert([subnet("inline", 2)]) });
    expect(await estate.up(team(1), { name: "team" })).toEqual(["PUT subnets/team"]);
    expect(await estate.up(inline, { name: "inline" })).toEqual(["PUT subnets/inline"]);

    await estate.byHand("PUT", "Network/routeTables/rt", { location: "westeurope" });
    const routeTable = { id: estate.id("Network/routeTables/rt") };
    await estate.byHand("PUT", `${HUB}/subnets/team`, {
      properties: { addressPrefix: "10.0.1.0/24", routeTable },
    });
    await estate.up(team(3), { name: "team" });
    expect(estate.get(`${HUB}/subnets/team`).properties).toMatchObject({
      addressPrefix: "10.0.3.0/24",
      routeTable,
    });

    await expect(estate.up(team(2), { name: "team" })).rejects.toThrow(
      /"inline" and "team" both use 10.0.2.0\/24/,
    );
    expect(await estate.destroy({ name: "inline" })).toEqual(["DELETE subnets/inline"]);
    await expect(estate.destroy({ name: "team" })).rejects.toMatchObject({ code: "Guard" });
    expect(subnets()).toEqual(["team"]);
  });

  it("write peerings through their own endpoint only", async () => {
    const SPOKE = "Network/virtualNetworks/spoke";
    await estate.byHand("PUT", SPOKE, {
      location: "westeurope",
      properties: { addressSpace: { addressPrefixes: ["10.9.0.0/16"] } },
    });
    const virtualNetworkPeerings = [{ name: "out", remoteVirtualNetwork: { id: estate.id(SPOKE) } }];
    expect(await estate.up(hub({ virtualNetworkPeerings }))).toEqual([
      "PUT virtualNetworks/hub",
      "PUT virtualNetworkPeerings/out",
    ]);
    const back = (stack: Stack) =>
      new VirtualNetworkPeering(stack, "back", {
        parent: estate.id(SPOKE),
        remoteVirtualNetwork: { id: estate.id(HUB) },
      });
    expect(await estate.up(back, { name: "spoke" })).toEqual(["PUT virtualNetworkPeerings/back"]);

    expect(
      await estate.up(hub({ virtualNetworkPeerings, dhcpOptions: { dnsServers: ["10.0.0.4"] } })),
    ).toEqual(["PUT virtualNetworks/hub"]);
    expect(estate.get(`${HUB}/virtualNetworkPeerings/out`).properties.peeringState).toBe("Connected");
    expect(await estate.destroy({ name: "spoke" })).toEqual(["DELETE virtualNetworkPeerings/back"]);
    expect(await estate.destroy()).toEqual(["DELETE virtualNetworks/hub"]);
  });
});

describe("security groups", () => {
  const NSG = "Network/networkSecurityGroups/nsg";
  const rule = (priority: number) => ({
    priority,
    direction: "inbound",
    access: "allow",
    protocol: "Tcp",
    sourceAddressPrefix: "*",
    sourcePortRange: "*",
    destinationAddressPrefix: "*",
    destinationPortRanges: ["443"],
  });
  const rules = (priorities: Record<string, number>) =>
    Object.entries(priorities).map(([name, priority]) => ({ name, ...rule(priority) }));
  const part = (priorities: Record<string, number>) => (stack: Stack) =>
    NetworkSecurityGroup.existing(stack, "nsg", { resourceGroup, securityRules: rules(priorities) });
  const seed = () =>
    estate.byHand("PUT", NSG, {
      location: "westeurope",
      properties: { securityRules: [{ name: "theirs", properties: rule(100) }] },
    });

  it("hand a priority on in a valid order, swap two in one PUT, and withdraw only their own", async () => {
    await seed();
    expect(await estate.up(part({ a: 200, b: 210 }))).toEqual(["PUT securityRules/a", "PUT securityRules/b"]);
    expect(await estate.up(part({ a: 210, b: 220 }))).toEqual(["PUT securityRules/b", "PUT securityRules/a"]);
    expect(await estate.up(part({ a: 220, b: 210 }))).toEqual(["PUT networkSecurityGroups/nsg"]);
    expect((await estate.destroy()).sort()).toEqual(["DELETE securityRules/a", "DELETE securityRules/b"]);
    expect(namesOf(estate.get(NSG).properties.securityRules)).toEqual(["theirs"]);
  });

  it("refuse a priority that is taken, before any write", async () => {
    await seed();
    const program = (stack: Stack) =>
      new SecurityRule(stack, "mine", { parent: estate.id(NSG), ...rule(100) });
    await expect(estate.up(program)).rejects.toMatchObject({
      code: "InvalidMerge",
      message: expect.stringContaining('"mine" and "theirs"'),
    });
    expect(estate.azure.writes()).toEqual([]);
  });

  it("take 1,000 rules in one PUT, and a change to one in one child call", async () => {
    const many = (last: number) => (stack: Stack) => {
      const priorities = Object.fromEntries(Array.from({ length: 999 }, (_, n) => [`r${n}`, 100 + n]));
      new NetworkSecurityGroup(stack, "nsg", {
        resourceGroup,
        securityRules: rules({ ...priorities, last }),
      });
    };
    expect(await estate.up(many(4000))).toEqual(["PUT networkSecurityGroups/nsg"]);
    expect(await estate.up(many(4001))).toEqual(["PUT securityRules/last"]);
  });
});

describe("route tables", () => {
  it("rename a route without holding its prefix twice, and keep others' routes", async () => {
    const TABLE = "Network/routeTables/rt";
    const program = (name: string, disableBgpRoutePropagation: boolean) => (stack: Stack) => {
      const parent = new RouteTable(stack, "rt", { resourceGroup, disableBgpRoutePropagation });
      new Route(stack, name, { parent, addressPrefix: "0.0.0.0/0", nextHopType: "internet" });
    };
    expect(await estate.up(program("old", false))).toEqual(["PUT routeTables/rt"]);
    await estate.byHand("PUT", `${TABLE}/routes/theirs`, {
      properties: { addressPrefix: "10.0.0.0/8", nextHopType: "None" },
    });
    await estate.up(program("new", true));
    expect(namesOf(estate.get(TABLE).properties.routes)).toEqual(["new", "theirs"]);
    expect(estate.get(TABLE).properties.disableBgpRoutePropagation).toBe(true);
    await expect(estate.destroy()).rejects.toMatchObject({ code: "Guard" });
  });
});
