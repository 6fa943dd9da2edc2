import type { Stack } from "graft-iac";
import { RoleAssignment } from "graft-iac/azure/authorization";
import { describe, expect, it } from "vitest";
import { guid } from "../harness/bodies.js";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const THEIRS = `Authorization/roleAssignments/${guid(99)}`;
const properties = {
  principalId: guid(1),
  roleDefinitionId: `/providers/Microsoft.Authorization/roleDefinitions/${guid(7)}`,
};
const grant =
  (more = {}) =>
  (stack: Stack) =>
    stack.output("id", new RoleAssignment(stack, { scope: estate.id(""), ...properties, ...more }).id);
const methodsOf = (writes: string[]) => writes.map((write) => write.split(" ")[0]);

describe("role assignments", () => {
  it("are updated under the name that they were found with", async () => {
    await estate.byHand("PUT", THEIRS, { properties });
    expect(await estate.up(grant({ description: "Reads" }))).toEqual([`PUT roleAssignments/${guid(99)}`]);
    expect((await estate.stack(grant()).plan(estate.options)).outputs).toEqual({ id: estate.id(THEIRS) });
  });

  it("do not take the same grant on a wider scope for their own", async () => {
    const wider = `/subscriptions/${estate.azure.subscriptionId}/providers/Microsoft.${THEIRS}`;
    await estate.azure.request("PUT", wider, { properties });
    expect(methodsOf(await estate.up(grant()))).toEqual(["PUT"]);
    expect(methodsOf(await estate.destroy())).toEqual(["DELETE"]);
    expect(estate.azure.get(wider)).toBeDefined();
  });

  it("count a grant that wins the race as found", async () => {
    const run = () => estate.byHand("PUT", THEIRS, { properties });
    estate.azure.inject({ kind: "hook", when: "before", match: { method: "PUT", times: 1 }, run });
    await estate.up(grant());
    expect(await estate.destroy()).toEqual([]);
    expect(estate.get(THEIRS)).toBeDefined();
  });

  it("stay until the last stack that declares them leaves", async () => {
    await estate.up(grant(), { name: "first" });
    expect(await estate.up(grant({ roleDefinitionId: guid(7) }), { name: "second" })).toEqual([]);
    expect(await estate.destroy({ name: "first" })).toEqual([]);
    expect(methodsOf(await estate.destroy({ name: "second" }))).toEqual(["DELETE"]);
  });

  it("are planned from one list of their scope", async () => {
    const program = (stack: Stack) =>
      [1, 2, 3].map(
        (n) => new RoleAssignment(stack, { scope: estate.id(""), ...properties, principalId: guid(n) }),
      );
    await estate.up(program);
    estate.azure.clearRequests();
    await estate.stack(program).plan(estate.options);
    expect(estate.azure.requests).toHaveLength(1);
  });
});
