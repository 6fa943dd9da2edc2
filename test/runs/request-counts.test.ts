import { memoryLedger, Stack } from "graft-iac";
import { ContainerApp, ManagedEnvironment } from "graft-iac/azure/app";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import {
  NetworkSecurityGroup,
  PublicIPAddress,
  RouteTable,
  Subnet,
  VirtualNetwork,
} from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { type Emulator, startEmulator } from "graft-iac/emulator";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";

/** A group and 49 resources in it: an environment, and eight each of six types. */
function addTeam(stack: Stack, team: number, release: string) {
  const resourceGroup = new ResourceGroup(stack, `rg-${team}`, { tags: { team: `${team}` } });
  const environment = new ManagedEnvironment(stack, "environment", { resourceGroup });
  for (let index = 0; index < 8; index++) {
    const name = `service-${index}`;
    const guard = new NetworkSecurityGroup(stack, name, { resourceGroup });
    const routes = new RouteTable(stack, name, {
      resourceGroup,
      routes: [{ name: "out", addressPrefix: "0.0.0.0/0", nextHopType: "Internet" }],
    });
    const network = new VirtualNetwork(stack, name, {
      resourceGroup,
      addressSpace: { addressPrefixes: ["10.0.0.0/16"] },
    });
    new Subnet(stack, "web", {
      parent: network,
      addressPrefix: "10.0.0.0/24",
      networkSecurityGroup: { id: guard.id },
      routeTable: { id: routes.id },
    });
    new PublicIPAddress(stack, name, {
      resourceGroup,
      sku: { name: "Standard" },
      publicIPAllocationMethod: "Static",
    });
    const identity = new UserAssignedIdentity(stack, name, { resourceGroup });
    const env = [
      { name: "CLIENT_ID", value: identity.clientId },
      { name: "RELEASE", value: team + index === 0 ? release : "1" },
    ];
    new ContainerApp(stack, name, {
      resourceGroup,
      environmentId: environment.id,
      template: { containers: [{ name: "web", image: "web:1", env }] },
    });
  }
}

describe.each([
  { size: 200, most: 10 },
  { size: 1000, most: 50 },
])("with $size resources of eight types", ({ size, most }) => {
  const ledger = memoryLedger();
  let azure: Emulator;
  let firstPlanRequests: number;

  const options = () => ({ endpoint: azure.endpoint, credential: azure.credential, ledger });
  const actions = ({ resources }: { resources: readonly { action: string }[] }) =>
    resources.map(({ action }) => action);

  function estate(release = "1") {
    const stack = new Stack("estate", { subscriptionId: azure.subscriptionId, location: "westeurope" });
    for (let team = 0; team < size / 50; team++) addTeam(stack, team, release);
    return stack;
  }

  beforeAll(async () => {
    azure = await startEmulator();
    await estate().plan(options());
    firstPlanRequests = azure.requests.length;
    await estate().up(options());
  });
  beforeEach(() => azure.clearRequests());
  afterAll(() => azure.close());

  it("the first plan reads a list a type and each missing group, and nothing inside them", () => {
    expect(firstPlanRequests).toBeLessThanOrEqual(8 + size / 50);
  });

  it(`a plan with no change takes at most ${most} requests, with the ledger or without`, async () => {
    for (const each of [ledger, memoryLedger()]) {
      azure.clearRequests();
      expect(actions(await estate().plan({ ...options(), ledger: each }))).toEqual(Array(size).fill("none"));
      expect(azure.requests.length).toBeLessThanOrEqual(most);
    }
  });

  it("so does a second up, and none is a write", async () => {
    await estate().up(options());
    expect(azure.writes()).toEqual([]);
    expect(azure.requests.length).toBeLessThanOrEqual(most);
  });

  it("one change adds a read of that resource, one write and the read-back", async () => {
    await estate("2").up(options());
    const [write, ...others] = azure.writes();
    expect(others).toEqual([]);
    const before = azure.requests.slice(0, azure.requests.indexOf(write));
    expect(before.findLast(({ method }) => method === "GET")?.path).toBe(write.path);
    const own = azure.requests.filter(({ path }) => path === write.path);
    expect(own.map(({ method }) => method)).toEqual(["GET", write.method, "GET"]);
    const ofThePlan = azure.requests.filter(
      (each) => !own.includes(each) && !each.path.includes("/locations/"),
    );
    expect(ofThePlan.length).toBeLessThanOrEqual(most);
  });
});
