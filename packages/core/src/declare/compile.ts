import { GraftError } from "../base/errors.js";
import type { Json, Scalar } from "../base/json.js";
import { isUnknown, MASK, NOT_KNOWN } from "../base/markers.js";
import { type Path, type Segment, type Selector, WHOLE_VALUE } from "../base/path.js";
import type { ListKey, Schema } from "../base/schema.js";
import { memberKey } from "../tree/compare.js";
import { anyInside, type Declared, type MissingOutput, plainValue } from "../tree/declared.js";
import { fitsKey, naturalKey, selectorKey, selectorOf } from "../tree/list-keys.js";
import { isPlain } from "../values/evaluation.js";
import { hasMark, isMarked, unmarked } from "../values/marked.js";

type Rule = "merge" | "upsert" | "replace" | "initial";

/** What a place inherits from those above it. */
interface Position {
  readonly path: Path;
  readonly schema: Schema;
  readonly rule: Rule;
  readonly secret: boolean;
  readonly isEmptySecret?: boolean | undefined;
  readonly adopt: boolean;
  /** It counts at creation only, where every policy means `initial` and nothing has to be made absent. */
  readonly once?: boolean;
  /** Inside a list that is one value. */
  readonly atomic?: boolean;
  /** The paths, from here, of the entry's key fields. */
  readonly keyFields?: readonly (readonly string[])[];
}

function invalid(path: Path, reason: string, hint: string): GraftError {
  return new GraftError("InvalidProgram", reason, { path, hint });
}

/** Only objects and lists are ever added to. */
const NOTHING_INSIDE = new Map<string, Declared>();

function node(place: Position, kind: Declared["kind"], rest: Partial<Declared> = {}): Declared {
  const { rule, secret, adopt, path } = place;
  const exclusive = rule === "replace" || (rule === "upsert" && kind === "value");
  const initial = rule === "initial" && kind !== "absent";
  return {
    at: path.at(-1) ?? "",
    kind,
    value: rest.value,
    state: rest.state,
    inside: rest.inside ?? (kind === "object" || kind === "list" ? new Map() : NOTHING_INSIDE),
    exclusive,
    forced: rest.forced ?? false,
    initial,
    secret: rest.secret ?? secret,
    adopt,
    isKey: rest.isKey,
    hasUnsetEntry: rest.hasUnsetEntry,
    isEmptySecret: rest.isEmptySecret ?? (place.isEmptySecret || (secret && rest.value === "")),
    pattern: rest.pattern,
    missingOutputs: rest.missingOutputs,
  };
}

function below(place: Position, at: Segment, schema: Schema): Position {
  const rule = place.rule === "upsert" && !schema.envelope ? "replace" : place.rule;
  const name = typeof at === "string" ? at.toLowerCase() : undefined;
  const keyFields = place.keyFields
    ?.filter(([first]) => first?.toLowerCase() === name)
    .map((each) => each.slice(1));
  const { secret, isEmptySecret, adopt, once, atomic } = place;
  return { path: [...place.path, at], schema, rule, secret, isEmptySecret, adopt, once, atomic, keyFields };
}

function scalar(input: unknown, path: Path): Scalar {
  if (typeof input === "string" || typeof input === "boolean") return input;
  if (typeof input === "number" && Number.isFinite(input)) return input;
  if (input instanceof Date && !Number.isNaN(input.getTime())) return input.toISOString();
  const what =
    typeof input === "number" ? String(input) : `a ${Object(input).constructor?.name ?? typeof input}`;
  throw invalid(path, `The value is ${what}, which is not JSON.`, "For a resource, use its id.");
}

function compileObject(input: Readonly<Record<string, unknown>>, place: Position): Declared {
  const result = node(place, "object");
  for (const [name, member] of Object.entries(input)) {
    const child = compileAt(member, below(place, name, place.schema.member(name)));
    const key = memberKey(name, place.schema);
    if (hasMark(member, "missing"))
      result.missingOutputs = [...(result.missingOutputs ?? []), ...missingIn(member, name)];
    if (!child) continue;
    if (result.inside.has(key)) {
      throw invalid([...place.path, name], "It is declared twice, in different case.", "Keep one spelling.");
    }
    result.inside.set(key, child);
  }
  result.initial &&= !place.schema.envelope && holdsOnlyInitial(result, place.schema);
  return result;
}

/** An envelope is never written as a whole by itself, but it is with the entry around it. */
function holdsOnlyInitial({ inside }: Declared, schema: Schema): boolean {
  return [...inside].every(([name, child]) => {
    const member = schema.member(name);
    return child.initial || (child.kind === "object" && member.envelope && holdsOnlyInitial(child, member));
  });
}

