import { describe, expect, test } from "vitest";
import { location, names, setUp } from "../testing/harness.js";

describe("PostgreSQL", () => {
  test("a server is born with its parameters and stock databases, and never shows its password", async () => {
    const { emulator, id, put } = await setUp();
    const server = id("DBforPostgreSQL/flexibleServers/Orders");
    const { properties } = await put(server, {
      administratorLogin: "admin",
      administratorLoginPassword: "x",
    });
    expect(properties.fullyQualifiedDomainName).toBe("orders.postgres.database.azure.com");
    expect(properties).not.toHaveProperty("administratorLoginPassword");
    expect(names((await emulator.request("GET", `${server}/databases`)).value)).toContain("azure_sys");
  });

  test("a parameter cannot be deleted, and the source system-default resets it", async () => {
    const { id, put, outcome } = await setUp();
    const server = id("DBforPostgreSQL/flexibleServers/orders");
    const parameter = `${server}/configurations/work_mem`;
    await put(server);
    expect((await put(parameter, { value: "8192", source: "user-override" })).properties.value).toBe("8192");
    expect(await outcome("DELETE", parameter)).toBe("405 MethodNotAllowed");
    expect((await put(parameter, { value: "1", source: "system-default" })).properties.value).toBe("4096");
  });
});

test("a SQL database shows its objective as an edition, and refuses the capacity of another", async () => {
  const { emulator, id, put, outcome } = await setUp();
  const database = id("Sql/servers/shop/databases/orders");
  await put(id("Sql/servers/shop"));
  const { sku } = await put(database, {}, { sku: { name: "S2" } });
  expect(sku).toEqual({ name: "Standard", tier: "Standard", capacity: 50 });
  expect(await outcome("PUT", database, { location, sku: { ...sku, name: "S3" } })).toBe("400 InvalidSku");
  await emulator.request("PATCH", database, { sku: { name: "GP_S_Gen5_4" } });
  expect(emulator.get(database).sku).toEqual({
    name: "GP_S_Gen5",
    tier: "GeneralPurpose",
    family: "Gen5",
    capacity: 4,
  });
});

test("Redis masks the key of its storage connection, and refuses the mask", async () => {
  const { id, put, patch, outcome } = await setUp();
  const cache = id("Cache/redis/sessions");
  const connection = "rdb-storage-connection-string";
  const created = await put(cache, { redisConfiguration: { [connection]: "AccountName=a;AccountKey=abc" } });
  const { redisConfiguration } = created.properties;
  expect(redisConfiguration[connection]).toBe("AccountName=a;AccountKey=[key hidden]");
  expect(await outcome("PATCH", cache, { properties: { redisConfiguration } })).toBe(
    "400 InvalidRequestBody",
  );
  const changed = await patch(cache, { redisConfiguration: { "maxmemory-policy": "noeviction" } });
  expect(changed.properties.redisConfiguration).toHaveProperty(connection);
});

test("Cosmos DB respells its regions, and turns options into a child", async () => {
  const { emulator, id, put } = await setUp();
  const account = id("DocumentDB/databaseAccounts/shop");
  const { properties } = await put(account, { locations: [{ locationName: "westeurope" }] });
  expect(properties.locations).toMatchObject([{ id: "shop-westeurope", locationName: "West Europe" }]);
  const database = await put(`${account}/sqlDatabases/a`, {
    resource: { id: "a" },
    options: { throughput: 400 },
  });
  expect(database.properties).not.toHaveProperty("options");
  expect(emulator.get(`${database.id}/throughputSettings/default`).properties.resource.throughput).toBe(400);
});

test("Service Bus counts in days, and shares one network switch with its rule set", async () => {
  const { emulator, id, put, outcome } = await setUp();
  const bus = id("ServiceBus/namespaces/shop");
  await put(bus);
  const topic = await put(`${bus}/topics/orders`, { defaultMessageTimeToLive: "P1Y2M3DT3H" });
  expect(topic.properties.defaultMessageTimeToLive).toBe("P428DT3H");
  expect(await outcome("GET", `${topic.id}/subscriptions/none`)).toBe("404 SubscriptionNotFound");
  await put(`${bus}/networkRuleSets/default`, { publicNetworkAccess: "Disabled" });
  expect(emulator.get(bus).properties.publicNetworkAccess).toBe("Disabled");
  const keys = await emulator.request("POST", `${bus}/authorizationRules/RootManageSharedAccessKey/listKeys`);
  expect(keys.primaryConnectionString).toMatch(/^Endpoint=sb:\/\/shop\..*SharedAccessKey=.{20}/);
});

test("an OpenAI account's endpoint follows its subdomain", async () => {
  const { id, put } = await setUp();
  const account = await put(
    id("CognitiveServices/accounts/a"),
    { customSubDomainName: "Chat" },
    { kind: "OpenAI" },
  );
  expect(account.properties.endpoint).toBe("https://chat.openai.azure.com/");
});

