import { expect, it } from "vitest";
import { newProject } from "./testing/project.js";

const HUB_AND_SPOKE = `import { Stack } from "graft-iac";
import { VirtualNetwork, VirtualNetworkPeering } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
export default [["hub", "spoke"], ["spoke", "hub"]].map(([name, other], at) => {
  const stack = new Stack(name, { location: "westeurope" });
  const resourceGroup = new ResourceGroup(stack, name);
  const parent = new VirtualNetwork(stack, "net", { resourceGroup, addressSpace: { addressPrefixes: [\`10.\${at}.0.0/16\`] } });
  const remote = VirtualNetwork.existing(stack, "net", { resourceGroup: other });
  new VirtualNetworkPeering(stack, other, { parent, remoteVirtualNetwork: { id: remote.id } });
  stack.output("remote", remote.addressSpace.addressPrefixes[0]);
  return stack;
});`;

it("deploys, plans and destroys a hub and a spoke that read each other's networks", async () => {
  const project = await newProject(HUB_AND_SPOKE);
  expect((await project.graft("plan", "--only", "hub")).stderr).toContain("--only takes one stack");
  await project.ok("up", "--yes", "--stack", "spoke", "--only", "spoke");
  project.write("infra.ts", HUB_AND_SPOKE.replace(/ {2}const remote.*(\n.*){2}/, ""));
  await project.ok("up", "--yes", "--all");
  project.write("infra.ts", HUB_AND_SPOKE);
  await project.ok("up", "--yes", "--all");
  const plans = JSON.parse(await project.ok("plan", "--json", "--detailed-exitcode"));
  expect(plans.map(({ outputs }) => outputs.remote)).toEqual(["10.1.0.0/16", "10.0.0.0/16"]);
  expect((await project.graft("destroy", "--yes", "--stack", "hub")).code).toBe(3);
  await project.ok("destroy", "--yes", "--all");
  expect([project.azure.get(project.groupId("hub")), project.azure.get(project.groupId("spoke"))]).toEqual([
    undefined,
    undefined,
  ]);
});
