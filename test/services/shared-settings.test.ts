import { DiagnosticSetting } from "graft-iac/azure/insights";
import { FirewallPolicyRuleCollectionGroup } from "graft-iac/azure/network";
import { ManagementPolicy, StorageAccount } from "graft-iac/azure/storage";
import { describe, expect, it } from "vitest";
import { namesOf, useEstate } from "../harness/estate.js";

const estate = useEstate();
const location = "westeurope";

async function editByHand(path, change) {
  const body = estate.get(path);
  change(body.properties);
  await estate.byHand("PUT", path, body);
}

describe("a lifecycle policy", () => {
  const ACCOUNT = "Storage/storageAccounts/files";
  const POLICY = `${ACCOUNT}/managementPolicies/default`;
  const rule = (name) => ({
    name,
    type: "Lifecycle",
    definition: {
      actions: { baseBlob: { delete: { daysAfterModificationGreaterThan: 30 } } },
      filters: { blobTypes: ["blockBlob"], prefixMatch: [name] },
    },
  });
  const policy = (stack, parent = estate.id(ACCOUNT)) =>
    new ManagementPolicy(stack, "default", { parent, policy: { rules: [rule("mine")] } });
  const rules = () => namesOf(estate.get(POLICY)?.properties.policy.rules);
  async function deployed() {
    await estate.byHand("PUT", ACCOUNT, { location });
    await estate.up(policy);
  }

  it("is deleted while it holds only the stack's rules", async () => {
    await deployed();
    expect(await estate.destroy()).toEqual(["DELETE managementPolicies/default"]);
  });

  it("stays with a person's rule, and loses the stack's", async () => {
    await deployed();
    await editByHand(POLICY, (own) => own.policy.rules.push(rule("theirs")));
    const { resources } = await estate.stack(() => {}).plan(estate.options);
    expect(resources[0].warnings).toEqual([expect.stringContaining("holds entries that others added")]);
    await estate.destroy();
    expect(rules()).toEqual(["theirs"]);
  });

  it("stays with the rule of a stack that only adds to it", async () => {
    await deployed();
    const args = { parent: estate.id(ACCOUNT), policy: { rules: [rule("theirs")] } };
    await estate.up((stack) => ManagementPolicy.existing(stack, "default", args), { name: "other" });
    await estate.destroy();
    expect(rules()).toEqual(["theirs"]);
  });

  it("asks before it takes what a person added to the stack's own rule", async () => {
    await deployed();
    await editByHand(POLICY, (own) => own.policy.rules[0].definition.filters.prefixMatch.push("theirs"));
    await expect(estate.destroy()).rejects.toMatchObject({ code: "Guard" });
    expect(await estate.destroy({ force: true })).toEqual(["DELETE managementPolicies/default"]);
  });

  it("with a person's rule is a guard on deleting the stack's account", async () => {
    await estate.up((stack) =>
      policy(
        stack,
        new StorageAccount(stack, "files", {
          resourceGroup: "rg",
          kind: "StorageV2",
          sku: { name: "Standard_LRS" },
        }),
      ),
    );
    await editByHand(POLICY, (own) => own.policy.rules.push(rule("theirs")));
    await expect(estate.destroy()).rejects.toThrow(/managementPolicies\/default/);
    expect(rules()).toEqual(["mine", "theirs"]);
  });
});

it("a rule collection group stays, with its priority, for a person's collection", async () => {
  const GROUP = "Network/firewallPolicies/hub/ruleCollectionGroups/shop";
  const collection = (name, priority) => ({
    name,
    priority,
    ruleCollectionType: "FirewallPolicyFilterRuleCollection",
  });
  const parent = (await estate.byHand("PUT", "Network/firewallPolicies/hub", { location })).id;
  await estate.up(
    (stack) =>
      new FirewallPolicyRuleCollectionGroup(stack, "shop", {
        parent,
        priority: 300,
        ruleCollections: [collection("mine", 100)],
      }),
  );
  await editByHand(GROUP, (own) => own.ruleCollections.push(collection("theirs", 200)));
  await estate.destroy();
  expect(estate.get(GROUP).properties).toMatchObject({
    priority: 300,
    ruleCollections: [{ name: "theirs" }],
  });
});

describe("a diagnostic setting", () => {
  const VAULT = "KeyVault/vaults/keys";
  const SETTING = `${VAULT}/providers/Microsoft.Insights/diagnosticSettings/audit`;
  const workspaceId = () => estate.id("OperationalInsights/workspaces/logs");
  const setting = (logs) => (stack) =>
    new DiagnosticSetting(stack, "audit", { scope: estate.id(VAULT), workspaceId: workspaceId(), logs });
  const enabled = () =>
    estate
      .get(SETTING)
      .properties.logs.flatMap((log) => (log.enabled ? (log.category ?? log.categoryGroup) : []));
  async function deployed() {
    await estate.byHand("PUT", VAULT, { location, properties: { accessPolicies: [] } });
    await estate.up(setting([{ category: "AuditEvent", enabled: true }]));
  }

  it("is deleted with the categories that Azure added, switched off", async () => {
    await deployed();
    expect(await estate.destroy()).toEqual(["DELETE diagnosticSettings/audit"]);
  });

  it("stays, with its workspace, for a category that a person switched on", async () => {
    await deployed();
    await editByHand(SETTING, (own) => Object.assign(own.logs[1], { enabled: true }));
    await estate.destroy();
    expect(enabled()).toEqual(["AzurePolicyEvaluationDetails"]);
    expect(estate.get(SETTING).properties.workspaceId).toBe(workspaceId());
  });

  it("fails its plan when a category group would meet a category that a person switched on", async () => {
    await deployed();
    await editByHand(SETTING, (own) => Object.assign(own.logs[1], { enabled: true }));
    const plan = estate.stack(setting([{ categoryGroup: "allLogs", enabled: true }])).plan(estate.options);
    await expect(plan).rejects.toThrow("Azure takes only categories or only groups");
  });

  it("moves from categories to a category group, which Azure does not take together", async () => {
    await deployed();
    await estate.up(setting([{ categoryGroup: "allLogs", enabled: true }]));
    expect(enabled()).toEqual(["allLogs"]);
  });
});
