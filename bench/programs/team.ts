import { Stack, secret } from "graft-iac";
import { RoleAssignment } from "graft-iac/azure/authorization";
import { DiagnosticSetting } from "graft-iac/azure/insights";
import { Vault } from "graft-iac/azure/keyvault";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { Workspace } from "graft-iac/azure/operationalinsights";
import { ResourceGroup } from "graft-iac/azure/resources";
import { StorageAccount } from "graft-iac/azure/storage";
import { AppServicePlan, Site } from "graft-iac/azure/web";
import { guidOf, LOCATION, settingsOf, tagsOf, teamNames, uniqueName } from "./shape.js";

// Each team has 20 resources: a group, a workspace, a plan, a vault, and two each of identities, storage accounts and
// sites, with six role assignments and four diagnostic settings.

const stack = new Stack("team", { location: LOCATION });

for (const team of teamNames(Number(process.env.BENCH_SIZE))) {
  const resourceGroup = new ResourceGroup(stack, `rg-${team}`, { tags: tagsOf(team) });
  const common = { resourceGroup, tags: tagsOf(team) };
  const workspace = new Workspace(stack, `log-${team}`, { ...common, sku: { name: "PerGB2018" } });
  const plan = new AppServicePlan(stack, `asp-${team}`, { ...common, sku: { name: "P1v3" } });
  const vault = new Vault(stack, uniqueName(`kv${team}`), {
    ...common,
    properties: {
      tenantId: guidOf(0),
      sku: { family: "A", name: "standard" },
      enableRbacAuthorization: true,
    },
  });
  const monitored: (Vault | Site | StorageAccount)[] = [vault];

  for (const app of ["web", "api"]) {
    const identity = new UserAssignedIdentity(stack, `id-${team}-${app}`, common);
    const account = new StorageAccount(stack, uniqueName(`st${team}${app}`), {
      ...common,
      sku: { name: "Standard_LRS" },
      kind: "StorageV2",
    });
    const appSettings = [
      ...settingsOf(17),
      { name: "AZURE_CLIENT_ID", value: identity.clientId },
      { name: "API_KEY", value: secret(`key of ${team} ${app}`) },
      { name: "DATABASE_PASSWORD", value: secret(`password of ${team} ${app}`) },
    ];
    const site = new Site(stack, uniqueName(`${team}-${app}-`), {
      ...common,
      serverFarmId: plan.id,
      httpsOnly: true,
      identity: { userAssignedIdentities: { [identity.id]: {} } },
      siteConfig: { appSettings },
    });
    for (const [index, scope] of [resourceGroup, vault, account].entries()) {
      const principal = { principalId: identity.principalId, principalType: "ServicePrincipal" };
      new RoleAssignment(stack, { scope, ...principal, roleDefinitionId: guidOf(index) });
    }
    monitored.push(site, ...(app === "web" ? [account] : []));
  }

  for (const scope of monitored) {
    const metrics = [
      { category: scope instanceof StorageAccount ? "Transaction" : "AllMetrics", enabled: true },
    ];
    new DiagnosticSetting(stack, "to-workspace", { scope, workspaceId: workspace.id, metrics });
  }
}

export default stack;
