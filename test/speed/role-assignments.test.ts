import { RoleAssignment } from "graft-iac/azure/authorization";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { ResourceGroup } from "graft-iac/azure/resources";
import { describe, expect, it } from "vitest";
import { guid } from "../harness/bodies.js";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const roleDefinitionId = `/providers/Microsoft.Authorization/roleDefinitions/${guid(7)}`;
const grants =
  (count, more = {}) =>
  (stack) => {
    for (let index = 0; index < count; index++)
      new RoleAssignment(stack, {
        scope: estate.id(""),
        principalId: guid(index),
        roleDefinitionId,
        ...more,
      });
  };
const theirs = (name) => `Authorization/roleAssignments/${guid(name)}`;
const grantByHand = (name) =>
  estate.byHand("PUT", theirs(name), { properties: { principalId: guid(0), roleDefinitionId } });

async function listsOf(work) {
  estate.azure.clearRequests();
  await work();
  return estate.azure.requests.filter(({ path }) => /\/roleAssignments$/i.test(path)).length;
}

describe("the role assignments on one scope", () => {
  it("are listed once in a run, however many it writes", async () => {
    const { options } = estate;
    expect(await listsOf(() => estate.stack(grants(30)).up(options))).toBe(1);
    expect(await listsOf(() => estate.stack(grants(30)).plan(options))).toBe(1);
    expect(estate.azure.requests).toHaveLength(1);
    expect(await listsOf(() => estate.stack(grants(30, { description: "New" })).up(options))).toBe(1);
    expect(await listsOf(() => estate.destroy())).toBe(1);
    expect(estate.azure.writes()).toHaveLength(30);
  });

  it("are listed again when one has moved to another name since the plan", async () => {
    await grantByHand(98);
    const confirm = async () => {
      await estate.byHand("DELETE", theirs(98));
      await grantByHand(99);
      estate.azure.clearRequests();
      return true;
    };
    expect(await estate.up(grants(1, { description: "New" }), { confirm })).toEqual([
      `PUT roleAssignments/${guid(99)}`,
    ]);
  });
});

describe("the role assignments on many scopes", () => {
  const subscription = () => `/subscriptions/${estate.azure.subscriptionId}`;
  const LIST = "/providers/Microsoft.Authorization/roleAssignments";
  /** In each group, a grant on the group and one on an identity. */
  const teams = (count) => (stack) => {
    for (let index = 0; index < count; index++) {
      const resourceGroup = new ResourceGroup(stack, `team${index}`);
      const identity = new UserAssignedIdentity(stack, "app", { resourceGroup });
      for (const scope of [resourceGroup, identity])
        new RoleAssignment(stack, { scope, principalId: guid(index), roleDefinitionId });
    }
  };
  const plan = (count) => estate.stack(teams(count)).plan(estate.options);
  const deny = (path) => estate.azure.inject({ kind: "status", status: 403, match: { method: "GET", path } });

  it.each([
    [3, 3],
    [5, 1],
  ])("in %i groups take %i lists", async (count, lists) => {
    await estate.up(teams(count));
    expect(await listsOf(() => plan(count))).toBe(lists);
  });

  it("are listed more narrowly wherever the caller may not list", async () => {
    await estate.up(teams(5));
    deny(subscription() + LIST);
    expect(await listsOf(() => plan(5))).toBe(1 + 5);
    estate.azure.inject({
      kind: "status",
      status: 403,
      match: { path: `/team0${LIST}`, predicate: ({ query }) => !query.$filter },
    });
    expect(await listsOf(() => plan(5))).toBe(1 + 5 + 2);
  });

  it("are not mistaken for one another: one that is gone from its own scope is made again", async () => {
    await estate.up(teams(5));
    const { value } = await estate.azure.request("GET", `${subscription()}/resourceGroups/team2${LIST}`);
    const { id } = value.find(({ properties }) => properties.scope.endsWith("/app"));
    await estate.azure.request("DELETE", id);
    expect(await estate.up(teams(5))).toEqual([`PUT ${id.split("/").slice(-2).join("/")}`]);
  });
});
