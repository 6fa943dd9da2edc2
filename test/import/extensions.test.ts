import { expect, it } from "vitest";
import { useImportedEstate } from "./testing/estate.js";

const { estate, put, network, imported } = useImportedEstate();
const DEFINITION =
  "/providers/Microsoft.Authorization/policyDefinitions/e56962a6-4747-49cd-b67b-bf8b01975c4c";
const CLUSTER = "ContainerService/managedClusters/aks";

const attach = (scope, path, properties) =>
  estate.azure.request("PUT", `${scope}/providers/Microsoft.${path}`, { properties });
const count = (text, className) => text.split(`new ${className}(`).length - 1;

async function sendLogs(path, category) {
  const workspaceId = estate.id("OperationalInsights/workspaces/logs");
  await attach(estate.id(path), "Insights/diagnosticSettings/logs", {
    workspaceId,
    logs: [{ category, enabled: true }],
  });
}

it("finds the locks, policy assignments and diagnostic settings of a group and of all that lies in it", async () => {
  await put(CLUSTER, { agentPoolProfiles: [{ name: "system" }] });
  await put("Storage/storageAccounts/files");
  await put("Sql/servers/shop");
  await put("Sql/servers/shop/databases/orders");
  await put("ManagedIdentity/userAssignedIdentities/id");
  await sendLogs(CLUSTER, "guard");
  await sendLogs("Storage/storageAccounts/files/blobServices/default", "StorageRead");
  await sendLogs("Sql/servers/shop/databases/orders", "Errors");
  await attach(estate.id(CLUSTER), "KubernetesConfiguration/extensions/flux", {
    extensionType: "microsoft.flux",
  });
  for (const scope of [`/subscriptions/${estate.azure.subscriptionId}`, estate.id(""), estate.id(CLUSTER)]) {
    await attach(scope, "Authorization/policyAssignments/regions", { policyDefinitionId: DEFINITION });
    await attach(scope, "Authorization/locks/keep", { level: "CanNotDelete" });
  }

  const text = await imported("");
  const classes = ["DiagnosticSetting", "PolicyAssignment", "Lock", "Extension"];
  expect(
    classes.map((name) => count(text, name)),
    text,
  ).toEqual([3, 2, 2, 1]);
  expect(text).toContain('new Lock(stack, "keep", { scope: managedCluster, level: "CanNotDelete" });');
  expect(text).not.toMatch(/GenericResource|Not imported|createdOn|master/);
  expect(count(await imported(CLUSTER), "PolicyAssignment")).toBe(1);
});

it("says which extensions it may not read", async () => {
  await network("hub", 1);
  estate.azure.inject({
    kind: "status",
    status: 403,
    code: "AuthorizationFailed",
    match: { path: /diagnosticSettings$/ },
  });
  expect(await imported("")).toMatch(/Not imported: The diagnostic settings of \S+\/hub could not be read/);
});

it("declares the settings that somebody has changed, and not those that are as Azure made them", async () => {
  await put("DBforPostgreSQL/flexibleServers/orders");
  await put("DBforPostgreSQL/flexibleServers/orders/configurations/work_mem", { value: "8192" });
  await put("Sql/servers/shop");
  await put("ServiceBus/namespaces/open");
  await put("ServiceBus/namespaces/closed");
  await put("ServiceBus/namespaces/closed/networkRuleSets/default", { ipRules: [{ ipMask: "203.0.113.7" }] });

  const text = await imported("");
  expect(text.match(/new \w+/g).sort(), text).toEqual(
    [
      "Configuration",
      "FlexibleServer",
      "Namespace",
      "Namespace",
      "NetworkRuleSet",
      "ResourceGroup",
      "Server",
      "Stack",
    ].map((name) => `new ${name}`),
  );
});
