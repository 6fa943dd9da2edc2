import { types } from "node:util";
import {
  GraftError,
  isDeferred,
  isMarked,
  isPlain,
  joinErrors,
  type Marked,
  type Path,
  type Segment,
} from "#core";
import { nearest, suggest } from "../base/suggest.js";
import type { ObjectShape, Shape, ShapeField } from "../catalogue/catalogue.js";
import { OWN_FIELDS } from "../catalogue/format.js";
import { declarationOf } from "./brand.js";
import { type ModelProperty, modelView } from "./model-view.js";

type Members = Readonly<Record<string, unknown>>;

/** Where a property of a program goes in the REST body. */
interface Destination extends Pick<ModelProperty, "within"> {
  readonly field: Pick<ShapeField, "name" | "shape" | "readOnly">;
}

/** Where the conversion stands. Errors give the path in the program's own names. */
interface ArgumentPath {
  readonly path: Path;
  /** Inside a secret, where even names and keys stay out of messages. */
  readonly secret: boolean;
  readonly found: Found;
}

/** What the conversion notes as it goes on, so that all mistakes are reported at once. */
interface Found {
  readonly mistakes: GraftError[];
  readonly readOnly: Path[];
  /** The API version is not the SDK's, so a property that the model lacks is no mistake. The plan warns of it. */
  readonly isOtherVersion: boolean;
}

const ANY: Shape = { kind: "any" };
const NEWER =
  "For a property that the typed class does not have, pass an `apiVersion` that has it, or use GenericResource.";
/** What ARM's contract puts beside a resource's `properties`. */
const ENVELOPE = [
  "location",
  "tags",
  "sku",
  "kind",
  "identity",
  "plan",
  "zones",
  "managedBy",
  "extendedLocation",
];

const into = (place: ArgumentPath, step: Segment): ArgumentPath =>
  place.secret ? place : { path: [...place.path, step], secret: false, found: place.found };

function mistake(path: Path, reason: string, hint: string): GraftError {
  return new GraftError("InvalidProgram", reason, { path, hint });
}

function refuse({ path }: ArgumentPath, reason: string, hint: string): never {
  throw mistake(path, reason, hint);
}

/** Converts one part. A mistake in it is noted, and the part left out. */
function noting<T>({ found }: ArgumentPath, conversion: () => T): T | undefined {
  try {
    return conversion();
  } catch (error) {
    if (!GraftError.is(error)) throw error;
    found.mistakes.push(error);
    return undefined;
  }
}

function writableNames(shape: ObjectShape): string[] {
  return [...modelView(shape)].filter(([, { field }]) => !field.readOnly).map(([name]) => name);
}

/** Where a property travels that the model lacks: among the flattened `properties`, if there are any. */
function furtherProperty(shape: ObjectShape, name: string): Destination {
  const inner = shape.fields.get("properties");
  const within = inner?.flattened && !ENVELOPE.includes(name) ? [inner.name] : [];
  return { field: { name, shape: ANY, readOnly: false }, within };
}

function propertyOf(shape: ObjectShape, name: string, place: ArgumentPath): Destination {
  const property = modelView(shape).get(name);
  if (property) return property;
  if (shape.fields.get(name.toLowerCase())?.flattened) {
    refuse(
      into(place, name),
      "There is no such property here.",
      `Write its members in its place, one level up.`,
    );
  }
  const byRestName = [...modelView(shape)].find(([, { field }]) => field.name === name && !field.readOnly);
  if (byRestName) {
    refuse(
      into(place, name),
      "That is its name in the REST body and in Bicep.",
      `Here, write "${byRestName[0]}".`,
    );
  }
  if (place.found.isOtherVersion && name !== "__proto__") return furtherProperty(shape, name);
  const names = writableNames(shape);
  const hint = suggest(name, names);
  return refuse(
    into(place, name),
    "There is no such property.",
    nearest(name, names) ? hint : `${hint} ${NEWER}`,
  );
}

/** A key field as the schema finds it: its REST name, after its flattened objects where the name alone is ambiguous. */
function keyField(key: string, entry: Shape, place: ArgumentPath): string {
  if (entry.kind !== "object" || entry.open) return key;
  const [name = "", ...rest] = key.split(".");
  const { field, within } =
    modelView(entry).get(name) ??
    refuse(
      place,
      `The entries have no key field ${JSON.stringify(name)}.`,
      suggest(name, writableNames(entry)),
    );
  const ambiguous = within.length > 0 && entry.fields.has(field.name.toLowerCase());
  const inner = rest.length > 0 ? [keyField(rest.join("."), field.shape, place)] : [];
  return [...(ambiguous ? within : []), field.name, ...inner].join(".");
}

function convertMarked(input: Marked, shape: Shape, place: ArgumentPath): Marked {
  const value = convert(input.value, shape, input.mark === "secret" ? { ...place, secret: true } : place);
  const key = input.key?.map((field) => keyField(field, shape.kind === "list" ? shape.of : ANY, place));
  return { ...input, value, key };
}

function convertMap(input: Members, of: Shape, place: ArgumentPath): Members {
  return Object.fromEntries(
    Object.entries(input).map(([key, value]) => [key, convert(value, of, into(place, key))]),
  );
}

