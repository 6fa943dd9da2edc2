// Deploy it, raise minReplicas by hand, and deploy again with IMAGE=web:2 and --force. `graft undo` takes that run back.
import { env, Stack, secret } from "graft-iac";
import { ContainerApp, ManagedEnvironment } from "graft-iac/azure/app";
import { ResourceGroup } from "graft-iac/azure/resources";

const stack = new Stack("checkout", { location: "westeurope" });
const resourceGroup = new ResourceGroup(stack, "rg-checkout");
const environment = new ManagedEnvironment(stack, "cae-checkout", { resourceGroup });

new ContainerApp(stack, "web", {
  resourceGroup,
  environmentId: environment.id,
  configuration: { secrets: [{ name: "api-key", value: secret(process.env.API_KEY) }] },
  template: {
    containers: [{ name: "web", image: env("IMAGE", "web:1") }],
    scale: { minReplicas: 1 },
  },
});

export default stack;
