import { memoryLedger } from "graft-iac";
import { describe, expect, it } from "vitest";
import { namesOf } from "../harness/estate.js";
import { useExamples } from "./testing/examples.js";

const { estate, id, stacksOf, run, deploy } = useExamples();
const get = (group, path) => estate.azure.get(id(`${group}/providers/Microsoft.${path}`));

it("shop adds its subnet to the hub, deploys once, and takes only its own away", async () => {
  const file = "shop/infra.ts";
  const subnets = () => namesOf(get("rg-network", "Network/virtualNetworks/vnet-hub").properties.subnets);
  await deploy(file);
  expect(subnets()).toEqual(["firewall", "shop"]);
  const { configuration, template } = get("rg-shop", "App/containerApps/web").properties;
  const { clientId } = get("rg-shop", "ManagedIdentity/userAssignedIdentities/id-shop").properties;
  expect(template.containers[0].env).toEqual([{ name: "AZURE_CLIENT_ID", value: clientId }]);
  // The quickstart image listens there.
  expect(configuration.ingress.targetPort).toBe(80);

  const [stack] = await stacksOf(file);
  expect((await stack.plan(estate.options)).outputs).toEqual({
    url: `https://${configuration.ingress.fqdn}`,
  });
  expect(await run("up", [file])).toEqual([]);

  await run("destroy", [file]);
  expect(subnets()).toEqual(["firewall"]);
  expect(estate.azure.get(id("rg-shop"))).toBeUndefined();
});

describe("service", () => {
  const file = "service/infra.ts";
  const REGISTRY = "rg-platform/providers/Microsoft.ContainerRegistry/registries/crplatform";
  const grants = async () =>
    (await estate.azure.request("GET", `${id(REGISTRY)}/providers/Microsoft.Authorization/roleAssignments`))
      .value;

  it("ties its resources together, and outputs the app's FQDN", async () => {
    await deploy(file);
    const creation = estate.azure.writes().find(({ path }) => path.endsWith("/cae-orders"));
    const workspace = get("rg-orders", "OperationalInsights/workspaces/log-orders");
    const keys = await estate.azure.request("POST", `${workspace.id}/sharedKeys`);
    expect(creation.body.properties.appLogsConfiguration.logAnalyticsConfiguration).toEqual({
      customerId: workspace.properties.customerId,
      sharedKey: keys.primarySharedKey,
    });
    const { principalId } = get("rg-orders", "ManagedIdentity/userAssignedIdentities/id-orders").properties;
    expect(await grants()).toMatchObject([{ properties: { principalId } }]);

    const [stack] = await stacksOf(file);
    const result = await stack.up(estate.options);
    const { fqdn } = get("rg-orders", "App/containerApps/orders").properties.configuration.ingress;
    expect(result.outputs).toEqual({ fqdn });
    expect(JSON.stringify(result)).not.toContain(keys.primarySharedKey);
  });

  it("sends no write on a second up, with its ledger or without", async () => {
    await deploy(file);
    expect(await run("up", [file])).toEqual([]);
    expect(await run("up", [file], { ...estate.options, ledger: memoryLedger() })).toEqual([]);
  });

  it("leaves the registry on destroy, less its own grant", async () => {
    await deploy(file);
    const registry = estate.azure.get(id(REGISTRY));
    // Azure has made this table, and it does not stop the destroy.
    expect(
      get("rg-orders", "OperationalInsights/workspaces/log-orders/tables/ContainerAppConsoleLogs_CL"),
    ).toBeDefined();
    await run("destroy", [file]);
    expect(estate.azure.get(id(REGISTRY))).toEqual(registry);
    expect(await grants()).toEqual([]);
    expect(estate.azure.get(id("rg-orders"))).toBeUndefined();
  });
});

describe("teams", () => {
  const files = ["teams/network.ts", "teams/shop.ts", "teams/payments.ts"];
  const prefixes = (stage) =>
    get(`rg-network-${stage}`, "Network/virtualNetworks/vnet-hub").properties.subnets.map(
      ({ name, properties }) => `${name} ${properties.addressPrefix}`,
    );
  const rules = (stage) =>
    namesOf(get(`rg-network-${stage}`, "Network/networkSecurityGroups/nsg-hub").properties.securityRules);

  it("share a hub in each stage, and each withdraws only its own", async () => {
    await deploy(...files);
    expect(await run("up", files.toReversed())).toEqual([]);
    const [shopDev] = await stacksOf("teams/shop.ts");
    await shopDev.destroy(estate.options);
    expect(prefixes("dev")).toEqual(["payments 10.10.2.0/24"]);
    expect(rules("dev")).toEqual(["allow-payments", "deny-the-rest"]);
    expect(prefixes("prod")).toEqual(["shop 10.20.1.0/24", "payments 10.20.2.0/24"]);
    expect(rules("prod")).toEqual(["allow-payments", "allow-shop", "deny-the-rest"]);
  });

  it("keep the network team from destroying a hub that they are in", async () => {
    await deploy(...files);
    await expect(
      run("destroy", ["teams/network.ts"], { ...estate.options, force: true }),
    ).rejects.toMatchObject({ code: "Refused" });
    expect(estate.azure.writes()).toEqual([]);
  });
});
