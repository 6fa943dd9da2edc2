import { Stack, secret } from "graft-iac";
import { RoleAssignment } from "graft-iac/azure/authorization";
import { DiagnosticSetting } from "graft-iac/azure/insights";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { Workspace } from "graft-iac/azure/operationalinsights";
import { ResourceGroup } from "graft-iac/azure/resources";
import { BlobContainer, StorageAccount, StorageQueue } from "graft-iac/azure/storage";
import { AppServicePlan, Site } from "graft-iac/azure/web";
import { guidOf, LOCATION, settingsOf, tagsOf, teamNames, uniqueName } from "./shape.js";

// Each team has 18 resources: a group, a workspace, an identity, a plan, a storage account with four containers and
// two queues, two sites with a diagnostic setting each, and three role assignments.
const RESOURCES_OF_A_TEAM = 18;

const stack = new Stack("apps", { location: LOCATION });

for (const team of teamNames(Number(process.env.BENCH_SIZE), RESOURCES_OF_A_TEAM)) {
  const resourceGroup = new ResourceGroup(stack, `rg-${team}`, { tags: tagsOf(team) });
  const common = { resourceGroup, tags: tagsOf(team) };
  const workspace = new Workspace(stack, `log-${team}`, {
    resourceGroup,
    tags: tagsOf(team, process.env.BENCH_RELEASE),
    sku: { name: "PerGB2018" },
  });
  const identity = new UserAssignedIdentity(stack, `id-${team}`, common);
  const plan = new AppServicePlan(stack, `asp-${team}`, { ...common, sku: { name: "P1v3" } });
  const account = new StorageAccount(stack, uniqueName(`st${team}`), {
    ...common,
    sku: { name: "Standard_LRS" },
    kind: "StorageV2",
  });
  const [uploads] = ["uploads", "reports", "exports", "archive"].map(
    (name) => new BlobContainer(stack, name, { parent: account, publicAccess: "None" }),
  );
  for (const name of ["orders", "mail"]) new StorageQueue(stack, name, { parent: account });

  for (const app of ["web", "worker"]) {
    const appSettings = [
      ...settingsOf(8),
      { name: "AZURE_CLIENT_ID", value: identity.clientId },
      { name: "API_KEY", value: secret(`key of ${team} ${app}`) },
    ];
    const site = new Site(stack, uniqueName(`${team}-${app}-`), {
      ...common,
      serverFarmId: plan.id,
      httpsOnly: true,
      identity: { userAssignedIdentities: { [identity.id]: {} } },
      siteConfig: { appSettings, ...(app === "web" && { alwaysOn: true, healthCheckPath: "/health" }) },
    });
    new DiagnosticSetting(stack, "to-workspace", {
      scope: site,
      workspaceId: workspace.id,
      metrics: [{ category: "AllMetrics", enabled: true }],
    });
  }

  for (const [index, scope] of [resourceGroup, account, uploads as BlobContainer].entries()) {
    const principal = { principalId: identity.principalId, principalType: "ServicePrincipal" };
    new RoleAssignment(stack, { scope, ...principal, roleDefinitionId: guidOf(index) });
  }
}

export default stack;