function convertObject(input: Members, shape: ObjectShape, place: ArgumentPath): Members {
  const wire: Record<string, unknown> = {};
  let others: Members = {};
  for (const name of Object.keys(input)) {
    const value = input[name];
    const here = into(place, name);
    if (name === shape.othersName) {
      if (isMarked(value))
        noting(here, () =>
          refuse(
            here,
            "This object is not part of Azure's REST body: only its members are.",
            "Put policies on its members.",
          ),
        );
      others = convert(value, { kind: "map", of: ANY }, here) as Members;
    } else if (shape.open && !shape.othersName && !modelView(shape).has(name)) {
      others = { ...others, [name]: convert(value, ANY, here) };
    } else {
      const property = noting(place, () => propertyOf(shape, name, place));
      if (!property || value === undefined || value === null) continue;
      const { field, within } = property;
      if (field.readOnly) place.found.readOnly.push(here.path);
      let holder = wire;
      for (const step of within) {
        holder[step] ??= {};
        holder = holder[step] as Record<string, unknown>;
      }
      holder[field.name] = convert(value, field.shape, here);
    }
  }
  return shape.open || shape.othersName ? { ...others, ...wire } : wire;
}

function entryStep(entry: unknown, index: number): Segment {
  const members = isMarked(entry) && entry.mark !== "secret" ? entry.value : entry;
  return { name: isPlain(members) && typeof members.name === "string" ? members.name : index };
}

function convertSingle(input: unknown, shape: Shape, place: ArgumentPath): unknown {
  const encoding = "encoding" in shape ? shape.encoding : undefined;
  if (types.isUint8Array(input))
    return Buffer.from(input).toString(encoding === "base64url" ? encoding : "base64");
  const date = encoding === "seconds" && typeof input === "string" ? new Date(input) : input;
  if (!types.isDate(date)) return input;
  if (Number.isNaN(date.getTime()))
    refuse(place, "This date is not valid.", "Write it as 2030-01-31T12:00:00Z.");
  if (encoding === "seconds") return Math.floor(date.getTime() / 1000);
  if (encoding === "rfc1123") return date.toUTCString();
  return encoding === "day" ? date.toISOString().slice(0, 10) : date.toISOString();
}

const SINGLE = "a single value";
const WANTED: Partial<Record<Shape["kind"], string>> = {
  list: "a list",
  map: "an object",
  object: "an object",
};

function kindOf(input: unknown, place: ArgumentPath): string {
  if (Array.isArray(input)) return "a list";
  if (isPlain(input)) return "an object";
  if (declarationOf(input))
    refuse(place, "A resource is not a value.", "Write `resource.id`, or `{ id: resource.id }`.");
  const scalar = ["string", "boolean"].includes(typeof input) || Number.isFinite(input);
  if (scalar || types.isDate(input) || types.isUint8Array(input)) return SINGLE;
  const what = typeof input === "number" ? input : (Object(input).constructor?.name ?? "object");
  return refuse(
    place,
    `${what} cannot be sent to Azure.`,
    "Give text, a number, a boolean, a list or a plain object.",
  );
}

function convert(input: unknown, shape: Shape, place: ArgumentPath): unknown {
  if (input === undefined || input === null || isDeferred(input)) return input;
  return noting(place, () => convertGiven(input, shape, place));
}

function convertGiven(input: unknown, shape: Shape, place: ArgumentPath): unknown {
  if (isMarked(input)) return convertMarked(input, shape, place);
  const given = kindOf(input, place);
  const wanted = WANTED[shape.kind] ?? SINGLE;
  if (shape.kind !== "any" && given !== wanted) {
    refuse(place, `This must be ${wanted}, and is ${given}.`, "Run tsc on the program to see the type.");
  }
  const of = "of" in shape ? shape.of : ANY;
  if (Array.isArray(input))
    return input.map((entry, index) => convert(entry, of, into(place, entryStep(entry, index))));
  if (!isPlain(input)) return convertSingle(input, shape, place);
  return shape.kind === "object" ? convertObject(input, shape, place) : convertMap(input, of, place);
}

/** The arguments that follow from the resource's id, although its model may let them be written. */
function ownFieldsIn(args: unknown, shape: Shape): string[] {
  if (!isPlain(args) || shape.kind !== "object") return [];
  return OWN_FIELDS.filter(
    (name) => modelView(shape).get(name)?.within.length === 0 && (args[name] ?? undefined) !== undefined,
  );
}

/**
 * Resolved arguments in the REST shape, with every mark still on the value that it was on. `written` is the same
 * before its outputs were resolved: a read-only field is refused there, but may come along in a live object.
 */
export function toWire(
  resolved: unknown,
  shape: Shape,
  written: unknown = resolved,
  isOtherVersion = false,
): unknown {
  const run = (input: unknown): Found & { wire: unknown } => {
    const found: Found = { mistakes: [], readOnly: [], isOtherVersion };
    return { wire: convert(input, shape, { path: [], secret: false, found }), ...found };
  };
  const { wire, mistakes, readOnly } = run(resolved);
  const own = ownFieldsIn(written, shape);
  const setByAzure = (readOnly.length > 0 ? run(written).readOnly : [])
    .filter((path) => !own.some((name) => path.length === 1 && path[0] === name))
    .map((path) => mistake(path, "Azure sets this property.", "Remove it. It can be read as an output."));
  const notArguments = own.map((name) =>
    mistake([], `\`${name}\` is not an argument: it follows from the id, or Azure sets it.`, "Remove it."),
  );
  const [first, ...others] = [...notArguments, ...mistakes, ...setByAzure];
  if (first) throw joinErrors(first, others);
  return wire;
}
