import { isUnknown, MASK, NOT_KNOWN } from "../base/markers.js";
import { type Selector, WHOLE_VALUE } from "../base/path.js";
import type { ListKey, Schema } from "../base/schema.js";
import { memberKey } from "../tree/compare.js";
import { anyInside, type Declared, plainValue } from "../tree/declared.js";
import { fitsKey, naturalKey, selectorKey, selectorOf } from "../tree/list-keys.js";
import { isPlain } from "../values/evaluation.js";
import { hasMark, isMarked, type Marked } from "../values/marked.js";
import { isOpaque, isUnset, keyView, rawField, selectorFor } from "./entry-keys.js";
import { emptyPolicyAt, missingIn } from "./omissions.js";
import { underPlacedPolicy } from "./placed-policies.js";
import { below, invalid, node, type Position, scalar } from "./position.js";
import { asExistingEntry, asTemporary, chosenValue } from "./single-policies.js";

/** Notes a member or an entry that declares nothing, if the program seems to have meant it to. */
function noteOmission(holder: Declared, input: unknown, name: string | undefined): void {
  if (!isMarked(input)) return;
  if (hasMark(input, "missing"))
    holder.missingOutputs = [...(holder.missingOutputs ?? []), ...missingIn(input, name)];
  else holder.emptyPolicies = [...(holder.emptyPolicies ?? []), ...emptyPolicyAt(input, name)];
}

function isOmitted(entry: unknown): boolean {
  return hasMark(entry, "missing") || emptyPolicyAt(entry, undefined).length > 0;
}

/** `null` declares nothing, except inside the user's own JSON. */
function isNothing(value: unknown, schema: Schema): boolean {
  return value === undefined || (value === null && schema.ownJson !== "part");
}

/** A `null` inside an output's value counts as missing, unless it is a value at this place. */
function withOwnNull(input: unknown, schema: Schema): unknown {
  const isNull = isMarked(input) && input.mark === "missing" && input.value === null;
  return isNull && schema.ownJson === "part" ? null : input;
}

function compileUnderPolicies(input: unknown, place: Position): Declared | undefined {
  return place.policies ? compileAt(...underPlacedPolicy(input, place)) : compileAt(input, place);
}

