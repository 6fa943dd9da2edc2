import { absent, replace, type Stack, upsert } from "graft-iac";
import { Secret, Vault, type VaultArgs } from "graft-iac/azure/keyvault";
import { StorageAccount, type StorageAccountArgs } from "graft-iac/azure/storage";
import { describe, expect, it } from "vitest";
import { ACCOUNT, guid, policy, VAULT, valuesOf } from "../harness/bodies.js";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const resourceGroup = "rg";

describe("storage accounts", () => {
  const FILES = "Storage/storageAccounts/files";
  const PATCH = ["PATCH storageAccounts/files"];
  const account =
    (args: Partial<StorageAccountArgs> = {}) =>
    (stack: Stack) =>
      new StorageAccount(stack, "files", { resourceGroup, ...ACCOUNT, ...args });
  const rules = () => estate.get(FILES).properties.networkAcls;

  it("merge network rules of all three kinds, and send the whole block", async () => {
    await estate.up(account({ networkRuleSet: { defaultAction: "Deny", bypass: "Metrics,Logging" } }));
    const subnet = (name: string) => estate.id(`Network/virtualNetworks/hub/subnets/${name}`);
    const scanner = (name: string) => ({
      tenantId: guid(0),
      resourceId: estate.id(`Example/things/${name}`),
    });
    const theirs = {
      ipRules: [{ value: "192.0.2.1" }],
      virtualNetworkRules: [{ id: subnet("theirs") }],
      resourceAccessRules: [scanner("theirs")],
    };
    await estate.byHand("PATCH", FILES, { properties: { networkAcls: { ...rules(), ...theirs } } });
    const before = rules();

    const networkRuleSet = {
      defaultAction: "Deny",
      bypass: "Logging, Metrics",
      ipRules: [{ iPAddressOrRange: "198.51.100.0/24" }],
      virtualNetworkRules: [{ virtualNetworkResourceId: subnet("mine") }],
      resourceAccessRules: [scanner("mine")],
    } as const;
    expect(await estate.up(account({ networkRuleSet }))).toEqual(PATCH);
    expect(rules()).toMatchObject({
      defaultAction: "Deny",
      ipRules: [{ value: "192.0.2.1" }, { value: "198.51.100.0/24" }],
      virtualNetworkRules: [{ id: subnet("theirs") }, { id: subnet("mine") }],
      resourceAccessRules: [scanner("theirs"), scanner("mine")],
    });
    await estate.up(account({ networkRuleSet: { defaultAction: "Deny", bypass: "Logging, Metrics" } }));
    expect(rules()).toEqual(before);
  });

  it("send the default for a setting that leaves the program", async () => {
    await estate.up(account({ allowSharedKeyAccess: false }));
    await estate.up(account());
    expect(estate.get(FILES).properties.allowSharedKeyAccess).toBe(true);
  });

  it("refuse a /32 rule and a change of namespace before any write", async () => {
    await estate.up(account({ isHnsEnabled: true }));
    const networkRuleSet = { ipRules: [{ iPAddressOrRange: "192.0.2.1/32" }] };
    await expect(estate.up(account({ isHnsEnabled: true, networkRuleSet }))).rejects.toThrow(
      "narrower than /30",
    );
    await expect(estate.up(account({ isHnsEnabled: false }))).rejects.toMatchObject({ code: "Immutable" });
    expect(estate.azure.writes()).toEqual([]);
  });

  it("are not deleted with somebody else's container in them", async () => {
    await estate.up(account());
    await estate.byHand("PUT", `${FILES}/blobServices/default`, { properties: {} });
    await estate.byHand("PUT", `${FILES}/blobServices/default/containers/theirs`, { properties: {} });
    await expect(estate.destroy()).rejects.toMatchObject({ code: "Guard" });
  });

  it("are deleted though their kind has no file service", async () => {
    await estate.up(account());
    const match = { path: /fileServices/ };
    estate.azure.inject({ kind: "status", status: 400, code: "FeatureNotSupportedForAccount", match });
    expect(await estate.destroy()).toEqual(["DELETE storageAccounts/files"]);
  });
});

