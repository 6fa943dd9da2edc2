import { absent, initial, replace, temporary } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { RoleAssignment } from "graft-iac/azure/authorization";
import { ResourceGroup } from "graft-iac/azure/resources";
import { BlobContainer, StorageAccount } from "graft-iac/azure/storage";
import { beforeEach, describe, expect, it } from "vitest";
import { ACCOUNT, guid } from "../harness/bodies.js";
import { namesOf, useEstate } from "../harness/estate.js";

/* Histories about storage accounts that the simulation found, each shrunk to its cause. */

const estate = useEstate();
const FILES = "Storage/storageAccounts/files";
const account = (args, options?) => (stack) =>
  new StorageAccount(stack, "files", { resourceGroup: "rg", ...ACCOUNT, ...args }, options);

describe.each([
  ["known", () => guid(1)],
  ["not known yet", (scope) => scope.creationTime.apply(() => guid(1))],
])("recreating the scope of the stack's own role assignment, whose id is %s", (_, principalOf) => {
  const program = (location) => (stack) => {
    const scope = new StorageAccount(stack, "files", { resourceGroup: "rg", location, ...ACCOUNT });
    new RoleAssignment(stack, { scope, principalId: principalOf(scope), roleDefinitionId: guid(2) });
  };
  const recreate = (more = {}) =>
    estate.up(program("northeurope"), { recreate: [estate.id(FILES)], ...more });
  const grant = async () =>
    (await estate.byHand("GET", `${FILES}/providers/Microsoft.Authorization/roleAssignments`)).value[0];
  async function addCondition() {
    const { id, properties } = await grant();
    await estate.azure.request("PUT", id, { properties: { ...properties, condition: "only logs" } });
  }

  it("makes the assignment again and asks nothing", async () => {
    await estate.up(program("westeurope"));
    expect(await recreate()).toHaveLength(3);
  });

  it("is refused once the program protects the assignment", async () => {
    await estate.up(program("westeurope"));
    const protecting = (stack) => {
      const scope = new StorageAccount(stack, "files", {
        resourceGroup: "rg",
        location: "northeurope",
        ...ACCOUNT,
      });
      const principalId = principalOf(scope);
      new RoleAssignment(stack, { scope, principalId, roleDefinitionId: guid(2) }, { protect: true });
    };
    const run = estate.up(protecting, { recreate: [estate.id(FILES)], force: true });
    await expect(run).rejects.toMatchObject({ code: "Refused" });
    expect(estate.get(FILES).location).toBe("westeurope");
  });

  it("asks before it loses a condition that a person added", async () => {
    await estate.up(program("westeurope"));
    await addCondition();
    await expect(recreate()).rejects.toMatchObject({ code: "Guard" });
    expect((await grant()).properties.condition).toBe("only logs");
  });

  it("asks about one that is added while the prompt is open", async () => {
    await estate.up(program("westeurope"));
    const confirm = () => addCondition().then(() => true);
    await expect(recreate({ confirm })).rejects.toMatchObject({ code: "Guard" });
    expect((await grant()).properties.condition).toBe("only logs");
  });
});

it("leaves the last rule of a lifecycle policy that stays for another stack", async () => {
  const POLICY = `${FILES}/managementPolicies/default`;
  const body = { properties: { policy: { rules: [{ name: "logs", type: "Lifecycle" }] } } };
  const policy = (options) => (stack) =>
    new GenericResource(stack, estate.id(POLICY), { apiVersion: "2024-01-01", body }, options);
  await estate.byHand("PUT", FILES, { location: "westeurope", ...ACCOUNT });
  await estate.up(policy({}));
  await estate.up(policy({ onlyIfNotExists: true }), { name: "other" });
  await estate.destroy();
  expect(namesOf(estate.get(POLICY).properties.policy.rules)).toEqual(["logs"]);
});

it.each([[["own"]], [["logs", "own"]]])(
  "leaves a lifecycle policy for a rule that another stack wrote once, after declaring %j",
  async (declared) => {
    const POLICY = `${FILES}/managementPolicies/default`;
    const policy = (names, options?) => (stack) => {
      const body = { properties: { policy: { rules: names.map((name) => ({ name, type: "Lifecycle" })) } } };
      new GenericResource(stack, estate.id(POLICY), { apiVersion: "2024-01-01", body }, options);
    };
    await estate.byHand("PUT", FILES, { location: "westeurope", ...ACCOUNT });
    await estate.up(policy(["logs"], { onlyIfNotExists: true }), { name: "other" });
    await estate.up(policy(declared));
    await estate.destroy({ name: "other" });
    await estate.destroy();
    expect(namesOf(estate.get(POLICY).properties.policy.rules)).toEqual(["logs"]);
  },
);

