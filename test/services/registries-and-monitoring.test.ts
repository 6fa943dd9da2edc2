import type { Output, Stack } from "graft-iac";
import { Registry } from "graft-iac/azure/containerregistry";
import { ManagedCluster } from "graft-iac/azure/containerservice";
import { Component } from "graft-iac/azure/insights";
import { Workspace } from "graft-iac/azure/operationalinsights";
import { StorageAccount } from "graft-iac/azure/storage";
import { Site } from "graft-iac/azure/web";
import { describe, expect, it } from "vitest";
import { ACCOUNT, listed, SYSTEM_POOL, valuesOf } from "../harness/bodies.js";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const resourceGroup = "rg";
const IMAGES = "ContainerRegistry/registries/images";
const LOGS = "OperationalInsights/workspaces/logs";
const TRACES = "Insights/components/traces";

const registry = (stack: Stack, more = {}) =>
  new Registry(stack, "images", { resourceGroup, sku: { name: "Premium" }, ...more });
const workspace = (stack: Stack, more = {}) => new Workspace(stack, "logs", { resourceGroup, ...more });
const component = (stack: Stack, more = {}) =>
  new Component(stack, "traces", {
    resourceGroup,
    kind: "web",
    applicationType: "web",
    workspaceResourceId: workspace(stack).id,
    ...more,
  });

it("a registry merges its IP rules, and turns off again what a stack turned on", async () => {
  await estate.up(registry);
  const networkRuleSet = { defaultAction: "Deny", ipRules: [{ value: "192.0.2.1" }] };
  await estate.byHand("PATCH", IMAGES, { properties: { networkRuleSet } });
  const mine = { adminUserEnabled: true, networkRuleSet: { ipRules: [{ iPAddressOrRange: "192.0.2.2" }] } };
  expect(await estate.up((stack) => registry(stack, mine))).toEqual(["PATCH registries/images"]);
  expect(valuesOf(estate.get(IMAGES).properties.networkRuleSet.ipRules)).toEqual(["192.0.2.1", "192.0.2.2"]);
  await estate.up(registry);
  expect(estate.get(IMAGES).properties).toMatchObject({ adminUserEnabled: false, networkRuleSet });
});

it("a workspace keeps a longer retention that leaves the program, and somebody's quota", async () => {
  await estate.up((stack) => workspace(stack, { sku: { name: "PerGB2018" } }));
  await estate.byHand("PATCH", LOGS, { properties: { workspaceCapping: { dailyQuotaGb: 5 } } });
  const longer = { sku: { name: "PerGB2018" }, retentionInDays: 180 };
  expect(await estate.up((stack) => workspace(stack, longer))).toEqual(["PATCH workspaces/logs"]);
  expect(await estate.up(workspace)).toEqual([]);
  expect(estate.get(LOGS).properties).toMatchObject({
    retentionInDays: 180,
    workspaceCapping: { dailyQuotaGb: 5 },
  });
});

it("a component keeps what others set, and its key out of plans", async () => {
  await estate.up(component);
  const before = estate.get(TRACES);
  await estate.byHand("PUT", TRACES, {
    ...before,
    properties: { ...before.properties, SamplingPercentage: 5 },
  });
  const program = (stack: Stack) => {
    const traces = component(stack, { retentionInDays: 30 });
    stack.output("both", [traces.instrumentationKey, traces.connectionString]);
  };
  expect(await estate.up(program)).toEqual(["PUT components/traces"]);
  expect(estate.get(TRACES).properties).toMatchObject({ SamplingPercentage: 5, RetentionInDays: 30 });
  const plan = await estate.stack(program).plan(estate.options);
  expect(JSON.stringify(plan)).not.toContain(before.properties.InstrumentationKey);
});

describe("list()", () => {
  const account = (stack: Stack) => new StorageAccount(stack, "files", { resourceGroup, ...ACCOUNT });
  const cluster = (stack: Stack) =>
    new ManagedCluster(stack, "aks", { resourceGroup, agentPoolProfiles: [SYSTEM_POOL] });
  const cases: [string, (stack: Stack) => Output<string | undefined>][] = [
    [`${LOGS}/sharedKeys`, (stack) => workspace(stack).list("sharedKeys").primarySharedKey],
    [
      "Storage/storageAccounts/files/listKeys",
      (stack) =>
        account(stack)
          .list("listKeys")
          .apply(({ keys }) => keys?.[0]?.value),
    ],
    [
      `${IMAGES}/listCredentials`,
      (stack) =>
        registry(stack, { adminUserEnabled: true })
          .list("listCredentials")
          .apply(({ passwords }) => passwords?.[0]?.value),
    ],
    [
      "ContainerService/managedClusters/aks/listClusterUserCredential",
      (stack) =>
        cluster(stack)
          .list("listClusterUserCredential")
          .apply(({ kubeconfigs }) => kubeconfigs?.[0]?.value),
    ],
  ];

  it.each(cases)("passes the answer of %s on as a secret", async (action, keyOf) => {
    const program = (stack: Stack) => {
      const value = keyOf(stack);
      new Site(stack, "shop", { resourceGroup, siteConfig: { appSettings: [{ name: "KEY", value }] } });
      stack.output("key", value);
    };
    await estate.up(program);
    const key = Reflect.get(await listed(estate, "Web/sites/shop"), "KEY");
    expect(JSON.stringify(await estate.byHand("POST", action))).toContain(`"${key}"`);
    expect((await estate.stack(program).up(estate.options)).outputs).toEqual({ key: "(secret)" });
  });
});
