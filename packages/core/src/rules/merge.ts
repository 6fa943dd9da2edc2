import { isUnknown } from "../base/markers.js";
import { enforcerOf } from "../claims/enforcement.js";
import { sharers } from "../claims/who-wrote.js";
import type { BranchClaim, EntryClaim } from "../tree/claim.js";
import { anyClaim, type Claim, isBrought, withInside } from "../tree/claim.js";
import { anyInside, type Declared, plainValue } from "../tree/declared.js";
import type { Field } from "../tree/field.js";
import { assemble, isNewEntry, type Merged, removed, unchanged } from "../tree/merged.js";
import { clear } from "./clear.js";
import { withoutStaleCompanions } from "./companions.js";
import { handOver, letGo } from "./let-go.js";
import type { MergeNotes } from "./merge-notes.js";
import { inDeclaredOrder } from "./merge-order.js";
import { asOwnContainer, emptiesOwnList } from "./merge-own-json.js";
import { mergeAbsent, mergeInitial, mergeValue } from "./merge-value.js";
import { withBorrowing } from "./temporary.js";
import { withdraw } from "./withdraw.js";

/*
 * The merge works out what a document should become, from what is live, declared and claimed. It only proposes:
 * whether the stack may make each change is for the rule table to decide.
 */

/**
 * Whether a resource that this stack deployed in the usual way is now declared with `onlyIfNotExists`. The stack then
 * lets go of it. A ledger from before the `createOnly` flag shows a creation under `onlyIfNotExists` only by holding
 * no claim on any of the declared values.
 */
export function becameCreateOnly(
  mine: Claim | undefined,
  { declaresValues }: { declaresValues: boolean },
): boolean {
  if (!isBrought(mine) || mine?.createOnly) return false;
  return !declaresValues || anyClaim(mine, ({ kind }) => kind === "value");
}

function containerClaim(field: Field, declared: Declared, notes: MergeNotes): Claim {
  const { mine, isEntry } = field;
  const existing = isEntry && declared.existing;
  const isLetGo =
    existing ||
    (declared.createOnly &&
      field.present &&
      becameCreateOnly(mine, {
        declaresValues: anyInside(declared, (each) => each !== declared && !!each.ignored),
      }));
  const isNew = (!field.present && !field.writeOnly) || field.isPlaceholder;
  const wasBrought = mine?.kind === (isEntry ? "entry" : "branch") && isBrought(mine);
  const brought = !isLetGo && (wasBrought || isNew || declared.adopt);
  // A later step may be the one that declares replace(), protect or retainOnDelete.
  const earlier = notes.options.mode === "stage" ? mine : undefined;
  // A replace() is not enforced until all in it is as declared. An unset secret or a spared value stands in the way.
  const holdsSpared = (): boolean =>
    [...(notes.options.spared ?? [])].some((key) => key.startsWith(`${field.key}/`));
  const isExclusive = declared.exclusive && (mine?.exclusive || (!declared.hasUnsetEntry && !holdsSpared()));
  if (isLetGo) handOver(field, notes);
  const tenure = existing ? "existing" : brought ? "brought" : "found";
  return {
    at: field.storedAt,
    kind: isEntry ? "entry" : "branch",
    tenure,
    exclusive: isExclusive || earlier?.exclusive,
    protect: declared.protect || earlier?.protect,
    retain: declared.retain || earlier?.retain,
    createOnly: declared.createOnly && brought,
    share: declared.share ?? earlier?.share,
    // Node 20 gives each copy that gains a field a hidden class of its own, which triples a claim's size.
    inside: undefined,
    // Only an entry is ever `existing`.
  } as EntryClaim | BranchClaim;
}

/** A declared child with no claim has not been compared, so a `replace` around it is not enforced on it. */
function claimOrExemption({ field, claim }: Merged): Claim | undefined {
  const isDeclared = field.declared !== undefined && !field.declared.isKey;
  return (
    claim ??
    (isDeclared && field.parent?.declared?.exclusive ? { at: field.storedAt, kind: "exempt" } : undefined)
  );
}

