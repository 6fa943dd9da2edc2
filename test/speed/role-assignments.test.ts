import { RoleAssignment } from "graft-iac/azure/authorization";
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
