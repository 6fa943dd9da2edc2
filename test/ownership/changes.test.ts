import { absent, merge, replace } from "graft-iac";
import { ContainerApp, ManagedEnvironment } from "graft-iac/azure/app";
import {
  NetworkSecurityGroup,
  type NetworkSecurityGroupArgs,
  RouteTable,
  VirtualNetwork,
} from "graft-iac/azure/network";
import { describe, expect, it } from "vitest";
import { namesOf, useEstate } from "../harness/estate.js";
import { HUB, hub, subnet } from "../harness/networks.js";

const estate = useEstate();
const resourceGroup = "rg";

const rule = (name: string, priority: number) => ({
  name,
  priority,
  direction: "Inbound",
  access: "Allow",
  protocol: "Tcp",
  sourceAddressPrefix: "*",
  sourcePortRange: "*",
  destinationAddressPrefix: "*",
  destinationPortRange: "80",
});
const group = (securityRules: NetworkSecurityGroupArgs["securityRules"]) => (stack) =>
  new NetworkSecurityGroup(stack, "nsg", { resourceGroup, securityRules });

describe("a list with a chosen key", () => {
  const byPriority = (...rules) => group(merge(rules, { key: "priority" }));
  const rules = () =>
    estate
      .get("Network/networkSecurityGroups/nsg")
      .properties.securityRules.map(({ name, properties }) => `${name} ${properties.priority}`)
      .sort();

  it("lets a child keep its name under a new key, and its key under a new name", async () => {
    await estate.up(byPriority(rule("a", 100), rule("b", 200)));
    await estate.up(byPriority(rule("renamed", 100), rule("b", 300)));
    expect(rules()).toEqual(["b 300", "renamed 100"]);
  });

  it("does not give a child the name of somebody else's", async () => {
    await estate.up(group([rule("a", 100)]), { name: "other" });
    await expect(estate.up(byPriority(rule("a", 200)))).rejects.toMatchObject({ code: "InvalidMerge" });
    expect(rules()).toEqual(["a 100"]);
  });

  it("changes what was its key with no guard, once it has another", async () => {
    await estate.up(byPriority(rule("a", 100)));
    await estate.up(group([rule("a", 200)]));
    expect(rules()).toEqual(["a 200"]);
  });
});

describe("an object that holds a fixed value", () => {
  const environment = (vnetConfiguration) => (stack) => {
    const delegations = [{ name: "apps", serviceName: "Microsoft.App/environments" }];
    const network = hub({ subnets: [{ ...subnet("apps", 1), delegations }] })(stack);
    new ManagedEnvironment(stack, "env", { resourceGroup, vnetConfiguration }, { dependsOn: network });
  };
  const deploy = () => estate.up(environment({ infrastructureSubnetId: estate.id(`${HUB}/subnets/apps`) }));

  it.each([[undefined], [replace({})]])("stays when it becomes %j", async (declared) => {
    await deploy();
    expect(await estate.up(environment(declared))).toEqual([]);
  });

  it("cannot be made absent", async () => {
    await deploy();
    await expect(estate.up(environment(absent()))).rejects.toMatchObject({ code: "Immutable" });
  });
});

it("an app that becomes existing keeps its only container", async () => {
  const program = (declare) => (stack) =>
    declare(stack, new ManagedEnvironment(stack, "env", { resourceGroup }).id);
  const template = { containers: [{ name: "web", image: "web:1" }] };
  await estate.up(
    program(
      (stack, environmentId) => new ContainerApp(stack, "web", { resourceGroup, environmentId, template }),
    ),
  );
  await estate.up(program((stack) => ContainerApp.existing(stack, "web", { resourceGroup })));
  expect(namesOf(estate.get("App/containerApps/web").properties.template.containers)).toEqual(["web"]);
});

describe("an entry that passes to another stack keeps what it cannot do without:", () => {
  it("a subnet its prefix", async () => {
    await estate.up(hub({ subnets: [subnet("a", 1)] }));
    const subnets = [{ name: "a", privateEndpointNetworkPolicies: "Enabled" }];
    await estate.up((stack) => VirtualNetwork.existing(stack, "hub", { resourceGroup, subnets }), {
      name: "team",
      force: true,
    });
    expect(await estate.up(hub())).toEqual([]);
  });

  it("a rule its addresses and ports, in either form", async () => {
    const { destinationPortRange: _, ...rest } = rule("a", 100);
    await estate.up(group([rule("a", 100)]));
    await estate.up(group([{ ...rest, destinationPortRanges: ["80", "443"] }]));
    await estate.up(group([{ name: "a" }]), { name: "team" });
    expect(await estate.up(group([]))).toEqual([]);
  });

  it("a route its next hop, which goes only for another type of hop", async () => {
    const table =
      (...routes) =>
      (stack) =>
        new RouteTable(stack, "table", { resourceGroup, routes });
    const route = { name: "out", addressPrefix: "0.0.0.0/0" };
    const appliance = { ...route, nextHopType: "VirtualAppliance", nextHopIpAddress: "10.0.0.4" };
    await estate.up(table(appliance));
    await estate.up(table({ ...route, nextHopType: "Internet" }));
    expect(estate.get("Network/routeTables/table/routes/out").properties.nextHopIpAddress).toBeUndefined();
    await estate.up(table(appliance));
    await estate.up(table({ name: "out" }), { name: "team" });
    expect(await estate.up(table())).toEqual([]);
  });
});