it("leaves the last rule of a lifecycle policy whose program now only declares a rule absent", async () => {
  const POLICY = `${FILES}/managementPolicies/default`;
  const policy = (rule) => (stack) =>
    new GenericResource(stack, estate.id(POLICY), {
      apiVersion: "2024-01-01",
      body: { properties: { policy: { rules: [rule] } } },
    });
  await estate.byHand("PUT", FILES, { location: "westeurope", ...ACCOUNT });
  await estate.up(policy({ name: "logs", type: "Lifecycle" }));
  await estate.up(policy(absent({ name: "old" })));
  expect(namesOf(estate.get(POLICY).properties.policy.rules)).toEqual(["logs"]);
});

describe("a container that the plan found missing, and that a person makes again while the prompt is open", () => {
  const LOGS = `${FILES}/blobServices/default/containers/logs`;
  const logs = (metadata) => (stack) => {
    const parent = StorageAccount.existing(stack, "files", { resourceGroup: "rg" });
    new BlobContainer(stack, "logs", { parent, metadata });
  };
  const confirm = async () => {
    await estate.byHand("PUT", LOGS, { properties: { metadata: { team: "a" } } });
    return true;
  };
  beforeEach(async () => {
    await estate.byHand("PUT", FILES, { location: "westeurope", ...ACCOUNT });
    await estate.up(logs({ team: "a" }));
    await estate.byHand("DELETE", LOGS);
  });

  it("holds that person's values, though they are the ones that the stack once wrote", async () => {
    await expect(estate.up(logs(replace({})), { confirm })).rejects.toMatchObject({ code: "Guard" });
    expect(estate.get(LOGS).properties.metadata).toEqual({ team: "a" });
  });

  it("counts as found, so destroy leaves it", async () => {
    await estate.up(logs({ team: "a" }), { confirm });
    await estate.destroy();
    expect(estate.get(LOGS).properties.metadata).toEqual({ team: "a" });
  });
});

it("takes an immutable default for a value that is there, so that initial() never recreates", async () => {
  await estate.byHand("PUT", FILES, { location: "westeurope", ...ACCOUNT });
  const program = (stack) =>
    new StorageAccount(stack, "files", { resourceGroup: "rg", ...ACCOUNT, isHnsEnabled: initial(true) });
  expect(await estate.up(program)).toEqual([]);
  expect(await estate.up(program, { recreate: [estate.id(FILES)] })).toEqual([]);
});

it("closes a firewall that temporary() opened, though a replace() now stands around it", async () => {
  const properties = { networkAcls: { defaultAction: "Deny" } };
  await estate.byHand("PUT", FILES, { location: "westeurope", ...ACCOUNT, properties });
  const firewall = (networkRuleSet) => (stack) =>
    StorageAccount.existing(stack, "files", { resourceGroup: "rg", networkRuleSet });
  await estate.up(firewall({ defaultAction: temporary("Allow") }));
  await estate.up(firewall(replace({ ipRules: [] })));
  expect(estate.get(FILES).properties.networkAcls.defaultAction).toBe("Deny");
});

it("closes a firewall that temporary() opened on an adopted account", async () => {
  const properties = { networkAcls: { defaultAction: "Deny" } };
  await estate.byHand("PUT", FILES, { location: "westeurope", ...ACCOUNT, properties });
  const networkRuleSet = { defaultAction: temporary("Allow") };
  await estate.up((stack) =>
    StorageAccount.existing(stack, "files", { resourceGroup: "rg", networkRuleSet }, { adopt: true }),
  );
  await estate.destroy();
  expect(estate.get(FILES).properties.networkAcls.defaultAction).toBe("Deny");
});

it("refuses to destroy an account around a child that the program protects and has never deployed", async () => {
  const USER = `${FILES}/localUsers/user`;
  const account = (stack) => new StorageAccount(stack, "files", { resourceGroup: "rg", ...ACCOUNT });
  await estate.up(account);
  await estate.byHand("PUT", USER, {});
  const stack = estate.stack(account);
  GenericResource.existing(stack, estate.id(USER), { apiVersion: "2024-01-01" }, { protect: true });
  await expect(stack.destroy({ ...estate.options, force: true })).rejects.toMatchObject({ code: "Refused" });
  expect(estate.get(USER)).toBeDefined();
});