test("a diagnostic setting answers with every category of its resource", async () => {
  const { emulator, id, put, outcome, group } = await setUp();
  const vault = id("KeyVault/vaults/secrets");
  const settings = "providers/Microsoft.Insights/diagnosticSettings";
  await put(vault, { accessPolicies: [] });
  await put(`${vault}/${settings}/audit`, { logs: [{ category: "AuditEvent", enabled: true }] });
  const retentionPolicy = { enabled: false, days: 0 };
  expect(emulator.get(`${vault}/${settings}/audit`).properties).toMatchObject({
    logs: [
      { category: "AuditEvent", enabled: true, retentionPolicy },
      { category: "AzurePolicyEvaluationDetails", enabled: false, retentionPolicy },
    ],
    metrics: [{ category: "AllMetrics", enabled: false }],
  });
  expect(await outcome("GET", `${group}/${settings}`)).toBe("400 ResourceTypeNotSupported");
});

test("a scale set refuses an update that repeats another tenant's image, and takes a PATCH without it", async () => {
  const { id, put, outcome } = await setUp();
  const set = id("Compute/virtualMachineScaleSets/nodes");
  const image = "/subscriptions/1/resourceGroups/images/providers/Microsoft.Compute/galleries/g/images/i";
  const created = await put(set, {
    virtualMachineProfile: { storageProfile: { imageReference: { id: image } } },
  });
  expect(await outcome("PUT", set, created)).toBe("403 LinkedAuthorizationFailed");
  expect(await outcome("PATCH", set, { identity: { type: "SystemAssigned" } })).toBe("200");
});

test("a cluster has an issuer URL, and takes one source of outbound addresses", async () => {
  const { id, put, outcome } = await setUp();
  const cluster = id("ContainerService/managedClusters/aks");
  const created = await put(cluster, {
    agentPoolProfiles: [{ name: "a" }],
    oidcIssuerProfile: { enabled: true },
  });
  expect(created.properties.oidcIssuerProfile.issuerURL).toMatch(/^https:\/\/westeurope\.oic\./);
  created.properties.networkProfile.loadBalancerProfile.outboundIPs = { publicIPs: [] };
  expect(await outcome("PUT", cluster, created)).toBe("400 InvalidLoadBalancerProfile");
});

describe("in a virtual network", () => {
  async function withSubnet(name) {
    const cloud = await setUp();
    const vnet = cloud.id("Network/virtualNetworks/hub");
    await cloud.put(vnet, { subnets: [{ name, properties: { addressPrefix: "10.1.2.0/24" } }] });
    return { ...cloud, subnet: { id: `${vnet}/subnets/${name}` } };
  }

  test("a firewall keeps the first free address of its subnet", async () => {
    const { id, put, subnet } = await withSubnet("AzureFirewallSubnet");
    const firewall = id("Network/azureFirewalls/fw");
    const created = await put(firewall, { ipConfigurations: [{ name: "ip", properties: { subnet } }] });
    const again = await put(firewall, created.properties);
    expect(again.properties.ipConfigurations[0].properties.privateIPAddress).toBe("10.1.2.4");
  });

  test("a private endpoint brings an interface, a connection and a record, and takes them away", async () => {
    const { emulator, id, put, subnet } = await withSubnet("endpoints");
    const [server, endpoint] = [id("Sql/servers/shop"), id("Network/privateEndpoints/sql")];
    const zone = id("Network/privateDnsZones/privatelink.database.windows.net");
    await put(server);
    await put(zone);
    const connection = { name: "sql", properties: { privateLinkServiceId: server, groupIds: ["sqlServer"] } };
    const created = await put(endpoint, { subnet, privateLinkServiceConnections: [connection] });
    await put(`${endpoint}/privateDnsZoneGroups/default`, {
      privateDnsZoneConfigs: [{ name: "sql", properties: { privateDnsZoneId: zone } }],
    });
    const made = () => [
      emulator.get(created.properties.networkInterfaces[0].id)?.managedBy,
      emulator.get(server).properties.privateEndpointConnections[0]?.properties.privateEndpoint.id,
      emulator.get(`${zone}/A/shop`)?.properties.aRecords[0].ipv4Address,
    ];
    expect(made()).toEqual([endpoint, endpoint, "10.1.2.4"]);
    await emulator.request("DELETE", endpoint);
    expect(made()).toEqual([undefined, undefined, undefined]);
  });
});

test("a firewall policy refuses two collections, or two groups, of one priority", async () => {
  const { id, put, outcome } = await setUp();
  const groups = `${id("Network/firewallPolicies/hub")}/ruleCollectionGroups`;
  await put(id("Network/firewallPolicies/hub"));
  await put(`${groups}/a`, { priority: 100 });
  const ruleCollections = ["x", "y"].map((name) => ({ name, priority: 100 }));
  for (const properties of [{ priority: 100 }, { priority: 200, ruleCollections }]) {
    expect(await outcome("PUT", `${groups}/b`, { properties })).toMatch(/^400 .*PrioritiesMustBeUnique$/);
  }
});
