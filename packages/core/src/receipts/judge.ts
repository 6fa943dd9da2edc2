import { MASK } from "../base/markers.js";
import { howFilled, isFilled, sharers } from "../claims/who-wrote.js";
import { anyClaim, isBrought } from "../tree/claim.js";
import { normalText, satisfies } from "../tree/compare.js";
import { counterpart } from "../tree/counterparts.js";
import type { Field } from "../tree/field.js";
import { holdsImmutable, holdsUnfetched, isUnchosen } from "../tree/traits.js";
import { isNameless, segmentOf, shownValue } from "./places.js";
import type { ReceiptChange } from "./receipt.js";

/* Compares one change of a receipt with what is live now. Whether its reverse is allowed is for the rule table to say. */

export type Judgement = { readonly field: Field; readonly change: ReceiptChange } & (
  | {
      readonly kind: "reverse";
      /** The values that are not as the run left them, and that the reverse would lose. */
      readonly changedSince: readonly Field[];
    }
  | { readonly kind: "impossible"; readonly reason: string }
  /** The place is hidden, and has not been fetched. */
  | { readonly kind: "unread" }
);

const LENIENT = { anyCase: true, extras: true };

const LOST = {
  secret: "The earlier value is, or holds, a secret. A receipt has no secrets.",
  unreadable: "The earlier value could not be read, wholly or in part.",
} as const;

function isSame(field: Field, value: ReceiptChange["before"]): boolean {
  if (field.isEntry && field.present !== (value !== undefined)) return false;
  return normalText(field.live, field.schema) === normalText(value, field.schema);
}

function isHidden({ schema, parent }: Field): boolean {
  return schema.hidden !== undefined || (parent !== undefined && isHidden(parent));
}

/** Whether a single value is the one that the run left. Only the ledger's digest can tell that of a secret. */
function isAsLeft(field: Field, left: ReceiptChange["after"], { isUnconfirmed }: ReceiptChange): boolean {
  const isUntold = JSON.stringify(left)?.includes(MASK) || (left === undefined && isHidden(field));
  // A secret that the stack has found is not the one that it wrote: a later program has followed somebody's change.
  if (isUntold) return field.mine?.tenure !== "found" && field.isAsSeen(field.mine);
  return (
    isSame(field, left) ||
    (isUnconfirmed === true && left !== undefined && satisfies(left, field.live, field.schema, LENIENT))
  );
}

/** The values at or under a field that somebody has set since the run. `left` is the field as the run left it. */
function setSince(field: Field, left: Field | undefined, change: ReceiptChange): Field[] {
  if (field.parent && (isUnchosen(field) || field.schema.singleUse)) return [];
  if (field.isLeaf) return isFilled(field) || isAsLeft(field, left?.live, change) ? [] : [field];
  if (field.isEntry && !left?.present && !isHidden(field) && !isFilled(field)) return [field];
  return field.children.flatMap((child) => setSince(child, counterpart(left, child), change));
}

/** Why something that the run added has to stay, if so. */
function whyItStays(field: Field): string | undefined {
  const { mine, schema, parent } = field;
  const [sharer] = sharers(field);
  if (sharer) return `Stack "${sharer.stack}" declares it too, or something in it.`;
  if (anyClaim(mine, ({ protect }) => protect === true)) return "It is protected.";
  if (anyClaim(mine, ({ retain }) => retain === true)) return "It has retainOnDelete.";
  if (!parent && !isBrought(mine))
    return "The ledger does not show that this stack created the resource that is there now.";
  if (schema.required)
    return parent ? "The resource cannot do without it." : "It can be deleted only with its parent.";
  return holdsImmutable(field) ? "It cannot change in place." : undefined;
}

/** An object that the run added, and in which others have set something since, loses only what the run put in it. */
function judgeMembers(field: Field, change: ReceiptChange): Judgement[] {
  const left = field.withLive(change.after);
  return field.children.flatMap((child) => {
    const after = counterpart(left, child);
    if (!after?.present || (child.isLeaf && isFilled(child) && !child.mine)) return [];
    const path = [...change.path, segmentOf(child)];
    return judge(child, { path, after: after.live, isUnconfirmed: change.isUnconfirmed });
  });
}

function judgeAddition(field: Field, change: ReceiptChange): Judgement[] {
  if (!field.present || (field.parent && isUnchosen(field) && !field.schema.serviceOwned)) return [];
  const changedSince = setSince(field, field.withLive(change.after), change);
  const reason = whyItStays(field);
  const canSplit = !field.isEntry && !field.isLeaf && !field.children.some(isNameless);
  if (canSplit && (reason || changedSince.length > 0)) return judgeMembers(field, change);
  if (!reason) return [{ kind: "reverse", field, change, changedSince }];
  const { required, defaultValue } = field.schema;
  const hasDefault =
    required && defaultValue !== undefined && !field.immutable && sharers(field).length === 0;
  return hasDefault
    ? judge(field, { ...change, before: defaultValue })
    : [{ kind: "impossible", field, change, reason }];
}

/** What it takes to undo one change. Nothing, if the place has its earlier value already. */
export function judge(field: Field, change: ReceiptChange): Judgement[] {
  const { before, after, lost } = change;
  const impossible = (reason: string): Judgement[] => [{ kind: "impossible", field, change, reason }];
  // A revision's suffix can never be used again. The service names the revision that the undo makes.
  if (field.schema.singleUse) return [];
  if (lost) return impossible(LOST[lost]);
  if (field.parent && !field.parent.entry.present) {
    return before === undefined
      ? []
      : impossible("The resource or entry that held it has been deleted since.");
  }
  if (field.parent && holdsUnfetched(field)) return [{ kind: "unread", field, change }];
  if (field.writeOnly)
    return impossible("It cannot be read, so it cannot be compared with what the run left.");
  if (before === undefined) return judgeAddition(field, change);
  if (
    isSame(field, before) ||
    normalText(shownValue(field), field.schema) === normalText(before, field.schema)
  )
    return [];
  if (field.immutable) return impossible("It cannot change in place.");
  const isUnchanged =
    after === undefined
      ? isUnchosen(field) || howFilled(field) === "default"
      : isAsLeft(field, after, change);
  return [{ kind: "reverse", field, change, changedSince: isUnchanged ? [] : [field] }];
}
