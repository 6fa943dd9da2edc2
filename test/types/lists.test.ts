import { readFileSync } from "node:fs";
import { join } from "node:path";
import { absent, describeType, merge, replace, secret } from "graft-iac";
import { describe, expect, it } from "vitest";
import { allTypes } from "../../packages/providers/src/catalogue/catalogue.js";
import { SYSTEM_POOL, VAULT } from "../harness/bodies.js";
import { location, useResources } from "./testing/resources.js";

const { estate, declare, extend, plan, deploy } = useResources();
const AZURE_TYPES = process.env.GRAFT_AZURE_TYPES;

it.skipIf(!AZURE_TYPES)(
  "every list of the 100 most used types has a recorded key, set or order (needs GRAFT_AZURE_TYPES)",
  () => {
    const rows = readFileSync(join(AZURE_TYPES ?? "", "demand.tsv"), "utf8").split(/\r?\n/);
    const mostUsed = new Set(rows.slice(1, 101).map((row) => row.split("\t")[0]));
    const described = allTypes()
      .filter(({ type }) => mostUsed.has(type.toLowerCase()))
      .map(({ type, path }) => describeType(type, path.replace(/.*\/(\{\})?/, "")));
    const unrecorded = described.flatMap(({ type, lists }) =>
      (lists["by name, else by id, else as one value"] ?? []).map((list) => `${type} ${list}`),
    );
    expect(unrecorded).toEqual([]);
    expect(described.flatMap(({ lists }) => Object.values(lists).flat()).length).toBeGreaterThan(500);
  },
);

const ruleSet = (rules) => ({
  managedRules: {
    managedRuleSets: [
      { ruleSetType: "OWASP", ruleSetVersion: "3.2", ruleGroupOverrides: [{ ruleGroupName: "SQLI", rules }] },
    ],
  },
});
const collection = (targetFqdns) => ({
  priority: 100,
  ruleCollections: [{ name: "web", priority: 100, rules: [{ name: "out", targetFqdns }] }],
});

/** A type, its `properties` for a list, and its entry with a number. */
const SHARED_LISTS = [
  [
    "DocumentDB/databaseAccounts/db",
    (ipRules) => ({ ipRules, locations: [{ locationName: "West Europe" }] }),
    (n) => ({ ipAddressOrRange: `203.0.113.${n}` }),
  ],
  ["Network/ipGroups/office", (ipAddresses) => ({ ipAddresses }), (n) => `203.0.113.${n}`],
  ["Network/firewallPolicies/hub/ruleCollectionGroups/apps", collection, (n) => `host${n}.example.com`],
  [
    "Network/ApplicationGatewayWebApplicationFirewallPolicies/waf",
    ruleSet,
    (n) => ({ ruleId: `94210${n}`, state: "Disabled" }),
  ],
  [
    "Insights/metricAlerts/cpu",
    (actions) => ({ actions }),
    (n) => ({ actionGroupId: `/subscriptions/s/groups/team${n}` }),
  ],
  [
    "Insights/scheduledQueryRules/errors",
    (actionGroups) => ({ actions: { actionGroups } }),
    (n) => `/subscriptions/s/groups/team${n}`,
  ],
  [
    "CognitiveServices/accounts/ai",
    (ipRules) => ({ networkAcls: { ipRules } }),
    (n) => ({ value: `203.0.113.${n}` }),
  ],
] as const;

it.each(SHARED_LISTS)(
  "a person and two stacks share a list of %s, in any order",
  async (path, properties, entry) => {
    const body = (...numbers) => ({ location, properties: properties(numbers.map(entry)) });
    const holds = (...numbers) =>
      expect(estate.get(path).properties).toMatchObject(body(...numbers).properties);
    await estate.byHand("PUT", "Network/firewallPolicies/hub", { location });
    await deploy(declare(path, body(1, 2)));
    await estate.byHand("PUT", path, body(3, 2, 1));
    expect(await deploy(declare(path, body(1, 2)))).toEqual([]);
    await deploy(extend(path, body(4)), { name: "other" });
    await deploy(declare(path, body(1, 5)));
    holds(3, 1, 4, 5);
    await estate.destroy({ name: "other" });
    holds(3, 1, 5);
  },
);

