import { isList, isObject, type Json, type Scalar } from "../base/json.js";
import { displayScalar, isUnknown, WITHHELD } from "../base/markers.js";
import { displaySelector, type Path } from "../base/path.js";
import type { Field } from "./field.js";

interface CopyOptions {
  readonly includes: (field: Field) => boolean;
  /** Whether `WITHHELD` takes the place of each secret. */
  readonly mask: boolean;
  readonly scalar: (value: Scalar) => Scalar;
}

function copy(field: Field, options: CopyOptions): Json | undefined {
  const { live } = field;
  if (live === undefined) return undefined;
  const isSecret = options.mask && field.secret && field.present;
  if (!isList(live) && !isObject(live)) {
    // The name of an entry in a secret list is part of its path, so it is shown anyway.
    const isShown = isUnknown(live) || (field.isKey && !field.schema.secret);
    return options.scalar(isSecret && !isShown ? WITHHELD : live);
  }
  if (isSecret && (field.isLeaf || field.declared?.kind === "value")) return options.scalar(WITHHELD);
  const members: [Field["at"], Json][] = [];
  for (const child of field.children) {
    const value = options.includes(child) ? copy(child, options) : undefined;
    if (value !== undefined) members.push([child.at, value]);
  }
  return isList(live) ? members.map(([, value]) => value) : Object.fromEntries(members);
}

const FOR_DISPLAY: CopyOptions = {
  includes: (field) => field.present && (!field.schema.readOnly || field.isKey),
  mask: true,
  scalar: displayScalar,
};

/** A value at a field as a plan shows it: plain JSON, with secrets masked and without what is read-only or empty. */
export function displayValue(field: Field, value: Json | undefined): Json | undefined {
  if (value === undefined) return undefined;
  const shown = copy(value === field.live ? field : field.withLive(value), FOR_DISPLAY);
  return shown === null && field.schema.ownJson !== "part" ? undefined : shown;
}

/** A field's path as a plan shows it. */
export function displayPath(field: Field): Path {
  return field.path.map((segment) => (typeof segment === "string" ? segment : displaySelector(segment)));
}

/** The value at a field as outputs read it. A write that is `pending` may change what is volatile, so that is left out. */
export function valueForOutputs(
  field: Field,
  options: { pending: boolean; mask: boolean },
): Json | undefined {
  const includes = (child: Field): boolean => !(options.pending && child.schema.volatile);
  return copy(field, { includes, mask: options.mask, scalar: (value) => value });
}

/** The value at a field with its secrets masked, and with one place left out if that is given. Unknown values stay so. */
export function maskedValue(field: Field, without?: Field): Json | undefined {
  const scalar = (value: Scalar): Scalar => (isUnknown(value) ? value : displayScalar(value));
  return copy(field, { includes: (child) => child !== without, mask: true, scalar });
}

/** The secret values at or under a field. */
export function secretsIn(field: Field): Json[] {
  if (field.live === undefined || field.isKey) return [];
  return field.secret && field.isLeaf ? [field.live] : field.children.flatMap(secretsIn);
}
