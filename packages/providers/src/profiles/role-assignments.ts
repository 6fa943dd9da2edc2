import type { JsonObject } from "#core";
import { textAt } from "../documents.js";
import { roleAssignmentName, sameId } from "../ids.js";
import { type Found, type Profile, type Reader, under } from "./profile.js";
import { caseless, ofText } from "./spellings.js";

/** The name that a `RoleAssignment` with this scope, principal and role has. */
function derivedName(assignment: JsonObject): string {
  const [scope = "", principal = "", role = ""] = ["scope", "principalId", "roleDefinitionId"].map((name) =>
    textAt(assignment, "properties", name),
  );
  return roleAssignmentName(scope, principal, role);
}

/** A grant's own id, which a `GenericResource` declares, and the id that a `RoleAssignment` finds it by. */
function aliasesOf(assignment: JsonObject): string[] {
  const id = textAt(assignment, "id");
  return id ? [id, `${id.slice(0, id.lastIndexOf("/"))}/${derivedName(assignment)}`] : [];
}

/** Finds the grant that the id stands for, under whatever name it was made. */
async function read({ client, id, apiVersion, options, list }: Reader): Promise<Found | undefined> {
  // `atScope()` leaves out the assignments below the scope. Those above it derive other names.
  const all = await list(id.id.slice(0, id.id.lastIndexOf("/")), { $filter: "atScope()" });
  const listed = all.find((assignment) => sameId(derivedName(assignment), id.name));
  const listedId = textAt(listed, "id");
  if (listed && listedId) {
    // A list can lag, so a write rests on the assignment's own read.
    const found = options.settled
      ? await client.read(listedId, apiVersion, options)
      : { body: listed, etag: undefined };
    if (found) return { ...found, id: listedId };
  }
  return client.read(id.id, apiVersion, options);
}

export const roleAssignment: Profile = {
  type: "Microsoft.Authorization/roleAssignments",
  guarantee:
    "No etag, but Azure refuses a second grant of one role to one principal at one scope. Graft then reads again, " +
    "and takes the other writer's as found.",
  contains: [],
  read,
  aliasesOf,
  fields: under("properties", {
    principalId: { immutable: true, spelling: caseless },
    // Azure adds the subscription to the id of a built-in role.
    roleDefinitionId: {
      immutable: true,
      spelling: ofText((role) => role.slice(role.lastIndexOf("/") + 1).toLowerCase()),
    },
    principalType: { serviceOwned: true, required: true },
    conditionVersion: { default: "2.0" },
  }),
};