function mergeContainer(field: Field, declared: Declared, notes: MergeNotes): Merged {
  const { live, mine, parent } = field;
  const isAdded = field.isEntry && !field.present && parent !== undefined;
  if (field.writeOnly === "fetch") {
    if (declared.exclusive) notes.fetch(field, { isNeeded: !enforcerOf(field, "exclusive") });
    else if (isAdded) notes.fetch(field, { isNeeded: !mine });
    // A program that declares a hidden list with nothing in it wants to read the list.
    else if (declared.inside.size === 0) notes.wantsHidden = true;
  }
  if (isAdded && parent.entry.present && mine?.dropped && field.matches(mine.dropped, plainValue(declared))) {
    notes.dropped(field, "entry");
    return unchanged(field, mine);
  }
  const members = field.children.map((child) => mergeField(child, notes));
  const inside = withoutStaleCompanions(field, members);
  const claim = withInside(containerClaim(field, declared, notes), inside.map(claimOrExemption));
  const value = assemble(field, inside) ?? (declared.kind === "list" ? [] : {});
  if (isNewEntry(field)) return { field, value, inside, claim };
  const changesNothing = inside.every(
    (child) => child.sentAlong === "default" || child.value === child.field.live,
  );
  if (!changesNothing || !parent || (field.isEntry && !field.writeOnly))
    return { field, value, claim, inside };
  // An empty list or object is sent only inside something new. Where live shows nothing, it may not show all.
  return parent.present || live !== undefined
    ? { field, value: live, claim, inside }
    : { field, value, claim, inside, sentAlong: "default" };
}

function mergeUndeclared(field: Field, notes: MergeNotes): Merged {
  const { mine, parent } = field;
  const { mode } = notes.options;
  const around = parent?.declared;
  if (mode === "stage" || (mode === "keepWithdrawn" && mine) || around?.hasUnsetEntry) {
    return unchanged(field, mine ?? field.exemption);
  }
  if (field.isPlaceholder && sharers(field).length === 0)
    return { field, value: undefined, sentAlong: "default" };
  return around?.exclusive && !field.declared ? clear(field, notes) : withdraw(field, notes);
}

/** Notes where the program expects something to be there, or not to be, and is wrong. */
function checkExpectations(field: Field, declared: Declared, notes: MergeNotes): void {
  const { at, parent, present, mine } = field;
  const isKnownEntry =
    field.isEntry && parent && (typeof at === "string" || !Object.values(at).some(isUnknown));
  if (declared.existing && isKnownEntry && !present) {
    if (field.writeOnly === "fetch") notes.fetch(field, { isNeeded: !mine });
    else if (!field.writeOnly) notes.notFound.push(field);
  }
  if (declared.mustBeNew && present && !isBrought(mine) && !declared.adopt) notes.notNew.push(field);
}

function warnOfOmissions(
  field: Field,
  { missingOutputs = [], emptyPolicies = [] }: Declared,
  notes: MergeNotes,
): void {
  for (const { name, policy } of emptyPolicies) {
    notes.warn(
      field,
      `${policy}() has no value, so it declares nothing. If the value is a variable, env() fails when it is unset.`,
      name,
    );
  }
  for (const { name, hint } of missingOutputs) {
    if (hint) notes.warn(field, `The output has no value, so it declares nothing. ${hint}`, name);
  }
}

function mergeDeclared(field: Field, declared: Declared, notes: MergeNotes): Merged {
  if (declared.ignored) {
    const isWhole = field.isEntry || field.isLeaf || !field.present || declared.inside.size === 0;
    return isWhole ? letGo(field, notes) : mergeContainer(field, declared, notes);
  }
  if (declared.missingOutputs || declared.emptyPolicies) warnOfOmissions(field, declared, notes);
  if (declared.existing || declared.mustBeNew) checkExpectations(field, declared, notes);
  if (field.ambiguous)
    notes.warn(field, "Several live entries have this key. Only the first one is compared.");
  if (declared.initial) return mergeInitial(field, declared, notes);
  if (declared.kind === "absent") return mergeAbsent(field, notes);
  if (declared.kind === "value") return mergeValue(field, declared, notes);
  // A list with no entries does not show that it is one value. Its claim from when it had entries does.
  const wasOneValue =
    declared.kind === "list" &&
    declared.inside.size === 0 &&
    field.mine?.kind === "value" &&
    !field.schema.ownJson;
  if (wasOneValue && !declared.exclusive) return mergeUndeclared(field, notes);
  if (wasOneValue || emptiesOwnList(field, declared))
    return mergeValue(field, { ...declared, kind: "value", value: [] }, notes);
  return asOwnContainer(inDeclaredOrder(mergeContainer(field, declared, notes)), declared);
}

/** Merges one field and all inside it. Conflicts with other stacks have to be settled first. */
export function mergeField(field: Field, notes: MergeNotes): Merged {
  const { declared, live } = field;
  if (notes.options.recreate?.has(field.key)) return removed(field);
  if (notes.options.spared?.has(field.key))
    return { ...unchanged(field, field.mine ?? field.exemption), isSpared: true };
  if (!declared) return mergeUndeclared(field, notes);
  if (declared.isKey) return { field, value: live ?? plainValue(declared), sentAlong: "default" };
  return withBorrowing(mergeDeclared(field, declared, notes), declared, notes);
}
