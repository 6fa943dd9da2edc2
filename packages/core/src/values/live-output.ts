import { isDeepStrictEqual } from "node:util";
import { isList, isObject, type Json, memberOf } from "../base/json.js";
import { hasUnknown, isMarker } from "../base/markers.js";
import type { Target } from "../base/provider.js";
import type { Declaration } from "./declaration.js";
import { type Context, type Evaluation, type Evaluator, KNOWN, type Snapshot } from "./evaluation.js";
import { describeMembers, makeOutput, type Output } from "./output.js";

/** Turns a REST body into the shape that programs read. A marker (see markers.ts) may stand at any place in it. */
type Convert = (wire: Json) => Json;

function follow(value: Json | undefined, names: readonly string[]): Json | undefined {
  let current = value;
  for (const name of names) {
    if (isMarker(current)) return current;
    if (isList(current)) current = name === "length" ? current.length : current[Number(name)];
    else current = memberOf(current, name);
  }
  return current ?? undefined;
}

/** Says where a chain of member names breaks off, and what could stand there. `masked` holds no secret. */
function describeMissing(masked: Json | undefined, names: readonly string[]): string {
  const depth = Math.max(
    0,
    names.findIndex((_name, index) => follow(masked, names.slice(0, index + 1)) === undefined),
  );
  const holder = follow(masked, names.slice(0, depth));
  const holderName = depth > 0 ? `"${names.slice(0, depth).join(".")}"` : "The resource";
  return describeMembers(names.join("."), holderName, holder);
}

/** A glance answers only for the single values that it shows. An empty text or list may stand for one that it leaves out. */
function isAnswer(value: Json | undefined, names: readonly string[]): boolean {
  const isEmpty = value === "" || (value === 0 && names.at(-1) === "length");
  return value !== undefined && typeof value !== "object" && !isEmpty;
}

/** Many outputs may read one large document. */
const converted = new WeakMap<object, { readonly convert: Convert; readonly model: Json }>();

function modelOf(wire: Json | undefined, convert: Convert): Json | undefined {
  if (!isObject(wire)) return wire && convert(wire);
  const known = converted.get(wire);
  if (known?.convert === convert) return known.model;
  const model = convert(wire);
  converted.set(wire, { convert, model });
  return model;
}

function reader(
  take: (context: Context, names: readonly string[]) => Promise<Snapshot>,
  convert: Convert,
  names: readonly string[],
  source?: Declaration,
): Evaluator {
  return {
    source,
    step: () => names.join("."),
    member: (name) => reader(take, convert, [...names, name], source),
    async evaluate(context): Promise<Evaluation> {
      const at = (wire: Json | undefined): Json | undefined => follow(modelOf(wire, convert), names);
      const first = await take(context, names);
      const snapshot = first.whole && !isAnswer(at(first.value), names) ? await first.whole() : first;
      const value = at(snapshot.value);
      const secret = !isDeepStrictEqual(value, at(snapshot.masked));
      // Before a write, the service has yet to fill in what is missing, and may add to any object that changes.
      const isChanging = typeof value === "object" && !isDeepStrictEqual(value, at(snapshot.current));
      if (snapshot.pending && (value === undefined || isChanging || hasUnknown(value))) {
        return { state: "unknown", secret };
      }
      if (secret) context.hide(value);
      const hint =
        value === undefined ? describeMissing(modelOf(snapshot.masked, convert), names) : undefined;
      return { state: KNOWN, secret, value, hint };
    },
  };
}

const asItIs: Convert = (wire) => wire;

/** The live state of a declared resource, after the run has written it. `member` leads to a part of it. */
export function liveOutput<T>(
  declaration: Declaration,
  convert: Convert = asItIs,
  member: readonly string[] = [],
): Output<T> {
  return makeOutput(
    reader((context, names) => context.live(declaration, names), convert, member, declaration),
  );
}

/** The live state of a document that the program need not declare. It leaves no claim. */
export function lookupOutput<T>(target: Target): Output<T> {
  return makeOutput(reader((context) => context.lookup(target), asItIs, []));
}
