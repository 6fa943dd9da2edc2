import { GraftError } from "../base/errors.js";
import { isList, isObject, type Scalar } from "../base/json.js";
import { hasUnknown } from "../base/markers.js";
import { printedPath } from "../base/patterns.js";
import { borrow, transitioned } from "../claims/transitions.js";
import { sharers } from "../claims/who-wrote.js";
import { anyClaim, withInside } from "../tree/claim.js";
import { satisfies } from "../tree/compare.js";
import type { Declared } from "../tree/declared.js";
import { plainValue } from "../tree/declared.js";
import type { Field } from "../tree/field.js";
import { displayPath, displayValue } from "../tree/mask.js";
import type { FieldEdit } from "../tree/merged.js";
import { assemble, type Merged, unchanged } from "../tree/merged.js";
import { isNeeded, isUnchosen } from "../tree/traits.js";
import type { MergeNotes } from "./merge-notes.js";

/*
 * `temporary(value)` sets a value for as long as a stack declares it. The stack has borrowed the place, and its claim holds
 * the value to put back. All that follows from that is here: the rest of the merge calls the exported functions.
 */

function holds(field: Field, value: Scalar): boolean {
  return field.matches(field.digest(value), field.live);
}

/** The value to put back. While live is what some holder of a `temporary` set, it is the value from before that. */
function earlierValue(field: Field): Scalar {
  const { live, mine, theirs } = field;
  const holder = [mine, ...theirs.map(({ claim }) => claim)].find(
    (claim) => claim?.temporary && field.isAsSeen(claim),
  );
  if (holder?.temporary) return holder.temporary.earlier;
  // A variable that is not there has no earlier value, whatever its name. A secret place may hide one.
  if (live === undefined && !field.schema.secret && !field.writeOnly) return null;
  if (!field.secret && !isList(live) && !isObject(live)) return live ?? null;
  const what = field.secret ? "a secret" : "a list or an object";
  throw new GraftError(
    "InvalidProgram",
    `temporary() would have to store the live value in the ledger, and that is ${what}.`,
    {
      path: field.path,
      hint: "Declare the value without temporary().",
    },
  );
}

/** A value that would stay, in place of one that `temporary()` overwrote with no guard. */
function noteIfMadePermanent(field: Field, notes: MergeNotes, isWrittenOnce: boolean): void {
  const { mine, declared, live, schema } = field;
  if (isWrittenOnce && mine?.inside)
    for (const child of field.children) noteIfMadePermanent(child, notes, true);
  const { earlier = null, isInherited } = mine?.temporary ?? {};
  if (earlier === null || (isInherited && !isWrittenOnce) || !field.isAsSeen(mine) || holds(field, earlier))
    return;
  const after = isWrittenOnce || !declared ? live : plainValue(declared);
  if (hasUnknown(after) || satisfies(earlier, after, schema, { anyCase: true, extras: false })) return;
  const detail = JSON.stringify(displayValue(field, earlier));
  notes.proposals.push({ cause: "permanent", origin: "foreign", field, after, detail });
}

/** The merge of a declared field, with a claim that says what is to go back later, if anything is. */
export function withBorrowing(merged: Merged, declared: Declared, notes: MergeNotes): Merged {
  const { field, claim } = merged;
  if (declared.temporary && !declared.initial && !declared.ignored) {
    const earlier = earlierValue(field);
    // If a person has changed the value meanwhile, theirs is the one to put back, whichever holder leaves last.
    for (const { claim: other } of field.theirs) {
      if (other.temporary && other.temporary.earlier !== earlier)
        notes.amend(other, borrow({ ...other.temporary, earlier }));
    }
    return { ...merged, claim: transitioned(claim, borrow({ earlier })) };
  }
  if (declared.kind !== "absent")
    noteIfMadePermanent(field, notes, !merged.inside && (declared.initial || !!declared.ignored));
  const temporary = field.mine?.temporary;
  return temporary?.isInherited && field.isAsSeen(field.mine)
    ? { ...merged, claim: transitioned(claim, borrow(temporary)) }
    : merged;
}

/** Leaves it to the other stacks that declare the value to put the earlier one back. The last of them does. */
export function passOnEarlierValue(field: Field, notes: MergeNotes): void {
  const { mine } = field;
  if (!mine?.temporary || field.matches(mine.declared, mine.temporary.earlier)) return;
  for (const { claim } of sharers(field)) {
    const isSameValue = (claim.seen ?? claim.declared) === (mine.seen ?? mine.declared);
    if (isSameValue && !claim.temporary) notes.amend(claim, borrow({ ...mine.temporary, isInherited: true }));
  }
}

/** Puts the earlier value back, unless another stack still declares the place or someone has changed the value. */
function restore(field: Field, earlier: Scalar, notes: MergeNotes): Merged {
  passOnEarlierValue(field, notes);
  if (sharers(field).length > 0 || holds(field, earlier)) return unchanged(field);
  if (!field.isAsSeen(field.mine)) {
    notes.warn(
      field,
      "Its earlier value is not put back, because someone has changed it since temporary() set it.",
    );
    return unchanged(field);
  }
  // A rule that was created with a temporary priority has no earlier one, and cannot do without.
  if (earlier === null && (isUnchosen(field) || isNeeded(field))) return unchanged(field);
  return { field, value: earlier ?? undefined, isRestored: true };
}

/** A field that stays, with the earlier value back at each place in it that the stack has borrowed. Its other claims stay. */
export function withEarlierValues(field: Field, notes: MergeNotes): Merged {
  const { mine } = field;
  if (mine?.temporary) return restore(field, mine.temporary.earlier, notes);
  if (!mine || !anyClaim(mine, ({ tenure }) => tenure === "borrowed"))
    return unchanged(field, mine ?? field.exemption);
  const inside = field.children.map((child) => withEarlierValues(child, notes));
  return {
    field,
    value: assemble(field, inside),
    claim: withInside(
      mine,
      inside.map(({ claim }) => claim),
    ),
    inside,
  };
}

/** Names each earlier value that nobody will put back once the stack is forgotten, which writes nothing to the service. */
export function forgottenEarlierValues(field: Field): string[] {
  const { mine } = field;
  if (mine?.inside) return field.children.flatMap(forgottenEarlierValues);
  if (!mine?.temporary || sharers(field).length > 0) return [];
  const earlier = JSON.stringify(displayValue(field, mine.temporary.earlier)) ?? "unset";
  return [`${printedPath(displayPath(field))} keeps its temporary value. Before that, it was ${earlier}.`];
}

/** Whether an edit sets a `temporary` value, or puts the earlier one back. */
export function isTemporaryEdit({ field, merged }: FieldEdit): boolean {
  return Boolean(field.declared?.temporary || merged.isRestored);
}
