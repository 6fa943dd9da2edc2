import { isList, isObject, type Json, memberOf, type Scalar, spellingOf, stableText } from "../base/json.js";
import { hasUnknown, isUnknown, NOT_KNOWN } from "../base/markers.js";
import { type Path, type Segment, type Selector, WHOLE_VALUE } from "../base/path.js";
import type { ListKey, Schema } from "../base/schema.js";
import { isEmpty, memberIn, memberKey, normalText } from "./compare.js";

const USUAL_KEYS = ["name", "id"];

/** The key of a list that nobody chose one for. `has` says whether every entry has a field, and `fits` is `fitsKey`. */
export function naturalKey(
  list: Schema,
  has: (field: string) => boolean,
  fits: (key: ListKey) => boolean,
): ListKey {
  const known = list.key ?? list.preferredKeys?.find(fits);
  if (known) return known;
  const field = USUAL_KEYS.find(has);
  return field === undefined ? "none" : [field];
}

function isKeyValue(value: Json | undefined): boolean {
  return typeof value === "string" || isUnknown(value);
}

/** Whether a key tells these entries apart: each has a plain value in one of its fields, and no two have the same. */
export function fitsKey(entries: readonly Json[], key: ListKey, list: Schema): boolean {
  const isPlainValue = (value: Json | undefined): boolean => value !== undefined && typeof value !== "object";
  if (key === "none") return true;
  if (key === "value") return entries.every(isPlainValue);
  const hasKey = (entry: Json): boolean =>
    key.some((field) => isPlainValue(memberOf(entry, ...list.entry().fieldPath(field))));
  if (!entries.every(hasKey)) return false;
  const known = entries
    .map((entry) => selectorOf(entry, key, list))
    .filter((selector) => !Object.values(selector).some(isUnknown));
  return new Set(known.map((selector) => selectorKey(selector, list))).size === known.length;
}

/** Trying a preferred key takes a pass over the list, and a list is asked for its key many times. */
const preferredFor = new WeakMap<readonly Json[], { list: Schema; key: ListKey }>();

export function liveKey(entries: readonly Json[], list: Schema): ListKey {
  const known = list.preferredKeys && preferredFor.get(entries);
  if (known?.list === list) return known.key;
  const has = (field: string): boolean => entries.every((entry) => isKeyValue(memberOf(entry, field)));
  const key = naturalKey(list, has, (each) => fitsKey(entries, each, list));
  if (list.preferredKeys) preferredFor.set(entries, { list, key });
  return key;
}

function asScalar(value: Json | undefined): Scalar {
  if (hasUnknown(value)) return NOT_KNOWN;
  return isList(value) || isObject(value) ? stableText(value) : (value ?? null);
}

export function selectorOf(entry: Json, key: readonly string[] | "value", list: Schema): Selector {
  if (key === "value") return { [WHOLE_VALUE]: asScalar(entry) };
  const read = (field: string): Scalar => asScalar(memberOf(entry, ...list.entry().fieldPath(field)));
  const [first] = key;
  if (first !== undefined && key.length === 1) return { [first]: read(first) };
  return Object.fromEntries(key.map((field) => [field, read(field)]));
}

function keyPart(field: string, value: Scalar, list: Schema): string {
  const entry = list.entry();
  const names = field === WHOLE_VALUE ? [] : entry.fieldPath(field);
  const schema = names.reduce((outer, name) => outer.member(name), entry);
  const isUnset =
    field !== WHOLE_VALUE &&
    !isUnknown(value) &&
    (value === null || isEmpty(value, schema) || schema.isDefault(value));
  const text = schema.ownJson && !isUnknown(value) ? stableText(String(value)) : normalText(value, schema);
  return `${field.toLowerCase()}=${isUnset ? "" : memberKey(text, list)}`;
}

/** The same text for two selectors of one entry. A key field that is left out equals its default. */
export function selectorKey(selector: Selector, list: Schema): string {
  const parts = Object.keys(selector).map((field) => keyPart(field, selector[field] ?? null, list));
  return `[${parts.length === 1 ? parts[0] : parts.sort().join(",")}]`;
}

export function segmentKey(segment: Segment, parent: Schema): string {
  return typeof segment === "string" ? memberKey(segment, parent) : selectorKey(segment, parent);
}

export function schemaAt(segment: Segment, parent: Schema): Schema {
  return typeof segment === "string" ? parent.member(segment) : parent.entry();
}

/** By list and key fields. Each of a document's many children may be looked up in it. */
const indexes = new WeakMap<readonly Json[], Map<string, Map<string, Json>>>();

function entryIn(entries: readonly Json[], selector: Selector, list: Schema): Json | undefined {
  const fields = Object.keys(selector);
  const byFields = indexes.get(entries) ?? new Map<string, Map<string, Json>>();
  const keyOf = (entry: Json): string => selectorKey(selectorOf(entry, fields, list), list);
  const index =
    byFields.get(fields.join()) ?? new Map(entries.toReversed().map((entry) => [keyOf(entry), entry]));
  indexes.set(entries, byFields.set(fields.join(), index));
  return index.get(selectorKey(selector, list));
}

/** The value at a path whose selectors name fields. */
export function valueAt(document: Json | undefined, path: Path, schema: Schema): Json | undefined {
  const [segment, ...rest] = path;
  if (segment === undefined) return document;
  if (typeof segment === "string")
    return valueAt(memberIn(document, segment, schema), rest, schema.member(segment));
  return valueAt(isList(document) ? entryIn(document, segment, schema) : undefined, rest, schema.entry());
}

/** A copy of a document with the value at a path set, or removed by `undefined`. */
export function withValueAt(
  document: Json | undefined,
  path: Path,
  value: Json | undefined,
  schema: Schema,
): Json | undefined {
  const [segment, ...rest] = path;
  if (segment === undefined) return value;
  const old = valueAt(document, [segment], schema);
  const inner = withValueAt(old, rest, value, schemaAt(segment, schema));
  if (typeof segment !== "string") {
    const entries = isList(document) ? document : [];
    const changed =
      old === undefined ? [...entries, inner] : entries.map((entry) => (entry === old ? inner : entry));
    return changed.filter((entry) => entry !== undefined);
  }
  const object = isObject(document) ? document : {};
  const name = (old === undefined ? undefined : spellingOf(object, segment)) ?? segment;
  const members = Object.entries({ ...object, [name]: inner });
  return Object.fromEntries(members.filter((member): member is [string, Json] => member[1] !== undefined));
}
