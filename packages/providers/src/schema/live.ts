import {
  isObject,
  type Json,
  type JsonObject,
  type LastModified,
  type Live,
  memberOf,
  type Path,
} from "#core";
import { isSameWord, objectsAt, textAt, withMember } from "../base/documents.js";
import type { Found } from "../profiles/profile.js";
import { hasDependableStamp } from "../profiles/stamps.js";
import { rulesOf } from "../write-rules/index.js";
import type { Revealed } from "../write-rules/rule.js";
import { presentIdentity, viewIdentity } from "./identity.js";
import type { ResourceType } from "./resource-type.js";

/** A resource as it was read, with what a write to it needs. */
export interface ArmLive extends Live {
  readonly etag?: string | undefined;
  /** Where writes go, when that is not the id that was read. */
  readonly id?: string | undefined;
}

/** What a read found. */
export interface Reading extends Found {
  /** The resource is there, and the caller may not see its properties. */
  readonly isUnread?: boolean;
}

/** Where types keep something that only a new creation changes, the most dependable first. */
const STAMPS = [
  "properties.resourceGuid",
  "properties.resourceUID",
  "properties.creationTime",
  "properties.creationDate",
  "properties.createdDate",
  "properties.createdOn",
  "systemData.createdAt",
];

function stampOf(body: JsonObject, own: string | undefined): string | undefined {
  const stamps = (own ? [own] : STAMPS).map((pattern) => textAt(body, ...pattern.split(".")));
  // Some services show the earliest time that they can spell until they have a real one.
  return stamps.find((stamp) => stamp !== undefined && !stamp.startsWith("0001-01-01"));
}

function failedPaths(body: JsonObject, { children }: ResourceType): Path[] {
  const failed = (value: Json, at: Path, names: readonly string[]): Path[] =>
    /^(failed|cancell?ed)$/i.test(textAt(value, ...names) ?? "") ? [[...at, ...names]] : [];
  const state = ["properties", "provisioningState"];
  const ofChildren = children.flatMap(({ list, flat }) =>
    objectsAt(body, "properties", list).flatMap((entry) =>
      failed(
        entry,
        ["properties", list, { name: textAt(entry, "name") ?? "" }],
        flat ? state.slice(1) : state,
      ),
    ),
  );
  return [...failed(body, [], state), ...ofChildren];
}

/** The rules for the hidden values that a document holds, and that an action can read. */
export function rulesToReveal(type: string, document: JsonObject): Revealed[] {
  return rulesOf(type, "revealed").filter(({ at, heldWith }) =>
    textAt(document, ...at.split(".").with(-1, heldWith)),
  );
}

/** What Azure answered, in the shape that the type's schema describes. */
export function liveOf({ body, etag, id, isUnread, glance }: Reading, type: ResourceType): ArmLive {
  const { profile } = type;
  const value = viewIdentity(profile?.view?.(body) ?? body);
  return {
    value,
    etag,
    id,
    // A profile's own glance has fetched the hidden values that matter to it.
    revealed:
      glance && profile?.glance
        ? true
        : !profile?.reveal && !isUnread && rulesToReveal(type.name, value).length === 0,
    ...(glance && { glance }),
    stamp: hasDependableStamp(type.name) ? stampOf(value, profile?.stamp) : undefined,
    // A ledger from before the type had a profile holds the usual stamp.
    earlierStamp: profile?.stamp && stampOf(value, undefined),
    isStopped: rulesOf(type.name, "stopFirst").some(({ state, stopped }) =>
      isSameWord(memberOf(value, ...state.split(".")), stopped),
    ),
    failed: failedPaths(value, type),
  };
}

/** The answer of the Tags API, or a whole resource, as a document with nothing but tags. */
export function tagsOf(tags: Json | undefined): ArmLive {
  return { value: { tags: isObject(tags) ? tags : {} }, only: "tags", revealed: true };
}

/** A document in the shape of its REST body. A flat child also gets the `properties` that its own body has. */
export function present(document: JsonObject, { children }: ResourceType): JsonObject {
  return children.reduce((shown, { list, flat }) => {
    const entries = flat ? memberOf(shown, "properties", list) : undefined;
    if (!Array.isArray(entries)) return shown;
    const both = entries.map((entry: Json) => (isObject(entry) ? { ...entry, properties: entry } : entry));
    return withMember(shown, ["properties", list], both);
  }, presentIdentity(document));
}

/** Many types have ARM's `systemData`. Networks and resource groups are among those that do not. */
export function lastModified(document: JsonObject): LastModified | undefined {
  const by = textAt(document, "systemData", "lastModifiedBy");
  return by === undefined ? undefined : { by, at: textAt(document, "systemData", "lastModifiedAt") };
}
