import { initial, interpolate, replace, Stack, secret, upsert } from "graft-iac";
import { ContainerApp, ManagedEnvironment } from "graft-iac/azure/app";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { VirtualNetwork } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";

const stack = new Stack("shop", { location: "westeurope" }); // also: subscriptionId, ledger
const group = new ResourceGroup(stack, "rg-shop", { tags: { team: "shop" } });

// The network team's VNet: this stack contributes one subnet to it.
const hub = VirtualNetwork.existing(stack, "vnet-hub", {
  resourceGroup: "rg-network",
  subnets: upsert([
    {
      name: "shop",
      addressPrefix: "10.0.2.0/23",
      delegations: [{ name: "apps", serviceName: "Microsoft.App/environments" }],
    },
  ]),
});

const identity = new UserAssignedIdentity(stack, "id-shop", { resourceGroup: group });
const environment = new ManagedEnvironment(stack, "cae-shop", {
  resourceGroup: group,
  vnetConfiguration: { infrastructureSubnetId: `${hub.id}/subnets/shop` },
  workloadProfiles: [{ name: "Consumption", workloadProfileType: "Consumption" }],
});

const app = new ContainerApp(stack, "web", {
  resourceGroup: group,
  environmentId: environment.id,
  identity: { userAssignedIdentities: { [identity.id]: {} } }, // identities assigned by hand stay; `type` is derived
  configuration: {
    ingress: { external: true, targetPort: 80, ipSecurityRestrictions: replace([]) },
    secrets: [{ name: "api-key", value: secret(process.env.API_KEY) }],
  },
  template: {
    containers: [
      {
        name: "web",
        image: initial("mcr.microsoft.com/k8se/quickstart:latest"), // the release pipeline owns it from here
        env: [{ name: "AZURE_CLIENT_ID", value: identity.clientId }],
      },
    ],
  },
});

stack.output("url", interpolate`https://${app.configuration.ingress.fqdn}`);
export default stack; // or an array of stacks
