import { Stack, secret } from "graft-iac";
import { describe, expect, it } from "vitest";
import { ACCOUNT } from "../harness/bodies.js";
import { all, location, useResources } from "./testing/resources.js";

const { estate, declare, extend, plan, deploy } = useResources();
const [STORAGE, BLOBS] = [
  "Storage/storageAccounts/files",
  "Storage/storageAccounts/files/blobServices/default",
];
const [SERVER, PARAMETER] = [
  "DBforPostgreSQL/flexibleServers/pg",
  "DBforPostgreSQL/flexibleServers/pg/configurations/work_mem",
];
const account = declare(STORAGE, { location, ...ACCOUNT });
const server = declare(SERVER, { location });
const SOFT_DELETE = { properties: { deleteRetentionPolicy: { enabled: true, days: 14 } } };
const parameter = declare(PARAMETER, { properties: { value: "8192" } });

describe.each([
  [
    "blob soft delete",
    account,
    declare(BLOBS, SOFT_DELETE),
    () => estate.get(BLOBS).properties.deleteRetentionPolicy.enabled,
    true,
    false,
  ],
  [
    "blob soft delete as existing",
    account,
    extend(BLOBS, SOFT_DELETE),
    () => estate.get(BLOBS).properties.deleteRetentionPolicy.enabled,
    true,
    false,
  ],
  ["a server's parameter", server, parameter, () => estate.get(PARAMETER).properties.value, "8192", "4096"],
  [
    "a SQL server's auditing",
    declare("Sql/servers/sql", { location }),
    declare("Sql/servers/sql/auditingSettings/default", {
      properties: { state: "Enabled", storageAccountAccessKey: secret("key-1") },
    }),
    () => estate.get("Sql/servers/sql/auditingSettings/default").properties.state,
    "Enabled",
    "Disabled",
  ],
])("%s", (_, parent, child, read, declared, usual) => {
  it("is set in the run that creates the parent, as reviewed, and gets no write when that is deleted", async () => {
    await estate.up(all(parent, child), { reviewed: await plan(all(parent, child)) });
    expect(read()).toBe(declared);
    expect(await estate.destroy()).toEqual([expect.stringMatching(/^DELETE/)]);
    expect((await plan(() => {}, { destroy: true })).resources).toEqual([]);
  });

  it("is set in a later run, and goes back to its default when it leaves the program", async () => {
    await deploy(parent);
    await deploy(all(parent, child));
    expect(read()).toBe(declared);
    await deploy(parent);
    expect(read()).toBe(usual);
  });
});

it("other children that come with their parent are set in its first run too", async () => {
  const [BUS, SUBSCRIPTION] = [
    "ServiceBus/namespaces/bus",
    "ServiceBus/namespaces/bus/topics/orders/subscriptions/all",
  ];
  const FILES = `${STORAGE}/fileServices/default`;
  const sqlFilter = { sqlExpression: "region = 'eu'" };
  await deploy(
    all(
      account,
      declare(FILES, { properties: { shareDeleteRetentionPolicy: { enabled: true, days: 30 } } }),
      declare(BUS, { location, sku: { name: "Premium" } }),
      declare(`${BUS}/networkRuleSets/default`, {
        properties: { defaultAction: "Deny", ipRules: [{ ipMask: "203.0.113.1" }] },
      }),
      declare(`${BUS}/topics/orders`, {}),
      declare(SUBSCRIPTION, {}),
      declare(`${SUBSCRIPTION}/rules/$Default`, { properties: { filterType: "SqlFilter", sqlFilter } }),
    ),
  );
  expect(estate.get(FILES).properties.shareDeleteRetentionPolicy.days).toBe(30);
  expect(estate.get(`${BUS}/networkRuleSets/default`).properties.defaultAction).toBe("Deny");
  expect(estate.get(`${SUBSCRIPTION}/rules/$Default`).properties.sqlFilter).toMatchObject(sqlFilter);
  expect((await estate.destroy()).filter((write) => !write.startsWith("DELETE"))).toEqual([]);
});

it("a value that a person has set in such a child is a guard", async () => {
  await deploy(server);
  await estate.byHand("PUT", PARAMETER, { properties: { value: "1024", source: "user-override" } });
  expect((await plan(all(server, parameter))).guards).toMatchObject([{ live: "1024" }]);
});

it("a default in the child of a parent that the stack found is a guard", async () => {
  await estate.byHand("PUT", STORAGE, { location, ...ACCOUNT });
  expect((await plan(declare(BLOBS, SOFT_DELETE))).guards).toMatchObject([{ live: false }]);
});

describe("a deletion", () => {
  it("is a guard for a database made by hand, and none for those that Azure made", async () => {
    await deploy(server);
    expect((await plan(server, { destroy: true })).guards).toEqual([]);
    await estate.byHand("PUT", `${SERVER}/databases/orders`, {});
    expect((await plan(server, { destroy: true })).guards).toMatchObject([
      { live: estate.id(`${SERVER}/databases/orders`) },
    ]);
  });

  it("names the data, and the values and extensions that others put there", async () => {
    await deploy(account);
    await estate.byHand("PATCH", STORAGE, { tags: { costCentre: "42" }, properties: { accessTier: "Cool" } });
    await estate.byHand("PUT", `${STORAGE}/providers/Microsoft.Insights/diagnosticSettings/audit`, {});
    const { resources, guards } = await plan(account, { destroy: true });
    expect(guards).toEqual([]);
    expect(resources[0].warnings).toEqual([
      "It holds data (blobs, files, queues and tables), which is deleted with it.",
      "Deleting it also deletes what this stack did not set: accessTier, tags.costCentre.",
      expect.stringContaining("diagnosticSettings/audit"),
    ]);
  });

  it("of data stops a stack with protectData until it is forced", async () => {
    const protectedStack = (program) => {
      const stack = new Stack("main", { subscriptionId: estate.azure.subscriptionId, protectData: true });
      program(stack);
      return stack;
    };
    const widget = declare("Network/routeTables/w", { location });
    await protectedStack(all(server, widget)).up(estate.options);
    await expect(protectedStack(widget).up(estate.options)).rejects.toMatchObject({ code: "Guard" });
    expect(estate.get(SERVER)).toBeDefined();
    await protectedStack(widget).up({ ...estate.options, force: [estate.id(SERVER)] });
    await protectedStack(widget).destroy(estate.options);
    expect([estate.get(SERVER), estate.get("Network/routeTables/w")]).toEqual([undefined, undefined]);
    expect(
      () => new Stack("x", { subscriptionId: estate.azure.subscriptionId, protectData: "yes" as never }),
    ).toThrow("true or false");
  });
});

it("sets what the service would choose, in a child that has just come with its parent", async () => {
  const database = "Sql/servers/sql/databases/orders";
  const policy = `${database}/backupShortTermRetentionPolicies/default`;
  const body = { properties: { retentionDays: 7, diffBackupIntervalInHours: 24 } };
  await estate.up(
    all(declare("Sql/servers/sql", { location }), declare(database, { location }), declare(policy, body)),
  );
  expect(estate.get(policy).properties.diffBackupIntervalInHours).toBe(24);
});
