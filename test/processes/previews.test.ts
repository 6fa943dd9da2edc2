import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Estate } from "graft-iac";
import { expect, it } from "vitest";
import { newProject, type Project } from "../cli/testing/project.js";
import { examplePath, loadExample } from "../examples/testing/load.js";

const location = "westeurope";
const network = (project: Project, path: string) =>
  `${project.groupId("rg-shared")}/providers/Microsoft.Network/${path}`;
const [HUB, NSG, ZONE, GATEWAY] = [
  "virtualNetworks/vnet-hub",
  "networkSecurityGroups/nsg-previews",
  "dnsZones/example.com",
  "applicationGateways/agw-shared",
];

async function seed(project: Project) {
  const put = (path, body) => project.azure.request("PUT", network(project, path), body);
  await project.azure.request("PUT", project.groupId("rg-shared"), { location });
  const subnets = [{ name: "theirs", properties: { addressPrefix: "10.0.3.0/24" } }];
  await put(HUB, { location, properties: { addressSpace: { addressPrefixes: ["10.0.0.0/16"] }, subnets } });
  const anywhere = {
    sourceAddressPrefix: "*",
    sourcePortRange: "*",
    destinationAddressPrefix: "*",
    destinationPortRange: "22",
  };
  const rule = { ...anywhere, priority: 2003, direction: "Inbound", access: "Deny", protocol: "Tcp" };
  await put(NSG, { location, properties: { securityRules: [{ name: "theirs", properties: rule }] } });
  await put(ZONE, { location: "global" });
  await put(`${ZONE}/A/pr-taken`, { properties: { TTL: 300, ARecords: [{ ipv4Address: "198.51.100.1" }] } });
  await put(GATEWAY, {
    location,
    properties: {
      sku: { name: "Standard_v2", tier: "Standard_v2", capacity: 1 },
      frontendIPConfigurations: [{ name: "public", properties: {} }],
      frontendPorts: [{ name: "http", properties: { port: 80 } }],
      httpListeners: [{ name: "main", properties: { protocol: "Http", hostName: "www.example.com" } }],
      backendAddressPools: [{ name: "main", properties: {} }],
      backendHttpSettingsCollection: [{ name: "http", properties: { port: 80, protocol: "Http" } }],
    },
  });
}

/** The shared resources, less their etags and the lists that are empty. */
async function state(project: Project) {
  const records = (await project.azure.request("GET", network(project, `${ZONE}/A`))).value;
  const all = [
    ...[HUB, NSG, GATEWAY].map((path) => project.azure.get(network(project, path)).properties),
    records,
  ];
  return JSON.parse(
    JSON.stringify(all, (name, value) => (name === "etag" || value?.length === 0 ? undefined : value)),
  );
}

it("20 previews at once each take their own range, priorities, name and listener, and a sweep leaves what was there", async () => {
  const project = await newProject(readFileSync(examplePath("previews/infra.ts"), "utf8"));
  const { azure } = project;
  const options = {
    endpoint: azure.endpoint,
    credential: azure.credential,
    ledger: `${project.folder}/.graft`,
  };
  const preview = (PR: string) =>
    loadExample("previews/infra.ts", { AZURE_SUBSCRIPTION_ID: azure.subscriptionId, PR, EXPIRES: "1s" });
  await seed(project);
  const before = await state(project);

  const numbers = Array.from({ length: 20 }, (_, number) => `${number}`);
  const runs = numbers.map((PR) => {
    project.env.PR = PR;
    return project.graft("up", "--yes");
  });
  expect((await Promise.all(runs)).filter(({ code }) => code !== 0)).toEqual([]);

  const [{ subnets }, { securityRules }, gateway, records] = await state(project);
  const distinct = (entries, name) => new Set(entries.map(({ properties }) => properties[name])).size;
  expect([distinct(subnets, "addressPrefix"), distinct(securityRules, "priority"), records.length]).toEqual([
    21, 21, 21,
  ]);
  expect([
    distinct(gateway.requestRoutingRules, "priority"),
    distinct(gateway.httpListeners, "hostName"),
  ]).toEqual([20, 21]);
  const byName = (entries, name) =>
    Object.fromEntries(entries.map((each) => [each.name, each.properties[name]]));
  expect(byName(securityRules, "destinationAddressPrefix")).toEqual({
    ...byName(subnets, "addressPrefix"),
    theirs: "*",
  });

  azure.clearRequests();
  for (const PR of numbers) await (await preview(PR)).up(options);
  await expect((await preview("taken")).up(options)).rejects.toMatchObject({ code: "AlreadyExists" });
  expect(azure.writes()).toEqual([]);

  await sleep(1100);
  await project.ok("destroy", "--expired", "--yes");
  expect(await state(project)).toEqual(before);
  expect(await new Estate(options).stacks()).toEqual([]);
}, 300_000);
