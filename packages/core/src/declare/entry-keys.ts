import type { Json } from "../base/json.js";
import { NOT_KNOWN } from "../base/markers.js";
import type { Selector } from "../base/path.js";
import { isPlain } from "../values/evaluation.js";
import { hasMark, unmarked } from "../values/marked.js";
import { invalid, type Position, scalar } from "./position.js";

/* Reads the keys of declared list entries, which may be wrapped in policies, secret or not known yet. */

/** A field of an entry as it was declared, with its marks. */
export function rawField(entry: unknown, names: readonly string[]): unknown {
  return names.reduce((outer: unknown, name) => {
    const object = unmarked(outer);
    const members = isPlain(object) ? Object.entries(object) : [];
    const member = members.find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1];
    return hasMark(member, "missing") ? undefined : (member ?? undefined);
  }, entry);
}

export function isUnset(input: unknown): boolean {
  return hasMark(input, "secret") && !hasMark(input, "unknown") && unmarked(input) === undefined;
}

/** Whether not even its key can be told. */
export function isOpaque(entry: unknown): boolean {
  return hasMark(entry, "unknown") || isUnset(entry);
}

export function selectorFor(
  entry: unknown,
  key: readonly string[],
  place: Position,
  index: number,
): Selector {
  const fields = key.map((field) => {
    const raw = rawField(entry, place.schema.entry().fieldPath(field));
    if (hasMark(raw, "secret")) {
      const reason = `The key "${field}" of entry ${index + 1} is a secret, and keys are shown in plans.`;
      throw invalid(
        place.path,
        reason,
        "Give it a plain value, or choose another key with merge(list, { key }).",
      );
    }
    if (hasMark(raw, "unknown") || isOpaque(entry)) return [field, NOT_KNOWN] as const;
    const value = unmarked(raw) ?? null;
    return [field, typeof value === "object" ? null : scalar(value, place.path)] as const;
  });
  if (fields.some(([, value]) => value !== null)) return Object.fromEntries(fields);
  const reason = `Entry ${index + 1} has no ${key.map((field) => `"${field}"`).join(" or ")} to identify it.`;
  throw invalid(place.path, reason, "Add it, or choose another key with merge(list, { key }).");
}

/** What a list's key can go by: the entries without their marks. A secret may be no key, since keys are shown in plans. */
export function keyView(input: unknown, isMember: boolean): Json {
  if (hasMark(input, "unknown")) return NOT_KNOWN;
  if (hasMark(input, "secret") && !isMember) return null;
  const value = unmarked(input);
  if (Array.isArray(value)) return [];
  if (!isPlain(value)) return value instanceof Date ? value.toJSON() : ((value ?? null) as Json);
  if (hasMark(input, "secret")) return {};
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, keyView(member, false)]));
}
