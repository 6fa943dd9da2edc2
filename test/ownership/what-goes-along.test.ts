import { GenericResource } from "graft-iac/azure";
import { RoleAssignment } from "graft-iac/azure/authorization";
import { ResourceGroup } from "graft-iac/azure/resources";
import { BlobContainer, StorageAccount } from "graft-iac/azure/storage";
import { Site } from "graft-iac/azure/web";
import { describe, expect, it } from "vitest";
import { ACCOUNT, guid } from "../harness/bodies.js";
import { useEstate } from "../harness/estate.js";
import { account, FILES } from "../harness/programs.js";

/* What a recreation or a deletion would take with it. */

const estate = useEstate({ protectData: false });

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

  it("asks before it deletes the assignment in a run that `only` keeps from making it again", async () => {
    await estate.up(program("westeurope"));
    await expect(recreate({ only: [estate.id(FILES)] })).rejects.toMatchObject({ code: "Guard" });
    expect(await grant()).toBeDefined();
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

it("refuses to recreate an account around a protected child that lies outside `only`", async () => {
  const USER = `${FILES}/localUsers/user`;
  await estate.up((stack) => {
    const dependsOn = account({ location: "westeurope" })(stack);
    new GenericResource(stack, estate.id(USER), { apiVersion: "2024-01-01" }, { protect: true, dependsOn });
  });
  const named = [estate.id(FILES)];
  const run = estate.up(account({ location: "northeurope" }), { recreate: named, only: named, force: true });
  await expect(run).rejects.toMatchObject({ code: "Refused" });
  expect(estate.get(USER)).toBeDefined();
});

it("warns by name of the settings that a person gave a site which is to be deleted", async () => {
  const program = (stack) =>
    new Site(stack, "shop", {
      resourceGroup: "rg",
      siteConfig: { appSettings: [{ name: "MODE", value: "live" }] },
    });
  await estate.up(program);
  await estate.byHand("PUT", "Web/sites/shop/config/appsettings", {
    properties: { MODE: "live", THEIRS: "hush-1" },
  });
  const plan = await estate.stack(program).plan({ ...estate.options, destroy: true });
  expect(plan.resources[0].warnings.join()).toMatch(/did not set: siteConfig.appSettings\[THEIRS\]\.$/);
  expect([plan.guards, JSON.stringify(plan).includes("hush-1")]).toEqual([[], false]);
});
