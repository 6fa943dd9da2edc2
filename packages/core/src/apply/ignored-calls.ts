import type { Call, Outcome } from "../base/provider.js";
import { holdsSecret } from "../claims/who-wrote.js";
import { normalText, satisfies } from "../tree/compare.js";
import type { Field } from "../tree/field.js";
import type { FieldEdit } from "../tree/merged.js";

/* An SDK can say that a PATCH changes a property, and be wrong. These two tell when a whole write has to follow. */

/** Whether the service has answered that it does not take this method at all. */
export function isRefusedMethod(
  { mayBeIgnored }: Call,
  outcome: Exclude<Outcome, { status: "done" }>,
): boolean {
  const { status } = outcome.error.details;
  return mayBeIgnored === true && (status === 405 || status === 501);
}

/** Whether the read-back, whose root is `after`, shows one of a call's edits just as it was before. */
export function wasIgnored({ mayBeIgnored }: Call, edits: readonly FieldEdit[], after: Field): boolean {
  const isUnchanged = ({ field, path, after: wanted, refilled }: FieldEdit): boolean => {
    // A secret may read the same whatever is written.
    if (refilled || field.writeOnly || holdsSecret(field)) return false;
    const now = after.find(path);
    const [old, held] = [field.alias ?? field.live, now?.alias ?? now?.live];
    const isAsWanted =
      wanted !== undefined && satisfies(wanted, held, field.schema, { anyCase: false, extras: false });
    return !isAsWanted && normalText(old, field.schema) === normalText(held, field.schema);
  };
  return mayBeIgnored === true && edits.some(isUnchanged);
}