describe("key vaults", () => {
  const KEYS = "KeyVault/vaults/keys";
  const [ADD, REMOVE] = ["PUT accessPolicies/add", "PUT accessPolicies/remove"];
  type Properties = Partial<NonNullable<VaultArgs["properties"]>>;
  const vault =
    (properties: Properties = {}) =>
    (stack: Stack) =>
      new Vault(stack, "keys", { resourceGroup, properties: { ...VAULT, ...properties } });
  const grant = (...accessPolicies: object[]) =>
    estate.byHand("PUT", `${KEYS}/accessPolicies/add`, { properties: { accessPolicies } });
  const live = () => estate.get(KEYS).properties;

  it("change single permissions, and keep those that others gave the same principal", async () => {
    await estate.up(vault({ accessPolicies: [policy(1, "get", "set")] }));
    await grant(policy(1, "purge"), policy(2, "get"));
    expect(await estate.up(vault({ accessPolicies: [policy(1, "Get", "list")] }))).toEqual([ADD, REMOVE]);
    expect(live().accessPolicies).toEqual([policy(1, "get", "purge", "list"), policy(2, "get")]);
    await expect(estate.up(vault({ accessPolicies: upsert([policy(1, "get")]) }))).rejects.toMatchObject({
      code: "Guard",
    });
    const accessPolicies = [policy(1, "get", "list"), absent({ objectId: guid(2) })];
    await estate.up(vault({ accessPolicies }), { force: true });
    expect(live().accessPolicies).toEqual([policy(1, "get", "purge", "list")]);
  });

  it("keep a policy that is granted between the read and the write", async () => {
    await estate.up(vault());
    const match = { method: "PUT", times: 1 };
    estate.azure.inject({ kind: "hook", when: "before", match, run: () => grant(policy(2, "get")) });
    await estate.up(vault({ accessPolicies: [policy(1, "get")] }));
    expect(live().accessPolicies).toEqual([policy(2, "get"), policy(1, "get")]);
  });

  it("tell a principal's policies apart by application, and send 16 a call", async () => {
    await estate.up(vault());
    const many = Array.from({ length: 17 }, (_, n) => ({
      ...policy(1, "get"),
      applicationId: guid(n + 100),
    }));
    expect(await estate.up(vault({ accessPolicies: many }))).toEqual([ADD, ADD]);
    expect(live().accessPolicies).toEqual(many);
    expect(await estate.up(vault({ accessPolicies: replace([]) }))).toEqual([REMOVE, REMOVE]);
    expect(live().accessPolicies).toEqual([]);
  });

  it("merge network rules, which a read leaves out while they are open", async () => {
    const open = { defaultAction: "Allow", bypass: "AzureServices" };
    await estate.up(vault({ networkAcls: open }));
    const closed = (...values: string[]) =>
      vault({ networkAcls: { defaultAction: "Deny", ipRules: values.map((value) => ({ value })) } });
    expect(await estate.up(closed("192.0.2.1"))).toEqual(["PATCH vaults/keys"]);
    const ipRules = [{ value: "192.0.2.1/32" }, { value: "198.51.100.0/24" }];
    await estate.byHand("PATCH", KEYS, { properties: { networkAcls: { ...live().networkAcls, ipRules } } });
    expect(await estate.up(closed("192.0.2.1"))).toEqual([]);
    await estate.up(vault());
    expect(valuesOf(live().networkAcls.ipRules)).toEqual(["198.51.100.0/24"]);
    expect(live().networkAcls.defaultAction).toBe("Deny");
  });

  const withSecret = (value: string) => (stack: Stack) =>
    new Secret(stack, "token", { parent: vault()(stack), properties: { value } });

  it("keep a secret's value out of plans, and say that the secret stays when it leaves the program", async () => {
    await estate.up(withSecret("first-value"));
    const plan = await estate.stack(withSecret("second-value")).plan(estate.options);
    expect(JSON.stringify(plan)).not.toContain("-value");
    expect(await estate.up(withSecret("second-value"))).toEqual(["PUT secrets/token"]);
    const { resources } = await estate.stack(vault()).plan(estate.options);
    expect(resources[1]).toMatchObject({ action: "release", warnings: [expect.stringContaining("stays")] });
    expect(await estate.up(vault())).toEqual([]);
  });

  it("are deleted with their stack's secrets, and not with somebody else's", async () => {
    await estate.up(withSecret("value"));
    expect(await estate.destroy()).toEqual(["DELETE vaults/keys"]);
    await estate.up(vault({ createMode: "recover" }));
    await estate.byHand("PUT", `${KEYS}/secrets/theirs`, { properties: { value: "value" } });
    await expect(estate.destroy()).rejects.toMatchObject({ code: "Guard" });
  });

  it("use createMode at creation only", async () => {
    await estate.up(vault({ accessPolicies: [policy(1, "get")] }));
    await estate.destroy();
    await estate.up(vault({ createMode: "recover" }));
    expect(live().accessPolicies).toEqual([policy(1, "get")]);
    expect(await estate.up(vault({ createMode: "default" }), { name: "other" })).toEqual([]);
  });
});
