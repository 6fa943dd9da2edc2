import { formatPath, memoryLedger } from "graft-iac";
import { uniqueString } from "graft-iac/azure";
import { expect, it } from "vitest";
import { useImports } from "../import/testing/programs.js";
import { useExamples } from "./testing/examples.js";

const FILE = "landing-zone/infra.ts";
const GROUPS = ["rg-management", "rg-hub", "rg-orders"];

const { estate, id, stacksOf, run, deploy } = useExamples();
const imported = useImports();
const inGroup = (group, path) => id(`rg-${group}/providers/Microsoft.${path}`);
const named = (prefix) => `${prefix}-orders-${uniqueString(id("rg-orders"))}`;
const server = () => inGroup("orders", `DBforPostgreSQL/flexibleServers/${named("psql")}`);

/** What each stack's plan would change, ask or warn of. */
async function remarks(options = estate.options) {
  const plans = [];
  for (const stack of await stacksOf(FILE)) plans.push(await stack.plan(options));
  return plans.flatMap(({ resources, guards }) => [
    ...resources.flatMap((each) => each.changes.map(({ path }) => `${each.id} ${formatPath(path)}`)),
    ...guards,
    ...resources.flatMap(({ warnings }) => warnings),
  ]);
}

/** Each list that the program shares with people: its resource, the list in `properties`, and what a person adds. */
const sharedLists = () => [
  [inGroup("hub", "Network/ipGroups/ipg-internal"), (own) => own.ipAddresses, "192.168.0.0/24"],
  [
    inGroup("hub", "Network/virtualNetworks/vnet-hub"),
    (own) => own.subnets,
    { name: "GatewaySubnet", properties: { addressPrefix: "10.0.1.0/27" } },
  ],
  [
    inGroup("hub", "Network/firewallPolicies/afwp-hub/ruleCollectionGroups/platform"),
    (own) => own.ruleCollections,
    {
      name: "urgent",
      ruleCollectionType: "FirewallPolicyFilterRuleCollection",
      priority: 200,
      action: { type: "Deny" },
    },
  ],
  [
    inGroup("hub", "Network/firewallPolicies/afwp-hub/ruleCollectionGroups/orders"),
    (own) => own.ruleCollections[0].rules[0].targetFqdns,
    "shipping.example.com",
  ],
  [
    inGroup("hub", "Network/firewallPolicies/afwp-hub/ruleCollectionGroups/platform"),
    (own) => own.ruleCollections[0].rules,
    { name: "time", ruleType: "ApplicationRule", targetFqdns: ["time.example.com"] },
  ],
  [
    inGroup("management", "Insights/actionGroups/ag-on-call"),
    (own) => own.emailReceivers,
    { name: "night", emailAddress: "night@example.com" },
  ],
  [
    inGroup("orders", "Insights/metricAlerts/dead-letters"),
    (own) => own.actions,
    { actionGroupId: inGroup("other", "Insights/actionGroups/ag-warehouse") },
  ],
  [
    inGroup("orders", "Network/routeTables/rt-orders"),
    (own) => own.routes,
    { name: "office", properties: { addressPrefix: "192.168.0.0/24", nextHopType: "None" } },
  ],
  [
    inGroup("orders", `ServiceBus/namespaces/${named("sb")}/networkRuleSets/default`),
    (own) => own.ipRules,
    { ipMask: "198.51.100.7" },
  ],
  [
    `${server()}/providers/Microsoft.Insights/diagnosticSettings/to-workspace`,
    (own) => own.logs,
    { category: "PostgreSQLFlexQueryStoreRuntime", enabled: true },
  ],
  [
    inGroup("orders", "Network/privateEndpoints/pep-orders-openai/privateDnsZoneGroups/default"),
    (own) => own.privateDnsZoneConfigs,
    {
      name: "more",
      properties: { privateDnsZoneId: inGroup("other", "Network/privateDnsZones/example.com") },
    },
  ],
];