describe.each([
  ["name", (stack, parent, name) => new BlobContainer(stack, name, { parent })],
  [
    "parent",
    (stack, parent, name) => new BlobContainer(stack, "logs", { parent: name.apply(() => parent.id) }),
  ],
  [
    "whole id",
    (stack, parent, name) => {
      const id = name.apply((known) => `${parent.id}/blobServices/default/containers/${known}`);
      new GenericResource(stack, id, { apiVersion: "2024-01-01" });
    },
  ],
])("a container whose %s comes from its account's output", (_, declareContainer) => {
  const LOGS = `${FILES}/blobServices/default/containers/logs`;
  const program = (location) => (stack) => {
    const parent = new StorageAccount(stack, "files", { resourceGroup: "rg", location, ...ACCOUNT });
    declareContainer(
      stack,
      parent,
      parent.creationTime.apply(() => "logs"),
    );
  };

  it("is created by a reviewed plan that could not name it", async () => {
    const plan = await estate.stack(program("westeurope")).plan(estate.options);
    await estate.up(program("westeurope"), { reviewed: plan });
    expect(estate.get(LOGS)).toBeDefined();
  });

  it("is not deleted with its recreated account until someone agrees", async () => {
    await estate.up(program("westeurope"));
    const recreate = [estate.id(FILES)];
    await expect(estate.up(program("northeurope"), { recreate })).rejects.toMatchObject({ code: "Guard" });
    expect(estate.get(FILES).location).toBe("westeurope");
    await estate.up(program("northeurope"), { recreate, force: true });
    expect(estate.get(LOGS)).toBeDefined();
  });
});

describe("recreating a group around an account that has left the program", () => {
  const group = (location) => (stack) => new ResourceGroup(stack, "team", { location });
  const groupId = () => estate.id("").replace(/rg$/, "team");
  const userId = () => `${groupId()}/providers/Microsoft.${FILES}/localUsers/user`;
  async function recreate(confirm) {
    await estate.up(
      (stack) =>
        new StorageAccount(stack, "files", { resourceGroup: group("westeurope")(stack), ...ACCOUNT }),
    );
    return estate.up(group("northeurope"), { recreate: [groupId()], confirm });
  }

  it("takes the account along", async () => {
    expect(await recreate(undefined)).toEqual(["DELETE resourceGroups/team", "PUT resourceGroups/team"]);
  });

  it("asks about a child that a person adds to it while the prompt is open", async () => {
    const confirm = () => estate.azure.request("PUT", userId(), {}).then(() => true);
    await expect(recreate(confirm)).rejects.toMatchObject({ code: "Guard" });
    expect(estate.azure.get(userId())).toBeDefined();
  });
});

it("asks before a recreation loses a person's IP rule that the stack once declared too", async () => {
  await estate.up(account({}));
  await estate.byHand("PATCH", FILES, { properties: { networkAcls: { ipRules: [{ value: "192.0.2.1" }] } } });
  await estate.up(account({ networkRuleSet: { ipRules: [{ iPAddressOrRange: "192.0.2.1" }] } }));
  const run = estate.up(account({ location: "northeurope" }), { recreate: [estate.id(FILES)] });
  await expect(run).rejects.toMatchObject({
    details: { plan: { guards: [{ live: { value: "192.0.2.1" } }] } },
  });
});

describe("a value that a person has changed, and that the program then declares too", () => {
  it("stays when it is dropped, though the stack brought the default before it", async () => {
    await estate.up(account({}));
    await estate.up(account({ accessTier: "Hot" }));
    await estate.byHand("PATCH", FILES, { properties: { accessTier: "Cool" } });
    await estate.up(account({ accessTier: "Cool" }));
    expect(await estate.up(account({}))).toEqual([]);
    expect(estate.get(FILES).properties.accessTier).toBe("Cool");
  });

  it.each([
    ["stays when it is dropped", {}, "b"],
    ["goes if the stack adopts it", { adopt: true }, undefined],
  ])("%s", async (_, options, expected) => {
    const tagged = (tags) => account({ tags }, options);
    await estate.up(tagged({ owner: "a" }));
    await estate.byHand("PATCH", FILES, { tags: { owner: "b" } });
    await estate.up(tagged({ owner: "b" }));
    await estate.up(tagged({}));
    expect(estate.get(FILES).tags?.owner).toBe(expected);
  });
});

it("keeps another stack's claims on a grant that a person made, and that stack wrote to, after the plan", async () => {
  const GRANTS = `${FILES}/providers/Microsoft.Authorization/roleAssignments`;
  const granting = (more) => (stack) => {
    const scope = StorageAccount.existing(stack, "files", { resourceGroup: "rg" });
    new RoleAssignment(stack, { scope, principalId: guid(1), roleDefinitionId: guid(2), ...more });
  };
  const confirm = async () => {
    const roleDefinitionId = `/providers/Microsoft.Authorization/roleDefinitions/${guid(2)}`;
    await estate.byHand("PUT", `${GRANTS}/${guid(3)}`, {
      properties: { principalId: guid(1), roleDefinitionId },
    });
    await estate.up(granting({ description: "for the release" }), { name: "other" });
    return true;
  };
  await estate.byHand("PUT", FILES, { location: "westeurope", ...ACCOUNT });
  await estate.up(granting({}), { confirm });
  await estate.destroy({ name: "other" });
  const [grant] = (await estate.byHand("GET", GRANTS)).value;
  expect(grant.name).toBe(guid(3));
  expect(grant.properties.description ?? null).toBeNull();
});
