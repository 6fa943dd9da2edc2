// The platform team's stack. It owns the app and its settings. The image and the traffic belong to the release.
import { env, initial, Stack } from "graft-iac";
import { ContainerApp, ManagedEnvironment } from "graft-iac/azure/app";
import { ResourceGroup } from "graft-iac/azure/resources";

const stack = new Stack("infra", { location: "westeurope" });
const resourceGroup = new ResourceGroup(stack, "rg-shop");
const environment = new ManagedEnvironment(stack, "cae-shop", { resourceGroup });

new ContainerApp(stack, "web", {
  resourceGroup,
  environmentId: environment.id,
  configuration: { activeRevisionsMode: "Multiple", ingress: { external: true, targetPort: 80 } },
  template: {
    containers: [
      {
        name: "web",
        image: initial("mcr.microsoft.com/k8se/quickstart:latest"),
        env: [{ name: "LOG_LEVEL", value: env("LOG_LEVEL", "info") }],
      },
    ],
  },
});

export default stack;