/** Matches a value, with whatever Azure has added to it at any depth. */
function holding(value) {
  if (typeof value !== "object" || Array.isArray(value)) return value;
  return expect.objectContaining(
    Object.fromEntries(Object.entries(value).map(([key, item]) => [key, holding(item)])),
  );
}

/** Reads a resource, changes it and writes it back, as the portal does. */
async function editByHand(resourceId, change) {
  const body = estate.azure.get(resourceId);
  change(body.properties);
  await estate.azure.request("PUT", resourceId, body);
}

it("deploys in one run with no guard, ties its stacks together, and then plans nothing", async () => {
  await deploy(FILE);
  const { routes } = estate.azure.get(inGroup("orders", "Network/routeTables/rt-orders")).properties;
  expect(routes[0].properties.nextHopIpAddress).toBe("10.0.0.4");
  const zone = inGroup("hub", "Network/privateDnsZones/privatelink.postgres.database.azure.com");
  expect(estate.azure.get(`${zone}/A/${named("psql")}`).properties.aRecords[0].ipv4Address).toMatch(
    /^10\.1\.2\./,
  );
  const parameter = estate.azure.get(`${server()}/configurations/log_min_duration_statement`);
  expect(parameter.properties).toMatchObject({ value: "500", source: "user-override" });

  const orders = (await stacksOf(FILE)).at(-1);
  expect((await orders.plan(estate.options)).outputs).toEqual({
    database: `${named("psql")}.postgres.database.azure.com`,
    model: `https://${named("oai")}.openai.azure.com/`,
    bus: `https://${named("sb")}.servicebus.windows.net:443/`,
  });
  expect(await remarks()).toEqual([]);
  expect(await run("up", [FILE], { ...estate.options, ledger: memoryLedger() })).toEqual([]);
});

it("keeps a hand edit in each shared list, also when it must write that list", async () => {
  await deploy(FILE);
  for (const [resourceId, listOf, added] of sharedLists()) {
    await editByHand(resourceId, (own) => listOf(own).push(added));
  }
  expect(await remarks()).toEqual([]);

  // With its own first entry gone from each list, the program has to write every one of them. A subnet in use stays.
  const lists = sharedLists().filter(([resourceId]) => !resourceId.endsWith("/vnet-hub"));
  for (const [resourceId, listOf] of lists.filter(([, , added]) => added.name !== "urgent")) {
    await editByHand(resourceId, (own) => listOf(own).shift());
  }
  // A log category that is removed reads as switched off, and switching it on again needs consent.
  const force = [`${server()}/providers/Microsoft.Insights/diagnosticSettings/to-workspace`];
  const writes = await run("up", [FILE], { ...estate.options, force });
  for (const [resourceId] of lists) expect(writes.join().toLowerCase()).toContain(resourceId.toLowerCase());
  for (const [resourceId, listOf, added] of sharedLists()) {
    expect(listOf(estate.azure.get(resourceId).properties), resourceId).toContainEqual(holding(added));
  }
  expect(await remarks()).toEqual([]);
});

it("imports, with its extensions and settings, to a typed program that plans no change", async () => {
  await deploy(FILE);
  const { text, changes, resources } = await imported(GROUPS.map(id), estate.options, "landing-zone");
  expect(changes, text).toEqual([]);
  expect(text).not.toMatch(/GenericResource|Not imported|left undeclared|\/subscriptions\//);
  const declared = [];
  for (const stack of await stacksOf(FILE)) declared.push(...(await stack.plan(estate.options)).resources);
  const idsOf = (planned) => [...new Set(planned.map((each) => each.id.toLowerCase()))].sort();
  expect(idsOf(resources)).toEqual(idsOf(declared));
});

it("is destroyed with no guard, locks and all", async () => {
  await deploy(FILE);
  for (const stack of (await stacksOf(FILE)).toReversed()) await stack.destroy(estate.options);
  expect(GROUPS.filter((group) => estate.azure.get(id(group)))).toEqual([]);
});
