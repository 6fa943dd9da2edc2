import { isObject, type JsonObject, spellingOf } from "#core";

/** JSON Merge Patch (RFC 7396): objects merge, `null` removes, and a list replaces. Names match without case, as in ARM. */
export function mergePatch(target: JsonObject, patch: JsonObject): JsonObject {
  const members = new Map(Object.entries(target));
  for (const [sentName, value] of Object.entries(patch)) {
    const name = spellingOf(target, sentName) ?? sentName;
    const old = members.get(name);
    if (value === null) members.delete(name);
    else members.set(name, isObject(value) ? mergePatch(isObject(old) ? old : {}, value) : value);
  }
  return Object.fromEntries(members);
}