describe("a diagnostic setting", () => {
  const CLUSTER = "ContainerService/managedClusters/aks";
  const SETTING = `${CLUSTER}/providers/Microsoft.Insights/diagnosticSettings/logs`;
  const logs = (...categories) => ({
    properties: { logs: categories.map((category) => ({ category, enabled: true })) },
  });
  const enabled = () =>
    estate
      .get(SETTING)
      .properties.logs.filter((log) => log.enabled)
      .map((log) => log.category ?? log.categoryGroup)
      .sort();

  it("shows only the categories that change, and merges those of others", async () => {
    await estate.byHand("PUT", CLUSTER, {
      location,
      identity: { type: "SystemAssigned" },
      properties: { dnsPrefix: "aks", agentPoolProfiles: [SYSTEM_POOL] },
    });
    await deploy(declare(SETTING, logs("guard")));
    expect((await plan(declare(SETTING, logs("guard")))).resources).toMatchObject([
      { action: "none", warnings: [], kept: [] },
    ]);
    await estate.byHand("PUT", SETTING, logs("guard", "kube-audit"));
    expect(
      (await plan(declare(SETTING, logs("guard", "kube-scheduler")))).resources[0].changes,
    ).toMatchObject([{ before: false, after: true }]);
    await deploy(extend(SETTING, logs("kube-apiserver")), { name: "other" });
    await deploy(declare(SETTING, logs("kube-scheduler")));
    expect(enabled()).toEqual(["kube-apiserver", "kube-audit", "kube-scheduler"]);
    await estate.destroy({ name: "other" });
    await estate.byHand("PUT", SETTING, logs("kube-audit"));
    expect((await plan(declare(SETTING, logs("kube-scheduler")))).guards).toMatchObject([{ live: false }]);
  });

  it("goes from categories to a category group, which Azure does not take together", async () => {
    await estate.byHand("PUT", "KeyVault/vaults/keys", {
      location,
      properties: { ...VAULT, accessPolicies: [] },
    });
    const setting = "KeyVault/vaults/keys/providers/Microsoft.Insights/diagnosticSettings/logs";
    await deploy(declare(setting, logs("AuditEvent")));
    await deploy(declare(setting, { properties: { logs: [{ categoryGroup: "allLogs", enabled: true }] } }));
    expect(estate.get(setting).properties.logs).toContainEqual(
      expect.objectContaining({ categoryGroup: "allLogs", enabled: true }),
    );
  });
});

describe("a list with no known key", () => {
  const WIDGET = "Test/widgets/w";
  const widget = (list) => declare(WIDGET, { location, properties: { list } });
  const byHand = (list) => estate.byHand("PUT", WIDGET, { location, properties: { list } });
  const live = () => estate.get(WIDGET).properties.list;

  it("has a guard that names the fields which could be its key", async () => {
    await byHand([
      { action: "Allow", cidr: "a" },
      { action: "Allow", cidr: "b" },
    ]);
    const { guards } = await plan(widget([{ action: "Allow", cidr: "c" }]));
    expect(guards[0].reason).toContain('merge(list, { key: "cidr" })');
    await byHand(["a"]);
    expect((await plan(widget(["b"]))).guards[0].reason).toContain("merge(list, { set: true })");
  });

  it("is a set with set: true", async () => {
    const set = (...members) => widget(merge(members, { set: true }));
    await deploy(set("a", "b"));
    await byHand(["theirs", "b", "a", "old"]);
    expect(await deploy(set("a", "b"))).toEqual([]);
    await deploy(set("a", "c", absent("old")), { force: true });
    expect(live()).toEqual(["theirs", "a", "c"]);
    await deploy(widget(undefined));
    expect(live()).toEqual(["theirs"]);
    await expect(plan(set({ a: 1 }))).rejects.toThrow("declared as a set, and holds an object");
    expect(() => merge([], { set: true, key: "a" })).toThrow("cannot go with a `key`");
  });

  it.each([
    [{ set: true }, (n) => `entry${n}`],
    [{ key: "port" }, (port) => ({ port, open: true })],
  ])("keeps its claims when the program gives it %o", async (options, entry) => {
    await deploy(widget([1, 2].map(entry)));
    await byHand([1, 2, 3].map(entry));
    await deploy(widget(merge([1, 4].map(entry), options)));
    expect(live()).toEqual([1, 3, 4].map(entry));
    await deploy(widget(undefined));
    expect(live()).toEqual([3].map(entry));
  });
});

describe("a list with a recorded key", () => {
  const ALERT = "Insights/metricAlerts/cpu";
  const alert = (actions) => declare(ALERT, { location, properties: { actions } });

  it("is one value where its entries do not fit the key, and shows no key that is a secret", async () => {
    await deploy(alert([{ actionGroupId: "a" }, { actionGroupId: "a" }]));
    await deploy(alert([{ webHookProperties: { a: "1" } }]));
    for (const actions of [
      [{ actionGroupId: secret("hidden-1") }],
      secret([{ actionGroupId: "hidden-1" }]),
    ]) {
      expect(JSON.stringify(await plan(alert(actions)))).not.toContain("hidden-1");
    }
  });

  it("is exact under replace(), after a guard", async () => {
    await estate.byHand("PUT", ALERT, { location, properties: { actions: [{ actionGroupId: "theirs" }] } });
    expect((await plan(alert(replace([{ actionGroupId: "mine" }])))).guards).toMatchObject([
      { live: { actionGroupId: "theirs" } },
    ]);
  });
});

it.each([".5Gi", "0.50Gi", "512Mi"])("the quantity %s equals 0.5Gi", async (memory) => {
  for (const [path, properties] of [
    ["Test/widgets/w", (memory) => ({ memory })],
    ["AppPlatform/Spring/apps", (memory) => ({ resourceRequests: { memory } })],
  ] as const) {
    await estate.byHand("PUT", path, { location, properties: properties("0.5Gi") });
    expect((await plan(extend(path, { properties: properties(memory) }))).resources).toMatchObject([
      { action: "none", warnings: [] },
    ]);
  }
});
