import { all, type GraftEvent, replace, type UpOptions } from "graft-iac";
import { ContainerApp, ManagedEnvironment } from "graft-iac/azure/app";
import { RoleAssignment } from "graft-iac/azure/authorization";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { VirtualNetwork, VirtualNetworkPeering } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { describe, expect, it } from "vitest";
import type { Program } from "../harness/estate.js";
import { HUB, hub, subnet } from "../harness/networks.js";
import { useWidget } from "../harness/widget.js";

const { estate, declare, extend, plan, set, live } = useWidget();
const resourceGroup = "rg";
const roleDefinitionId = "7f951dda-4ed3-4680-a7ca-43fe172d538d";

/** Deploys a plan as saved, checks that the run sent the very calls that it showed, and gives them. */
async function asPlanned(program: Program, options: UpOptions = {}) {
  const reviewed = JSON.parse(JSON.stringify(await plan(program, options)));
  const writes = await estate.up(program, { ...options, reviewed });
  const calls = reviewed.resources.flatMap((resource) => resource.calls);
  const shown = calls.map(({ method, id }) => `${method} ${id.split("/").slice(-2).join("/")}`);
  expect(writes.toSorted()).toEqual(shown.sort());
  return writes;
}

describe("a plan is what the run does", () => {
  it("for what lies in a group that is recreated", async () => {
    const program = (location: string) => (stack) => {
      new UserAssignedIdentity(stack, "id", { resourceGroup: new ResourceGroup(stack, "own", { location }) });
    };
    await estate.up(program("westeurope"));
    const options = { force: true, recreate: [estate.id("").replace(/rg$/, "own")] };
    expect(await asPlanned(program("northeurope"), options)).toEqual([
      "DELETE resourceGroups/own",
      "PUT resourceGroups/own",
      "PUT userAssignedIdentities/id",
    ]);
  });

  it("for an inline child that is recreated", async () => {
    const program = (to: number) => (stack) => {
      const [, ...ids] = [0, 1, 2].map((n) => {
        const addressSpace = { addressPrefixes: [`10.${n}.0.0/16`] };
        return new VirtualNetwork(stack, n ? `spoke${n}` : "hub", { resourceGroup, addressSpace }).id;
      });
      new VirtualNetworkPeering(stack, "p", {
        parent: estate.id(HUB),
        remoteVirtualNetwork: { id: ids[to] },
      });
    };
    await estate.up(program(0));
    const recreate = [estate.id(`${HUB}/virtualNetworkPeerings/p`)];
    expect(await asPlanned(program(1), { recreate })).toEqual([
      "DELETE virtualNetworkPeerings/p",
      "PUT virtualNetworkPeerings/p",
    ]);
  });

  it("for an app that is told its own address", async () => {
    const writes = await asPlanned((stack) => {
      const app = new ContainerApp(stack, "web", {
        resourceGroup,
        environmentId: new ManagedEnvironment(stack, "env", { resourceGroup }).id,
        configuration: { ingress: { external: true, targetPort: 80 } },
        template: { containers: [{ name: "web", image: "web:1" }] },
      });
      const env = [{ name: "HOST", value: app.configuration.ingress.fqdn }];
      ContainerApp.existing(stack, "web", {
        resourceGroup,
        template: { containers: [{ name: "web", env }] },
      });
    });
    expect(writes).toEqual([
      "PUT managedEnvironments/env",
      "PUT containerApps/web",
      "PATCH containerApps/web",
    ]);
  });

  it("for an entry that is added in two steps", async () => {
    await set({ a: 1 });
    await asPlanned((stack) => {
      const first = extend({ list: [{ name: "x", p: 1 }] })(stack);
      extend({ list: [{ name: "x", q: first.properties.a }] })(stack);
    });
    expect(live().list).toEqual([{ name: "x", p: 1, q: 1 }]);
  });

  it("for a callback that gives another value each time", async () => {
    let calls = 0;
    let shown: unknown;
    const stack = estate.stack((stack) => {
      const ticket = all([]).apply(() => ++calls);
      declare({ a: ticket })(stack);
      stack.output("a", ticket);
    });
    const confirm = ({ outputs }) => {
      shown = outputs;
      return true;
    };
    const { outputs } = await stack.up({ ...estate.options, confirm });
    expect([shown, outputs, live()]).toEqual([{ a: 1 }, { a: 1 }, { a: 1 }]);
  });
});

it("a yes covers a member of a set, on a resource that the ledger does not know yet", async () => {
  const addressPrefixes = ["10.0.0.0/16", "10.1.0.0/16"];
  await estate.byHand("PUT", HUB, {
    location: "westeurope",
    properties: { addressSpace: { addressPrefixes } },
  });
  await estate.up(hub({ addressSpace: { addressPrefixes: replace(["10.0.0.0/16"]) } }), {
    confirm: () => true,
  });
  expect(estate.get(HUB).properties.addressSpace.addressPrefixes).toEqual(["10.0.0.0/16"]);
});

it("a successor that a first step cannot make room for names the way out", async () => {
  const program = (name: string) => (stack) => {
    const first = hub({ subnets: [subnet(name, 1)] })(stack);
    VirtualNetwork.existing(stack, "hub", { resourceGroup, tags: { guid: first.resourceGuid } });
  };
  await estate.up(program("a"));
  await expect(plan(program("b"))).rejects.toThrow("Deploy the removal first.");
});

describe("an id that comes from an output", () => {
  const assignments = () => estate.azure.writes().filter(({ path }) => path.includes("roleAssignments"));

  it("and turns out unchanged is never told as deleted", async () => {
    const program = (version: string) => (stack) => {
      const identity = new UserAssignedIdentity(stack, "id", { resourceGroup, tags: { version } });
      const principalId = all([identity.tags, identity.principalId]).apply(([, principal]) => principal);
      new RoleAssignment(stack, { scope: estate.id(""), principalId, roleDefinitionId });
    };
    await estate.up(program("1"));
    const events: GraftEvent[] = [];
    await estate.up(program("2"), { onEvent: (event) => events.push(event) });
    expect(events.filter((event) => "action" in event && event.action === "delete")).toEqual([]);
    expect(events).toContainEqual(expect.objectContaining({ type: "done", action: "none" }));
  });

  it("and turns out other than planned leaves no orphan", async () => {
    const program = (version: string) => (stack) => {
      const { principalId } = new UserAssignedIdentity(stack, "id", { resourceGroup, tags: { version } });
      new RoleAssignment(stack, { scope: estate.id(""), principalId, roleDefinitionId });
    };
    await estate.up(program("1"));
    const confirm = async () => {
      await estate.byHand("DELETE", "ManagedIdentity/userAssignedIdentities/id");
      return true;
    };
    await estate.stack(program("2")).up({ ...estate.options, confirm });
    await estate.destroy();
    expect(assignments().map(({ method }) => method)).toEqual(["DELETE", "DELETE"]);
  });
});
