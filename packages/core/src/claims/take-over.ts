import type { StackRef } from "../base/stack-ref.js";
import { anyClaim, type Claim, claimOnTheWay, isBrought, isContainer, withInside } from "../tree/claim.js";
import type { Field } from "../tree/field.js";
import type { Conflict } from "./conflicts.js";
import type { ResourceRecord } from "./record.js";
import { amendClaims, recordClaims } from "./record-claims.js";
import { borrow, DISOWN, END, INHERIT, STOP_ENFORCING, transitioned } from "./transitions.js";

/** If a person has changed a value since its stack wrote it, the stack that takes it over has found it. */
function isStillBrought(field: Field, claim: Claim): boolean {
  const isChanged = claim.kind === "value" && field.present && !field.writeOnly && !field.isAsSeen(claim);
  return isBrought(claim) && !isChanged;
}

/**
 * An `initial` value moves only as a field of its list entry. Any other, such as a tag in a `replace` that is taken over,
 * was never in conflict, so overwriting it stays a guard.
 */
function canMove(field: Field, claim: Claim): boolean {
  return claim.kind !== "initial" || field.parent?.entry.parent !== undefined;
}

/** The other stack's right to enforce a `replace` does not move with its claim. Its duty to put a value back does. */
function takenOver(theirs: Claim, isOwned: boolean, mine: Claim | undefined): Claim | undefined {
  const duty = theirs.temporary ? [borrow({ ...theirs.temporary, isInherited: true })] : [];
  const moved = transitioned(theirs, isOwned ? INHERIT : DISOWN, ...duty);
  return moved?.tenure ? { ...moved, exclusive: mine?.exclusive } : moved;
}

/** This stack's claims with the moved ones added. `losers` are the stacks that give up all they have at `field`. */
function withMoved(
  field: Field,
  moved: ReadonlySet<Claim | undefined>,
  losers: ReadonlySet<string>,
): Claim | undefined {
  if (field.theirs.length === 0) return field.mine ?? field.exemption;
  const taken = field.theirs.filter(
    ({ stack, claim }) => (losers.has(stack) || moved.has(claim)) && canMove(field, claim),
  );
  const stacks = new Set(taken.map(({ stack }) => stack));
  const inside = field.children.map((child) => withMoved(child, moved, stacks));
  const theirs = taken.find(({ claim }) => claim.kind !== "absent")?.claim;
  const brought = isBrought(field.mine) || taken.some(({ claim }) => isStillBrought(field, claim));
  const own = theirs ? takenOver(theirs, brought, field.mine) : field.mine;
  if (!inside.some(Boolean)) return own ? withInside(own, []) : field.exemption;
  // A claim such as `initial` has no inside. The moved claims need one, or a value in them would stop being a secret.
  const stays = own && (theirs || isContainer(own) || own.secret);
  return withInside(stays ? own : claimOnTheWay(field.storedAt, field.isEntry), inside);
}

/** The record after a stack has taken over the claims that conflict with its program. */
export function takeOver(
  record: ResourceRecord,
  { stack, root, conflicts }: { stack: StackRef; root: Field; conflicts: readonly Conflict[] },
): ResourceRecord {
  const moved = new Set(conflicts.map(({ moves }) => moves));
  const opened = new Set(conflicts.map(({ opens }) => opens));
  const rest = amendClaims(record, (claim) => {
    if (moved.has(claim)) return [END];
    // A replace() that has lost any part to another stack, however deep, is not enforced any more.
    return anyClaim(claim, (each) => moved.has(each) || opened.has(each)) ? [STOP_ENFORCING] : [];
  });
  return recordClaims(rest, {
    stack,
    claims: withMoved(root, moved, new Set()),
    evidence: "partial",
    read: root,
  });
}
