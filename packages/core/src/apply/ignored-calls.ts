import type { Call, Outcome } from "../base/provider.js";
import { holdsSecret } from "../claims/who-wrote.js";
import { normalText, satisfies } from "../tree/compare.js";
import type { Field } from "../tree/field.js";
import type { FieldEdit } from "../tree/merged.js";

/* Tells when a call has not done its work, though the service has reported no failed operation. */

/** Whether the service has answered that it does not take this method at all. */
export function isRefusedMethod(
  { mayBeIgnored }: Call,
  outcome: Exclude<Outcome, { status: "done" }>,
): boolean {
  const { status } = outcome.error.details;
  return mayBeIgnored === true && (status === 405 || status === 501);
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
