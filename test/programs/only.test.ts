import { Estate } from "graft-iac";
import { RoleAssignment } from "graft-iac/azure/authorization";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { Subnet, VirtualNetwork } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { expect, it } from "vitest";
import { namesOf, useEstate } from "../harness/estate.js";

const estate = useEstate();
const resourceGroup = "rg";
const HUB = "Network/virtualNetworks/hub";
const path = (name) => `ManagedIdentity/userAssignedIdentities/${name}`;
const idOf = (name) => estate.id(path(name));
const identity = (stack, name, tags = {}, options = {}) =>
  new UserAssignedIdentity(stack, name, { resourceGroup, tags }, options);

/** The writes of one run, as `PUT name`. */
async function run(operation, program, only) {
  estate.azure.clearRequests();
  await estate.stack(program)[operation]({ ...estate.options, only });
  const nameIn = (target) =>
    target
      .replace(/\/providers\/Microsoft.Resources\/tags.*/, "")
      .split("/")
      .at(-1);
  return estate.azure.writes().map((write) => `${write.method} ${nameIn(write.path)}`);
}

it("creates the named resource and what it depends on, and the stack owns both", async () => {
  const program = (stack) => {
    const base = identity(stack, "base");
    stack.output("app", identity(stack, "app", { base: base.clientId }).clientId);
    stack.output("other", identity(stack, "other").clientId);
  };
  expect(await run("up", program, [idOf("app")])).toEqual(["PUT base", "PUT app"]);
  expect(await new Estate(estate.options).outputs("main")).toEqual({
    app: estate.get(path("app")).properties.clientId,
  });
  expect(await estate.up(program)).toEqual(["PUT userAssignedIdentities/other"]);
  await run("up", program, [idOf("base")]);
  expect(Object.keys(await new Estate(estate.options).outputs("main")).sort()).toEqual(["app", "other"]);
  expect(await estate.destroy()).toHaveLength(3);
});

it("removes from the named resource only, and a later run removes the rest", async () => {
  await estate.up((stack) => {
    identity(stack, "gone");
    identity(stack, "app", { old: "1" }, { dependsOn: identity(stack, "base", { old: "1" }) });
  });
  const program = (stack) =>
    identity(stack, "app", { new: "1" }, { dependsOn: identity(stack, "base", { new: "1" }) });
  await run("up", program, [idOf("app")]);
  expect([estate.get(path("app")).tags, estate.get(path("base")).tags]).toEqual([
    { new: "1" },
    { old: "1", new: "1" },
  ]);
  expect(estate.get(path("gone"))).toBeDefined();
  await estate.up(program);
  expect([estate.get(path("gone")), estate.get(path("base")).tags]).toEqual([undefined, { new: "1" }]);
});

it("runs one subnet and leaves its siblings, new or gone", async () => {
  const program = (names) => (stack) => {
    const parent = new VirtualNetwork(stack, "hub", {
      resourceGroup,
      addressSpace: { addressPrefixes: ["10.0.0.0/16"] },
    });
    for (const name of names)
      new Subnet(stack, name, { parent, addressPrefix: `10.0.${name.charCodeAt(0)}.0/24` });
  };
  await estate.up(program(["a"]));
  await run("up", program(["b", "c"]), [estate.id(`${HUB}/subnets/b`)]);
  expect(namesOf(estate.get(HUB).properties.subnets)).toEqual(["a", "b"]);
  await run("up", program(["c"]), [estate.id(HUB)]);
  expect(namesOf(estate.get(HUB).properties.subnets)).toEqual(["c"]);
});

it("removes one resource that has left, or destroys one, and keeps the rest of the stack", async () => {
  await estate.up((stack) => ["a", "b", "c"].map((name) => stack.output(name, identity(stack, name).id)));
  expect(await run("up", () => {}, [idOf("a")])).toEqual(["DELETE a"]);
  expect(await run("destroy", () => {}, [idOf("b")])).toEqual(["DELETE b"]);
  expect(await new Estate(estate.options).stacks()).toMatchObject([
    { resources: [idOf("c")], outputs: { c: idOf("c") } },
  ]);
});

it("does not take a role assignment that is still declared for one that has left", async () => {
  const program = (description) => (stack) => {
    const { principalId } = identity(stack, "a");
    new RoleAssignment(stack, { scope: estate.id(""), principalId, roleDefinitionId: "Reader", description });
  };
  await estate.up(program("one"));
  const [{ id }] = (await estate.byHand("GET", "Authorization/roleAssignments")).value;
  expect(await run("up", program("two"), [id])).toEqual([expect.stringMatching(/^PUT /)]);
  expect(estate.azure.get(id).properties.description).toBe("two");
});

it("refuses to delete a group around a resource that the run leaves out", async () => {
  const inside = (stack) => new UserAssignedIdentity(stack, "a", { resourceGroup: "own" });
  await estate.up((stack) => [new ResourceGroup(stack, "own"), inside(stack)]);
  const options = { ...estate.options, only: [`${estate.id("").slice(0, -2)}own`], force: true };
  await expect(estate.stack(inside).up(options)).rejects.toMatchObject({ code: "Refused" });
});

it.each([
  [() => [], "one or more resource ids"],
  [() => idOf("a"), "one or more resource ids"],
  [() => [idOf("misspelt")], "the stack has no such resource"],
])("refuses a choice that names nothing: %#", async (only, message) => {
  await expect(run("up", (stack) => identity(stack, "a"), only())).rejects.toThrow(message);
  expect(estate.azure.writes()).toEqual([]);
});
