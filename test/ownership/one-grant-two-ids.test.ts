import type { Stack } from "graft-iac";
import { GenericResource, type ResourceOptions } from "graft-iac/azure";
import { RoleAssignment } from "graft-iac/azure/authorization";
import { ResourceGroup } from "graft-iac/azure/resources";
import { expect, it } from "vitest";
import { guid } from "../harness/bodies.js";
import { useWidget } from "../harness/widget.js";

const { estate, plan, stopped } = useWidget();
const GRANT = `Authorization/roleAssignments/${guid(99)}`;
const DELETE = [`DELETE roleAssignments/${guid(99)}`];
const properties = {
  principalId: guid(1),
  roleDefinitionId: `/providers/Microsoft.Authorization/roleDefinitions/${guid(7)}`,
};
const generic =
  (more = {}) =>
  (stack: Stack) =>
    new GenericResource(stack, estate.id(GRANT), {
      apiVersion: "2022-04-01",
      body: { properties: { ...properties, ...more } },
    });
const typed = (options?: ResourceOptions) => (stack: Stack) =>
  new RoleAssignment(stack, { scope: estate.id(""), ...properties }, options);

/** The harness knows a resource by one id, so it cannot see that "brought" has passed to the second stack. */
async function expectLastStackToDelete() {
  estate.mayLose(/roleassignments/);
  expect(await estate.destroy({ name: "second" })).toEqual(DELETE);
}

it("a grant stays while another stack declares it as a RoleAssignment, and the last stack out removes it", async () => {
  await estate.up(generic());
  await estate.up(typed({ protect: true }), { name: "second" });
  const { resources } = await plan(generic(), { destroy: true });
  expect(resources).toMatchObject([
    { action: "release", warnings: [expect.stringContaining('stack "second"')] },
  ]);
  expect(await estate.destroy()).toEqual([]);
  expect(await stopped(() => {}, { name: "second", destroy: true }, "Refused")).toEqual(["refusal"]);
  await estate.up(typed(), { name: "second" });
  await expectLastStackToDelete();
});

it("an adopted grant stays while another stack declares it as a GenericResource", async () => {
  await estate.byHand("PUT", GRANT, { properties });
  await estate.up(typed({ adopt: true }));
  await estate.up(generic(), { name: "second" });
  expect(await estate.destroy()).toEqual([]);
  await expectLastStackToDelete();
});

it("a stack that switches form keeps its grant, and still removes it in the end", async () => {
  await estate.up(generic());
  expect(await estate.up(typed())).toEqual([]);
  expect(await estate.destroy()).toEqual(DELETE);
});

it("a stack that has both forms removes the grant", async () => {
  await estate.up(generic());
  await estate.up((stack) => [generic()(stack), typed()(stack)]);
  expect(await estate.destroy()).toEqual(DELETE);
});

it("a grant stays when another stack declares it while the prompt is open", async () => {
  await estate.up(generic());
  const confirm = async () => {
    await estate.stack(typed(), "second").up(estate.options);
    return true;
  };
  expect(await estate.destroy({ confirm })).toEqual([]);
});

it("a grant that another stack declares is not recreated", async () => {
  await estate.up(generic());
  await estate.up(typed(), { name: "second" });
  const options = { recreate: [estate.id(GRANT)], force: true };
  expect(await stopped(generic({ principalId: guid(2) }), options, "Refused")).toEqual(["refusal second"]);
});

it("destroy refuses to take along a person's grant that the program protects and has never deployed", async () => {
  const group = (stack: Stack) => new ResourceGroup(stack, "other");
  await estate.up(group);
  const scope = estate.id("").replace(/rg$/, "other");
  await estate.azure.request("PUT", `${scope}/providers/Microsoft.${GRANT}?api-version=2022-04-01`, {
    properties,
  });
  const program = (stack: Stack) => {
    group(stack);
    new RoleAssignment(stack, { scope, ...properties }, { protect: true });
  };
  expect(await stopped(program, { destroy: true }, "Refused")).toEqual(["refusal"]);
});

it("destroy refuses to take along a protected grant that a person makes again while the prompt is open", async () => {
  const scope = estate.id("").replace(/rg$/, "other");
  const grants = `${scope}/providers/Microsoft.Authorization/roleAssignments`;
  const send = (method, path, body?) => estate.azure.request(method, `${path}?api-version=2022-04-01`, body);
  const program = (stack: Stack) => {
    new ResourceGroup(stack, "other");
    new RoleAssignment(stack, { scope, ...properties }, { protect: true });
  };
  const [, created] = await estate.up(program);
  await send("DELETE", `${grants}/${created.split("/").at(-1)}`);
  const confirm = () => send("PUT", `${grants}/${guid(9)}`, { properties }).then(() => true);
  await expect(estate.stack(program).destroy({ ...estate.options, confirm })).rejects.toMatchObject({
    code: "Refused",
  });
  expect(estate.azure.get(`${grants}/${guid(9)}`)).toBeDefined();
});