/** A field of an entry as it was declared, with its marks. */
function rawField(entry: unknown, names: readonly string[]): unknown {
  return names.reduce((outer: unknown, name) => {
    const object = unmarked(outer);
    const members = isPlain(object) ? Object.entries(object) : [];
    const member = members.find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1];
    return hasMark(member, "missing") ? undefined : (member ?? undefined);
  }, entry);
}

/** The outputs with no value at any depth of an input. They count as standing at the member `name`. */
function missingIn(input: unknown, name: string | undefined): MissingOutput[] {
  if (isMarked(input))
    return input.mark === "missing" ? [{ name, hint: input.hint }] : missingIn(input.value, name);
  return Array.isArray(input) || isPlain(input)
    ? Object.values(input).flatMap((part) => missingIn(part, name))
    : [];
}

function isUnset(input: unknown): boolean {
  return hasMark(input, "secret") && !hasMark(input, "unknown") && unmarked(input) === undefined;
}

/** Whether not even its key can be told. */
function isOpaque(entry: unknown): boolean {
  return hasMark(entry, "unknown") || isUnset(entry);
}

function selectorFor(entry: unknown, key: readonly string[], place: Position, index: number): Selector {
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

function compileEntry(
  entry: unknown,
  key: readonly string[] | "value",
  place: Position,
  index: number,
): Declared {
  const schema = place.schema.entry();
  if (key !== "value") {
    const inner = below(place, selectorFor(entry, key, place, index), schema);
    const compiled = compileAt(entry, { ...inner, keyFields: key.map((field) => schema.fieldPath(field)) });
    return compiled ?? node(inner, "object");
  }
  const inner = below(place, { [WHOLE_VALUE]: place.secret ? MASK : index + 1 }, schema);
  const named = isMarked(entry) && entry.mark === "absent" ? entry.value : entry;
  const member = compileAt(named, inner);
  const value = member && plainValue(member);
  if (!member || (value === undefined && !member.state)) {
    throw invalid(place.path, `Entry ${index + 1} names no value.`, 'Write absent("the value").');
  }
  const at = selectorOf(value ?? NOT_KNOWN, "value", place.schema);
  const secret = anyInside(member, (each) => each.secret);
  return { ...member, at, value, secret, inside: new Map(), kind: named === entry ? "value" : "absent" };
}

/** A list that is one value. */
function compileAtomic(entries: readonly unknown[], place: Position): Declared {
  const whole = node(place, "list");
  entries.forEach((entry, index) => {
    const inner = { ...below(place, { index }, place.schema.entry()), rule: "merge" as const, atomic: true };
    const child = compileAt(entry, inner);
    if (child) whole.inside.set(String(index), child);
  });
  const state = (["unset", "unknown"] as const).find((each) =>
    anyInside(whole, (part) => part.state === each),
  );
  const secret = anyInside(whole, (part) => part.secret);
  const missingOutputs = missingIn(entries, undefined);
  return node(place, "value", {
    value: plainValue(whole),
    state,
    secret,
    isEmptySecret: anyInside(whole, (part) => part.isEmptySecret === true),
    pattern: state === "unset" ? plainValue(whole, NOT_KNOWN) : undefined,
    missingOutputs: missingOutputs.length > 0 ? missingOutputs : undefined,
  });
}

/** What a list's key can go by: the entries without their marks. A secret may be no key, since keys are shown in plans. */
function keyView(input: unknown, isMember: boolean): Json {
  if (hasMark(input, "unknown")) return NOT_KNOWN;
  if (hasMark(input, "secret") && !isMember) return null;
  const value = unmarked(input);
  if (Array.isArray(value)) return [];
  if (!isPlain(value)) return value instanceof Date ? value.toJSON() : ((value ?? null) as Json);
  if (hasMark(input, "secret")) return {};
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, keyView(member, false)]));
}

