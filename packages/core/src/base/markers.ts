import type { Json, Scalar } from "./json.js";

/*
 * Two markers can stand anywhere in a document while a plan is made. They are symbols, so that no text of a user's is
 * ever taken for one. They are typed as scalars because all code that walks a document passes them on like one.
 */

/** Stands for a value that only the run can tell, such as the principal id of an identity that is not created yet. */
export const NOT_KNOWN = Symbol.for("graft.unknown") as unknown as Scalar;
/** Stands for a secret, in the copy of a document from which outputs learn whether they are secret. */
export const WITHHELD = Symbol.for("graft.secret") as unknown as Scalar;

/** What a plan shows in place of a value that only the run can tell. */
export const UNKNOWN = "(known after apply)";
/** What plans, events, errors and outputs show in place of a secret. */
export const MASK = "(secret)";

export function isUnknown(value: unknown): boolean {
  return value === NOT_KNOWN;
}

export function isMarker(value: unknown): boolean {
  return value === NOT_KNOWN || value === WITHHELD;
}

/** Whether a value is unknown, or has an unknown part. */
export function hasUnknown(value: Json | undefined): boolean {
  if (typeof value !== "object" || value === null) return isUnknown(value);
  return Object.values(value).some(hasUnknown);
}

/** A scalar as a plan shows it. */
export function displayScalar(value: Scalar): Scalar {
  if (value === NOT_KNOWN) return UNKNOWN;
  return value === WITHHELD ? MASK : value;
}
