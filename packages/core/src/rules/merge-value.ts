import { isList, type Json } from "../base/json.js";
import { NOT_KNOWN } from "../base/markers.js";
import { isAtMost, isInOwnEntry, isUntouchedDefault, isWrittenByMe, originOf } from "../claims/origin.js";
import { DISOWN, transitioned } from "../claims/transitions.js";
import { sharers, valuesIn } from "../claims/who-wrote.js";
import type { Claim, InitialClaim, ValueClaim } from "../tree/claim.js";
import { isBrought } from "../tree/claim.js";
import { isEmpty, satisfies } from "../tree/compare.js";
import { anyInside, type Declared, plainValue } from "../tree/declared.js";
import type { Field } from "../tree/field.js";
import { type Merged, unchanged } from "../tree/merged.js";
import { holdsSecret } from "../tree/traits.js";
import { letGo } from "./let-go.js";
import type { MergeNotes, MergeOptions } from "./merge-notes.js";

/* Merges what is declared as one piece: a single value, an `initial` value, or `absent()`. */

const LENIENT = { anyCase: true, extras: true };

/** In the user's own JSON, the stack may have brought the value as an object or an empty list. */
function wasBrought(field: Field): boolean {
  const { mine, schema } = field;
  if (mine?.kind === "branch" && schema.ownJson) return isBrought(mine) && isAtMost("mine", field);
  return mine?.kind === "value" && isBrought(mine);
}

function valueClaim(
  field: Field,
  declared: Declared,
  { seen, brought, secret = field.secret }: Pick<ValueClaim, "seen" | "secret"> & { brought?: boolean },
): Claim {
  const hasOverwritten =
    field.mine?.kind === "value" && !isBrought(field.mine) && field.mine.tenure !== "found";
  return {
    at: field.storedAt,
    kind: "value",
    exclusive: declared.exclusive,
    secret,
    declared: declared.state ? undefined : field.digest(declared.value),
    seen,
    tenure:
      brought || declared.adopt || wasBrought(field) ? "brought" : hasOverwritten ? "overwrote" : "found",
  };
}

/** The declared value takes the place of live. The stack has brought it, unless somebody's value was there. */
function write(field: Field, declared: Declared, value: Json): Merged {
  const brought = field.writeOnly ? isInOwnEntry(field) : !field.present || isUntouchedDefault(field);
  return { field, value, claim: valueClaim(field, declared, { brought }) };
}

/**
 * Azure never shows an environment's workspace key. If the key comes from `list()` and all that can be read beside it,
 * such as the workspace's id, is as declared, assume that the key is in place too.
 */
function isImpliedBySiblings(field: Field, value: Json, notes: MergeNotes): boolean {
  const siblings = (field.parent?.children ?? []).filter((each) => each.declared && !each.writeOnly);
  const holds = ({ declared, live, schema }: Field): boolean =>
    satisfies((declared && plainValue(declared)) ?? null, live, schema, LENIENT);
  return notes.options.isFetched?.(value) === true && siblings.length > 0 && siblings.every(holds);
}

/** A value that live does not show is compared with what a stack last declared. */
function mergeWriteOnly(field: Field, declared: Declared, value: Json, notes: MergeNotes): Merged {
  const claims = [field.mine, ...sharers(field).map(({ claim }) => claim)];
  const same = claims.find((claim) => claim?.kind === "value" && field.matches(claim.declared, value));
  const claim = valueClaim(field, declared, { seen: same?.seen });
  const assumed: Merged = { field, value, claim, sentAlong: "unshown" };
  if (field.writeOnly === "fetch") {
    notes.fetch(field, { isNeeded: !same });
    return same || !isWrittenByMe(field) ? assumed : write(field, declared, value);
  }
  if (same) return assumed;
  if (isWrittenByMe(field) || !isImpliedBySiblings(field, value, notes)) return write(field, declared, value);
  notes.notCompared.push(field);
  return assumed;
}

/** A secret that is not set cannot be compared, so live stays. `up` stops if the secret would have to be written. */
function mergeUnset(field: Field, declared: Declared, notes: MergeNotes): Merged {
  const { live, mine, schema } = field;
  const isMissing = !field.present && !field.writeOnly && !field.isAsSeen(mine);
  // In `["--key", secret(undefined), "--new"]`, a change to the last entry cannot be written without the secret.
  const restDiffers =
    declared.pattern !== undefined && field.present && !satisfies(declared.pattern, live, schema, LENIENT);
  notes.notCompared.push(field);
  if (isMissing || restDiffers) notes.neededSecrets.push(field);
  return unchanged(field, mine);
}

/** The service did not keep what was written last time, and neither side has changed since. Writing again is futile. */
function keepWhatServiceHolds(field: Field, declared: Declared, value: Json, notes: MergeNotes): Merged {
  // A list that is one value may hold a password. Live lacks it, so a write has to carry the declared list.
  const hidesSecrets = field.secret || holdsSecret(field.withLive(value));
  if (hidesSecrets) notes.notCompared.push(field);
  else if (field.present) notes.warn(field, "The service holds another value than the one that was written.");
  else if (value) notes.dropped(field, "value");
  const claim = valueClaim(field, declared, { seen: field.seenDigest });
  return field.present && !hidesSecrets
    ? unchanged(field, claim)
    : { field, value, claim, sentAlong: "unshown" };
}

