import { Stack } from "graft-iac";
import { ContainerApp, ManagedEnvironment } from "graft-iac/azure/app";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { NetworkSecurityGroup, PublicIPAddress, RouteTable, VirtualNetwork } from "graft-iac/azure/network";
import { Workspace } from "graft-iac/azure/operationalinsights";
import { ResourceGroup } from "graft-iac/azure/resources";
import {
  ADDRESSES,
  APPS,
  IDENTITIES,
  IMAGE,
  LOCATION,
  PORTS,
  ROUTE_TABLES,
  SUBNETS,
  tagsOf,
  teamNames,
} from "./shape.js";

const stack = new Stack("estate", { location: LOCATION });

function addNetwork(team: string, resourceGroup: ResourceGroup): VirtualNetwork {
  const common = { resourceGroup, tags: tagsOf(team) };
  for (const name of ADDRESSES) {
    new PublicIPAddress(stack, `pip-${team}-${name}`, {
      ...common,
      sku: { name: "Standard" },
      publicIPAllocationMethod: "Static",
    });
  }
  const routes = [{ name: "default", addressPrefix: "0.0.0.0/0", nextHopType: "Internet" }];
  const tables = ROUTE_TABLES.map(
    (name) => new RouteTable(stack, `rt-${team}-${name}`, { ...common, routes }),
  );
  const securityRules = PORTS.map((port, index) => ({
    name: `allow-${port}`,
    priority: 100 + index,
    direction: "Inbound",
    access: "Allow",
    protocol: "Tcp",
    sourceAddressPrefix: "*",
    sourcePortRange: "*",
    destinationAddressPrefix: "*",
    destinationPortRange: port,
  }));
  return new VirtualNetwork(stack, `vnet-${team}`, {
    ...common,
    addressSpace: { addressPrefixes: ["10.0.0.0/16"] },
    subnets: SUBNETS.map((name, index) => ({
      name,
      ...(name === "apps" && { delegations: [{ name, serviceName: "Microsoft.App/environments" }] }),
      addressPrefix: `10.0.${index * 2}.0/23`,
      networkSecurityGroup: {
        id: new NetworkSecurityGroup(stack, `nsg-${team}-${name}`, { ...common, securityRules }).id,
      },
      routeTable: { id: tables[index % tables.length]?.id },
    })),
  });
}

for (const team of teamNames(Number(process.env.BENCH_SIZE))) {
  const resourceGroup = new ResourceGroup(stack, `rg-${team}`, { tags: tagsOf(team) });
  const common = { resourceGroup, tags: tagsOf(team) };
  new Workspace(stack, `log-${team}`, {
    resourceGroup,
    tags: tagsOf(team, process.env.BENCH_RELEASE),
    sku: { name: "PerGB2018" },
    retentionInDays: 30,
  });
  const vnet = addNetwork(team, resourceGroup);
  const identities = IDENTITIES.map((name) => new UserAssignedIdentity(stack, `id-${team}-${name}`, common));
  const environment = new ManagedEnvironment(stack, `cae-${team}`, {
    ...common,
    vnetConfiguration: { infrastructureSubnetId: `${vnet.id}/subnets/apps` },
  });
  for (const [index, name] of APPS.entries()) {
    const identity = identities[index % identities.length] as UserAssignedIdentity;
    const env = [{ name: "AZURE_CLIENT_ID", value: identity.clientId }];
    new ContainerApp(stack, `ca-${team}-${name}`, {
      ...common,
      environmentId: environment.id,
      identity: { userAssignedIdentities: { [identity.id]: {} } },
      configuration: { activeRevisionsMode: "Single", ingress: { external: true, targetPort: 8080 } },
      template: { containers: [{ name, image: IMAGE, resources: { cpu: 0.5, memory: "1Gi" }, env }] },
    });
  }
}

export default stack;