function compileList(input: readonly unknown[], place: Position, chosen: ListKey | undefined): Declared {
  const given = input.filter(
    (entry) => entry !== undefined && entry !== null && !(place.once && hasMark(entry, "absent")),
  );
  const entries = given.filter((entry) => !hasMark(entry, "missing"));
  const known = entries.filter((entry) => !isOpaque(entry));
  const has = (field: string): boolean =>
    known.length > 0 && known.every((entry) => rawField(entry, [field]) !== undefined);
  const fits = (key: ListKey): boolean =>
    (!place.secret || typeof key === "string") &&
    fitsKey(
      known.map((entry) => keyView(entry, true)),
      key,
      place.schema,
    );
  if (chosen === "value" && !fits(chosen)) {
    throw invalid(
      place.path,
      "The list is declared as a set, and holds an object or a list.",
      "Name the field that tells its entries apart, with merge(list, { key }).",
    );
  }
  const key = place.atomic || chosen?.length === 0 ? "none" : (chosen ?? naturalKey(place.schema, has, fits));
  if (key === "none" && (entries.length > 0 || place.schema.key || place.atomic)) {
    return compileAtomic(given, place);
  }
  const missing = given.filter((entry) => hasMark(entry, "missing"));
  const result = node(place, "list", {
    hasUnsetEntry: entries.some(isUnset),
    missingOutputs: missing.length > 0 ? missingIn(missing, undefined) : undefined,
  });
  entries.forEach((entry, index) => {
    if (key === "none") return;
    const child = compileEntry(entry, key, place, index);
    const slot = Object.values(child.at).some(isUnknown)
      ? `?${index}`
      : selectorKey(child.at as Selector, place.schema);
    if (result.inside.has(slot) && key !== "value") {
      const hint =
        "Remove one, or choose another key with merge(list, { key }). With key: [], the list is one value.";
      throw invalid([...place.path, child.at], "Two entries of the list have the same key.", hint);
    }
    result.inside.set(slot, child);
  });
  result.initial &&= [...result.inside.values()].every((child) => child.initial);
  return result;
}

function compileAbsent(named: unknown, place: Position): Declared | undefined {
  if (named === undefined || typeof place.path.at(-1) !== "string") {
    return place.once ? undefined : node(place, "absent");
  }
  throw invalid(
    place.path,
    "absent(...) names an entry, and stands outside a list, where it would remove the whole property.",
    'Write [absent({ name: "b" })] for an entry, { b: absent() } for a member, or absent() for all of it.',
  );
}

function compileAt(input: unknown, outer: Position): Declared | undefined {
  const isKey = outer.keyFields?.some((rest) => rest.length === 0) ?? false;
  if (outer.schema.readOnly && !isKey) return undefined;
  let place = outer;
  let value = input;
  let key: ListKey | undefined;
  let forced = false;
  for (; isMarked(value); value = value.value) {
    const { mark } = value;
    if (place.atomic && (mark === "initial" || mark === "absent")) {
      const reason = `${mark}() cannot stand inside a list that is one value.`;
      throw invalid(place.path, reason, "Wrap the whole list, or give it a key with merge(list, { key }).");
    }
    if (mark === "absent") return compileAbsent(value.value, place);
    if (mark === "missing") return undefined;
    if (mark === "unknown") return node(place, "value", { state: "unknown", forced, isKey });
    place =
      mark === "secret"
        ? { ...place, secret: true, isEmptySecret: value.isEmptySecret }
        : { ...place, rule: place.once ? "initial" : mark };
    if (mark === "secret" && value.value === undefined) return node(place, "value", { state: "unset" });
    if (mark !== "secret") forced = mark === "replace";
    key = value.isSet ? "value" : (value.key ?? key);
  }
  if (value === undefined || value === null) return undefined;
  if (place.schema.interpret) {
    const meant = place.schema.interpret(value);
    if (meant === undefined || meant === null) return undefined;
    if (isMarked(meant)) return compileAt(meant, place);
    value = meant;
  }
  if (isPlain(value)) return compileObject(value, place);
  const result = Array.isArray(value)
    ? compileList(value, place, key)
    : node(place, "value", { value: scalar(value, place.path), isKey });
  // A list whose key is merely not known may hold others' entries, so it is no single value to `replace`.
  const isSingle = result.kind === "value" && (!Array.isArray(value) || place.schema.key === "none");
  return forced && isSingle ? { ...result, forced, exclusive: outer.rule === "replace" } : result;
}

/** Works out the policy, the secrecy and the list keys of every place in a resolved body. */
export function compile(body: unknown, schema: Schema, options: Pick<Position, "adopt" | "once">): Declared {
  const place: Position = { path: [], schema, rule: "merge", secret: false, ...options };
  const root = compileAt(body ?? {}, place);
  if (root?.kind === "object") return root;
  if (hasMark(body, "missing")) return node(place, "object", { missingOutputs: missingIn(body, undefined) });
  if (!root?.state) throw invalid([], "The body is not an object.", "Declare an object of properties.");
  const inside = new Map([["properties", { ...root, at: "properties" }]]);
  return node(place, "object", { inside, hasUnsetEntry: root.state === "unset" });
}
