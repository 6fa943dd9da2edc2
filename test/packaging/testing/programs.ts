/** A component whose exports have no type annotations, so the compiler has to name Graft's types by itself. */
export const COMPONENT = `import { all, type Input, interpolate, replace, type Stack, secret } from "graft-iac";
import type { Segment, Selector, Unwrap } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { ContainerApp, type ContainerAppArgs } from "graft-iac/azure/app";
import { Server } from "graft-iac/azure/sql";
import { StorageAccount } from "graft-iac/azure/storage";

export type Named = [Segment, Selector, Unwrap<string>];

export function service(stack: Stack, resourceGroup: string, image: Input<string>, more: Partial<ContainerAppArgs> = {}) {
  const app = new ContainerApp(stack, "web", { resourceGroup, template: { containers: [{ name: "web", image }] }, ...more });
  const files = StorageAccount.existing(stack, "files", { resourceGroup });
  const other = GenericResource.existing(stack, app.id, { apiVersion: "2025-01-01" });
  return {
    app,
    ingress: app.configuration.ingress,
    url: interpolate\`https://\${app.configuration.ingress.fqdn}\`,
    both: all({ name: app.latestRevisionName, endpoints: files.primaryEndpoints }),
    keys: files.list("listKeys"),
    properties: other.properties,
    template: more.template,
    policy: replace(["a"]),
    hidden: secret({ a: 1 }),
    plan: () => stack.plan(),
    changes: async () => (await stack.plan()).resources.flatMap((resource) => resource.changes),
  };
}

export const wrap = <T>(value: T) => secret(value);

export class AuditedServer extends Server {}
`;

export const CONSUMER = `import { Stack } from "graft-iac";
import { service } from "./out/component.js";

export const url = service(new Stack("shop"), "rg", "nginx").ingress.fqdn.apply((name) => name?.toUpperCase());
`;

/** A deploy script with a typed class, and a generic resource of a namespace that it does not import. */
export const SCRIPT = `import { Stack } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { ResourceGroup } from "graft-iac/azure/resources";

const stack = new Stack("release", { location: "westeurope" });
const group = new ResourceGroup(stack, "rg");
new GenericResource(stack, group.id + "/providers/Microsoft.Sql/servers/orders", {
  apiVersion: "2023-08-01",
  body: { properties: { administratorLogin: "orders", administratorLoginPassword: "Never-shown-1" } },
});
stack.plan().then(async (plan) => {
  console.log(JSON.stringify(plan));
  await stack.up();
});
`;

/** One template in both languages. */
export const TEMPLATES = {
  "main.json": {
    $schema: "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
    parameters: { owner: { type: "string" } },
    resources: [
      {
        type: "Microsoft.ManagedIdentity/userAssignedIdentities",
        apiVersion: "2023-01-31",
        name: "[format('id-{0}', parameters('owner'))]",
        location: "[resourceGroup().location]",
        tags: { owner: "[parameters('owner')]" },
      },
    ],
  },
  "main.bicep": `param owner string
resource identity 'Microsoft.ManagedIdentity/userAssignedIdentities@2023-01-31' = {
  name: 'id-\${owner}'
  location: resourceGroup().location
  tags: { owner: owner }
}`,
};
