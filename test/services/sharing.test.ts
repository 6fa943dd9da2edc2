import type { Stack } from "graft-iac";
import { AgentPool, ManagedCluster } from "graft-iac/azure/containerservice";
import { Vault } from "graft-iac/azure/keyvault";
import { StorageAccount } from "graft-iac/azure/storage";
import { Site } from "graft-iac/azure/web";
import { beforeEach, expect, it } from "vitest";
import { ACCOUNT, listed, policy, SYSTEM_POOL, VAULT, valuesOf } from "../harness/bodies.js";
import { namesOf, useEstate } from "../harness/estate.js";

const estate = useEstate();
const resourceGroup = "rg";
const [FILES, KEYS, AKS, SHOP] = [
  "Storage/storageAccounts/files",
  "KeyVault/vaults/keys",
  "ContainerService/managedClusters/aks",
  "Web/sites/shop",
];

/** Number 0 is what was there before any stack. */
beforeEach(async () => {
  const put = (path: string, properties: object, more = {}) =>
    estate.byHand("PUT", path, { location: "westeurope", properties, ...more });
  await put(FILES, { networkAcls: { defaultAction: "Deny", ipRules: [{ value: "192.0.2.0" }] } }, ACCOUNT);
  await put(KEYS, { ...VAULT, accessPolicies: [policy(0, "get")] });
  await put(AKS, { agentPoolProfiles: [{ ...SYSTEM_POOL, name: "pool0" }] });
  await put(SHOP, { siteConfig: { appSettings: [{ name: "TEAM0", value: "on" }] } });
});

const team = (number: number) => (stack: Stack) => {
  const ipRules = [{ iPAddressOrRange: `192.0.2.${number}` }];
  StorageAccount.existing(stack, "files", { resourceGroup, networkRuleSet: { ipRules } });
  Vault.existing(stack, "keys", { resourceGroup, properties: { accessPolicies: [policy(number, "get")] } });
  new AgentPool(stack, `pool${number}`, {
    parent: ManagedCluster.id(stack, "aks", { resourceGroup }),
    count: 1,
  });
  const appSettings = [{ name: `TEAM${number}`, value: "on" }];
  Site.existing(stack, "shop", { resourceGroup, siteConfig: { appSettings } });
};

async function expectTeams(...numbers: number[]) {
  const { networkAcls } = estate.get(FILES).properties;
  expect(networkAcls.defaultAction).toBe("Deny");
  expect(valuesOf(networkAcls.ipRules)).toEqual(numbers.map((n) => `192.0.2.${n}`));
  expect(new Set(estate.get(KEYS).properties.accessPolicies)).toEqual(
    new Set(numbers.map((n) => policy(n, "get"))),
  );
  expect(namesOf(estate.get(AKS).properties.agentPoolProfiles)).toEqual(numbers.map((n) => `pool${n}`));
  expect(await listed(estate, SHOP)).toEqual(Object.fromEntries(numbers.map((n) => [`TEAM${n}`, "on"])));
}

it("two stacks share an account's rules, a vault's policies, a cluster's pools and a site's settings, and each withdraws only its own", async () => {
  await estate.up(team(1), { name: "one" });
  await estate.up(team(2), { name: "two" });
  expect(await estate.up(team(1), { name: "one" })).toEqual([]);
  await expectTeams(0, 1, 2);
  await estate.destroy({ name: "one" });
  await expectTeams(0, 2);
  expect(await estate.up(team(2), { name: "two" })).toEqual([]);
  await estate.destroy({ name: "two" });
  await expectTeams(0);
});

it("stacks that deploy to them at the same moment lose nothing", async () => {
  await Promise.all([1, 2, 3].map((n) => estate.stack(team(n), `team${n}`).up(estate.options)));
  await expectTeams(0, 1, 2, 3);
  await Promise.all([1, 3].map((n) => estate.stack(team(n), `team${n}`).destroy(estate.options)));
  await expectTeams(0, 2);
});

it("what two stacks both declare stays until the second leaves", async () => {
  await estate.up(team(1), { name: "one" });
  expect(await estate.up(team(1), { name: "two" })).toEqual([]);
  expect(await estate.destroy({ name: "one" })).toEqual([]);
  await estate.destroy({ name: "two" });
  await expectTeams(0);
});
