import { GraftError } from "../base/errors.js";
import type { Json } from "../base/json.js";
import { printedPath } from "../base/patterns.js";
import type { Call, Outcome } from "../base/provider.js";
import { isEmpty, normalText, satisfies } from "../tree/compare.js";
import type { Field } from "../tree/field.js";
import { displayPath } from "../tree/mask.js";
import type { FieldEdit } from "../tree/merged.js";
import { holdsSecret } from "../tree/traits.js";

/* Tells when a call has not done its work, though the service has reported no failed operation. */

/** Whether the service has answered that it does not take this method at all. */
export function isRefusedMethod(
  { mayBeIgnored }: Call,
  outcome: Exclude<Outcome, { status: "done" }>,
): boolean {
  const { status } = outcome.error.details;
  return mayBeIgnored === true && (status === 405 || status === 501);
}

/** Whether the caller may not make a call that stands in for narrower ones, as with a role for a group's rules alone. */
export function isDeniedBulk({ isBulk }: Call, outcome: Exclude<Outcome, { status: "done" }>): boolean {
  return isBulk === true && outcome.applied === "no" && outcome.error.details.status === 403;
}

/** Whether the read-back, whose root is `after`, shows an edit's field just as it was before the call. */
function isUnchanged({ field, path, after: wanted }: FieldEdit, after: Field): boolean {
  const now = after.find(path);
  const [old, held] = [field.alias ?? field.live, now?.alias ?? now?.live];
  const isAsWanted =
    wanted !== undefined && satisfies(wanted, held, field.schema, { anyCase: false, extras: false });
  return !isAsWanted && normalText(old, field.schema) === normalText(held, field.schema);
}

function visibleEdits(edits: readonly FieldEdit[]): FieldEdit[] {
  return edits.filter(({ field, refilled }) => !refilled && !field.writeOnly);
}

/** An SDK can say that a PATCH changes a property, and be wrong. A whole write then has to follow. */
export function wasIgnored({ mayBeIgnored }: Call, edits: readonly FieldEdit[], after: Field): boolean {
  // A secret may read the same whatever is written.
  const isIgnored = (edit: FieldEdit): boolean => !holdsSecret(edit.field) && isUnchanged(edit, after);
  return mayBeIgnored === true && visibleEdits(edits).some(isIgnored);
}

/** Whether the read-back could have shown one of a call's edits, and shows none. */
export function changedNothing(edits: readonly FieldEdit[], after: Field): boolean {
  const visible = visibleEdits(edits);
  return visible.length > 0 && visible.every((edit) => isUnchanged(edit, after));
}

const lettersOf = (value: Json | undefined): string =>
  String(value)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}.-]/gu, "");

/** Whether the value that stayed may be the service's own form of the one that was sent. */
function mayBeItsForm({ field, after: wanted = null }: FieldEdit): boolean {
  const { live, schema, mine, theirs } = field;
  if (typeof wanted === "boolean" || schema.alwaysHeld) return false;
  if (satisfies(wanted, live, schema, { anyCase: true, extras: true })) return true;
  // `West Europe` reads as `westeurope`, and the version `8.0` as `8.0.21`.
  if (typeof wanted === "string" && `${lettersOf(live)}.`.startsWith(`${lettersOf(wanted)}.`)) return true;
  // A service that made 128 of the 100 that a stack sent before may make 128 of 110 too.
  return [mine, ...theirs.map(({ claim }) => claim)].some(
    (claim) =>
      claim?.kind === "value" &&
      claim.declared !== undefined &&
      field.isAsSeen(claim) &&
      !field.matches(claim.declared, live),
  );
}

/**
 * The edits that were to change a value, and whose read-back shows the old one. That leaves out a value that no read
 * shows, and a removal: there, a value that stays may be the service's default.
 */
export function ignoredEdits(edits: readonly FieldEdit[], after: Field): FieldEdit[] {
  const isChange = ({ field, after: wanted }: FieldEdit): boolean =>
    field.present && !isEmpty(wanted, field.schema);
  return visibleEdits(edits).filter(
    (edit) => isChange(edit) && isUnchanged(edit, after) && !holdsSecret(edit.field) && !mayBeItsForm(edit),
  );
}

export function ignoredError(id: string, { method }: Call, ignored: readonly FieldEdit[]): GraftError {
  const paths = ignored.map(({ field }) => displayPath(field));
  const reason = `The ${method} was accepted, and did not change ${paths.map(printedPath).join(", ")}: a read still shows the old value.`;
  return new GraftError("Request", reason, {
    id,
    path: paths[0],
    hint: "The value may count only at creation, or change only through a child or an action. `graft type` lists the known cases. To leave it as it is, declare the live value or wrap yours in initial().",
  });
}