function compileObject(input: Readonly<Record<string, unknown>>, place: Position): Declared {
  const result = node(place, "object");
  for (const name of Object.keys(input)) {
    const member = input[name];
    const child = compileUnderPolicies(member, below(place, name, place.schema.member(name)));
    const key = memberKey(name, place.schema);
    if (!child) {
      noteOmission(result, member, name);
      continue;
    }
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

function compileEntry(
  entry: unknown,
  key: readonly string[] | "value",
  place: Position,
  index: number,
): Declared {
  const schema = place.schema.entry();
  if (key !== "value") {
    const inner = below(place, selectorFor(entry, key, place, index), schema);
    const keyFields = key.map((field) => schema.fieldPath(field));
    const compiled = compileUnderPolicies(entry, { ...inner, keyFields });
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
    emptyPolicies: entries.flatMap((entry) => emptyPolicyAt(entry, undefined)),
  });
}

function compileList(input: readonly unknown[], place: Position, chosen: ListKey | undefined): Declared {
  const { schema } = place;
  const given = input
    .map((entry) => withOwnNull(entry, schema.entry()))
    .filter((entry) => !isNothing(entry, schema.entry()) && !(place.once && hasMark(entry, "absent")));
  const entries = given.filter((entry) => !isOmitted(entry));
  const known = entries.filter((entry) => !isOpaque(entry));
  const tellsApart = (key: ListKey): boolean =>
    fitsKey(
      known.map((entry) => keyView(entry, true)),
      key,
      schema,
    );
  // The user's own JSON may well have two entries with one name.
  const has = (field: string): boolean =>
    known.length > 0 &&
    known.every((entry) => rawField(entry, [field]) !== undefined) &&
    (!schema.entry().ownJson || tellsApart([field]));
  const fits = (key: ListKey): boolean => (!place.secret || typeof key === "string") && tellsApart(key);
  if (chosen === "value" && !fits(chosen)) {
    throw invalid(
      place.path,
      "The list is declared as a set, and holds an object or a list.",
      "Name the field that tells its entries apart, with merge(list, { key }).",
    );
  }
  const natural = (): ListKey => {
    const usual = naturalKey(schema, has, fits);
    return place.allowsTwins && typeof usual !== "string" && !tellsApart(usual) ? "none" : usual;
  };
  const key = place.atomic || chosen?.length === 0 ? "none" : (chosen ?? natural());
  if (key === "none" && (entries.length > 0 || place.schema.key || place.atomic)) {
    return compileAtomic(given, place);
  }
  const result = node(place, "list", { hasUnsetEntry: entries.some(isUnset) });
  for (const entry of given.filter(isOmitted)) noteOmission(result, entry, undefined);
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

/** What is declared in place of an output with no value. Whatever else the output gave before is then missing. */
function standIn({ value, hint }: Marked, place: Position): Declared | undefined {
  const declared = isPlain(value) ? compileAt(value, place) : undefined;
  return declared && { ...declared, missingOutputs: [{ name: undefined, hint }] };
}

function compileAt(input: unknown, outer: Position): Declared | undefined {
  const isKey = outer.keyFields?.some((rest) => rest.length === 0) ?? false;
  if (outer.schema.readOnly && !isKey) return undefined;
  let place = outer;
  let value = withOwnNull(input, outer.schema);
  let key: ListKey | undefined;
  let isInReplace = false;
  for (; isMarked(value); value = value.value) {
    const { mark } = value;
    if (place.atomic && (mark === "initial" || mark === "absent")) {
      const reason = `${mark}() cannot be used inside this list, which has no key and so is written as one value.`;
      throw invalid(place.path, reason, "Wrap the whole list, or give it a key with merge(list, { key }).");
    }
    if (mark === "absent") return compileAbsent(value.value, place);
    if (mark === "missing") return standIn(value, place);
    if (mark === "yielding") {
      const inner = compileAt(value.value, place);
      return inner && { ...inner, yields: true };
    }
    if (mark === "chosen") return chosenValue(value, place);
    if (mark === "temporary" || mark === "existing") {
      const inner = compileAt(
        value.value,
        mark === "temporary" && !place.once ? { ...place, rule: "merge" } : place,
      );
      return inner && (mark === "temporary" ? asTemporary(inner, place) : asExistingEntry(inner, place));
    }
    if (mark === "unknown")
      return node(place, "value", { state: "unknown", isSingleReplace: isInReplace, isKey });
    place =
      mark === "secret"
        ? { ...place, secret: true, isEmptySecret: value.isEmptySecret }
        : { ...place, rule: place.once ? "initial" : mark };
    if (mark === "secret" && value.value === undefined) return node(place, "value", { state: "unset" });
    if (mark !== "secret") isInReplace = mark === "replace";
    key = value.isSet ? "value" : (value.key ?? key);
  }
  if (isNothing(value, place.schema)) return undefined;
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
  return isInReplace && isSingle
    ? { ...result, isSingleReplace: true, exclusive: outer.rule === "replace" }
    : result;
}

/** Works out the policy, the secrecy and the list keys of every place in a resolved body. */
export function compile(
  body: unknown,
  schema: Schema,
  options: Pick<Position, "adopt" | "once" | "policies" | "allowsTwins">,
): Declared {
  const place: Position = { path: [], schema, rule: "merge", secret: false, ...options };
  const root = compileAt(body ?? {}, place);
  if (root?.kind === "object") return root;
  if (hasMark(body, "missing")) return node(place, "object", { missingOutputs: missingIn(body, undefined) });
  if (!root?.state) throw invalid([], "The body is not an object.", "Declare an object of properties.");
  const inside = new Map([["properties", { ...root, at: "properties" }]]);
  return node(place, "object", { inside, hasUnsetEntry: root.state === "unset" });
}
