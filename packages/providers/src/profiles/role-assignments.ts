import type { JsonObject } from "#core";
import { textAt } from "../base/documents.js";
import { roleAssignmentName } from "../base/ids.js";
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

/** Each list by the derived names and the ids of its assignments, which all the reads that share the list look up. */
const indexes = new WeakMap<readonly JsonObject[], Map<string, JsonObject>>();

function indexOf(all: readonly JsonObject[]): Map<string, JsonObject> {
  const entriesOf = (each: JsonObject): [string, JsonObject][] =>
    [derivedName(each), textAt(each, "id")?.toLowerCase() ?? ""].map((key) => [key, each]);
  const index = indexes.get(all) ?? new Map(all.toReversed().flatMap(entriesOf));
  indexes.set(all, index);
  return index;
}

/** Looks in the list of an assignment's scope for its derived name, or for the first of other keys that is there. */
export async function findListed(
  list: Reader["list"],
  { id, name }: Reader["id"],
  keys = [name],
): Promise<Found | undefined> {
  // `atScope()` leaves out the assignments below the scope. Those at other scopes derive other names.
  const index = indexOf(await list(id.slice(0, id.lastIndexOf("/")), { $filter: "atScope()" }));
  const body = keys.map((key) => index.get(key.toLowerCase())).find(Boolean);
  const listedId = textAt(body, "id");
  return body && listedId ? { body, etag: undefined, id: listedId } : undefined;
}

/**
 * Finds the grant that the id stands for, under whatever name it was made. A single read takes only that name from the
 * plan's list, and then reads the assignment itself. If someone has made the grant since, Azure refuses a second one.
 */
async function read({
  client,
  id,
  apiVersion,
  options,
  list,
  earlierList,
}: Reader): Promise<Found | undefined> {
  if (!earlierList)
    return (await findListed(list, id, [id.name, id.id])) ?? client.read(id.id, apiVersion, options);
  const readAt = async (at: string): Promise<Found | undefined> => {
    const found = await client.read(at, apiVersion, options);
    return found && { ...found, id: at };
  };
  const earlier = (await findListed(earlierList, id))?.id;
  if (earlier === undefined && !options.claimedByOthers) return client.read(id.id, apiVersion, options);
  const found = await readAt(earlier ?? id.id);
  if (found) return found;
  // It may have been made under another name since the plan. To call it missing would end every stack's claims on it.
  const current = (await findListed(list, id))?.id;
  return (current !== undefined && (await readAt(current))) || client.read(id.id, apiVersion, options);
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