/** The result when live already is what the program declares; otherwise `undefined`. */
function mergeEqual(
  field: Field,
  declared: Declared,
  value: Json,
  { isFinal }: MergeOptions,
): Merged | undefined {
  const { live, mine, schema } = field;
  const isNew = (): boolean =>
    mine?.kind === "value" && mine.declared !== undefined && !field.matches(mine.declared, value);
  const holds = (anyCase: boolean): boolean =>
    [live, field.alias ?? live].some((held) => satisfies(value, held, schema, { anyCase, extras: false }));
  // The claim is consulted last, because a secret's digest is slow.
  const isExact = field.isEntry ? field.present : value === live || holds(false) || (holds(true) && !isNew());
  // In a list that is one value, others may have added members to the entries. They stay until the list changes.
  const mayHaveExtras = isList(value) && !declared.exclusive && !field.isEntry;
  if (!isExact && !(mayHaveExtras && satisfies(value, live, schema, LENIENT) && !isNew())) return undefined;
  const claim = valueClaim(field, declared, {
    // Those extra members never count as seen, so overwriting them is a guard.
    seen: isExact ? field.seenDigest : mine?.seen,
    brought: !field.isEntry && isUntouchedDefault(field),
    // If the program spells out the live value, an earlier secret() has nothing left to hide.
    secret: isExact ? declared.secret || schema.secret === true : field.secret,
  });
  if (live === undefined) return { field, value, claim, sentAlong: "default" };
  // The stack brought `a`, a person made it `b`, and the program now says `b` too. That value is the person's.
  const mayBecomeFound = wasBrought(field) && !declared.adopt && !field.isEntry && (!field.secret || isFinal);
  const isFound = mayBecomeFound && isNew() && !field.isAsSeen(mine);
  return unchanged(field, isFound ? transitioned(claim, DISOWN) : claim);
}

export function mergeValue(field: Field, declared: Declared, notes: MergeNotes): Merged {
  const value = declared.value === undefined ? NOT_KNOWN : declared.value;
  if (declared.state === "unset") return mergeUnset(field, declared, notes);
  if (declared.state === "unknown") return write(field, declared, value);
  // An entry of a hidden list may be there though live does not show it.
  if (!field.parent?.entry.present && !field.writeOnly) return write(field, declared, value);
  if (field.writeOnly && field.live !== value) return mergeWriteOnly(field, declared, value, notes);
  const equal = mergeEqual(field, declared, value, notes.options);
  if (equal) return equal;
  const claims = [field.mine, ...field.theirs.map(({ claim }) => claim)];
  const isUsedUp = field.schema.singleUse && claims.some((claim) => field.matches(claim?.declared, value));
  if (isUsedUp) return unchanged(field, valueClaim(field, declared, {}));
  const wasTried = claims.some(
    (claim) => claim?.seen && field.matches(claim.declared, value) && field.isAsSeen(claim),
  );
  return wasTried && !field.schema.alwaysHeld
    ? keepWhatServiceHolds(field, declared, value, notes)
    : write(field, declared, value);
}

export function mergeInitial(field: Field, declared: Declared, notes: MergeNotes): Merged {
  const { mine, live, parent } = field;
  const marker: InitialClaim = { at: field.storedAt, kind: "initial", secret: field.secret };
  const hadItsTurn = mine !== undefined && mine.kind !== "absent";
  const isEntryGone = parent !== undefined && !parent.entry.present;
  if (field.writeOnly === "fetch" && !hadItsTurn) {
    notes.fetch(field, { isNeeded: true });
    return unchanged(field);
  }
  // An account that does not show `isHnsEnabled` has it fixed at `false`. Writing it would take a recreation.
  const isFixed = field.schema.immutable === true && field.schema.defaultValue !== undefined;
  if (field.present || field.writeOnly || ((hadItsTurn || isFixed) && !isEntryGone)) {
    if (mine?.kind === "initial") return unchanged(field, mine);
    letGo(field, notes);
    return unchanged(field, marker);
  }
  if (anyInside(declared, ({ state }) => state === "unset")) {
    notes.notCompared.push(field);
    notes.neededSecrets.push(field);
  }
  const value = plainValue(declared);
  const isNothing = value === undefined || (!field.isEntry && isEmpty(value, field.schema));
  if (isNothing) return { field, value: live ?? value, sentAlong: "default" };
  return { field, value, claim: { ...marker, declared: field.digest(value) } };
}

/** Whether a field that no stack claims holds nothing but known defaults, which the service would only put back. */
function holdsOnlyDefaults(field: Field): boolean {
  const { live, schema } = field;
  if (live === undefined || schema.isDefault(live)) return true;
  return !field.isLeaf && !schema.serviceOwned && valuesIn(field).length === 0 && originOf(field) !== "left";
}

export function mergeAbsent(field: Field, notes: MergeNotes): Merged {
  const { mine } = field;
  const claim: Claim = { at: field.storedAt, kind: "absent", secret: field.secret };
  if (field.writeOnly === "fetch") notes.fetch(field, { isNeeded: true });
  if (mine?.kind === "absent" && mine.seen && field.present && field.isAsSeen(mine)) {
    notes.warn(field, "The service keeps it, though it is declared absent.");
    return unchanged(field, mine);
  }
  const isClaimed = mine?.kind === "value" || mine?.inside !== undefined;
  const isThere = field.present && (isClaimed || field.isEntry || !holdsOnlyDefaults(field));
  const clearsUnshown = field.writeOnly === "never" && mine?.kind !== "absent";
  if (isThere || clearsUnshown) return { field, value: undefined, claim, clearsUnshown };
  // A default is no reason to write, but a write that goes anyway leaves it out.
  return field.present ? { field, value: undefined, claim, sentAlong: "default" } : unchanged(field, claim);
}
