import { isList, type Json } from "../json.js";
import { holdsLeft, isFilled, isLeft, isWhollyMine, sharers, strangers } from "../ownership/belonging.js";
import type { Claim } from "../ownership/claims.js";
import type { Spot } from "../ownership/spot.js";
import { UNKNOWN } from "../plan.js";
import { isEmpty, satisfies } from "./compare.js";
import { anyInside, type Declared, plainValue } from "./declared.js";
import type { Findings, Merged } from "./findings.js";
import { isHeld, letGo, PROTECTED } from "./withdraw.js";

/** Whether this stack created the entry that a spot lies in, or an object on the way from there. */
function isInMine(spot: Spot): boolean {
  const { parent } = spot;
  return parent !== undefined && (parent.mine?.brought === true || (!parent.isEntry && isInMine(parent)));
}

function isUntouchedDefault(spot: Spot): boolean {
  const isDefault = isFilled(spot) || (spot.live !== undefined && spot.schema.isDefault(spot.live));
  return isInMine(spot) && isDefault && !isLeft(spot);
}

function wasBrought({ mine }: Spot): boolean {
  return mine?.kind === "value" && mine.brought === true;
}

function valueClaim(
  spot: Spot,
  declared: Declared,
  { seen, brought, secret = spot.secret }: Pick<Claim, "seen" | "brought" | "secret">,
): Claim {
  return {
    at: spot.storedAt,
    kind: "value",
    sole: declared.sole,
    secret,
    declared: declared.state ? undefined : spot.digest(declared.value),
    seen,
    brought: brought || declared.adopt || wasBrought(spot),
  };
}

/** Whether this stack last declared a spot as a key of its entry, by which the claim has found that entry again. */
function wasMyKey({ entry, key }: Spot): boolean {
  const at = entry.theirs.length === 0 ? entry.mine?.at : undefined;
  return typeof at === "object" && Object.keys(at).some((field) => entry.keyOfField(field) === key);
}

/** Why writing over a live value needs consent, if it does. */
function objection(spot: Spot, declared: Declared): string | undefined {
  const { mine } = spot;
  if (!spot.present || declared.forced || (declared.sole && isHeld(spot))) return undefined;
  if (mine?.kind === "value") {
    return spot.isAsSeen(mine) ? undefined : "Someone has changed it since this stack last saw it.";
  }
  const isOwn = mine?.kind === "initial" ? spot.isAsSeen(mine) : mine?.inside && isWhollyMine(spot);
  return isOwn || isUntouchedDefault(spot) || wasMyKey(spot)
    ? undefined
    : "This stack did not write the value that is there.";
}

function write(spot: Spot, declared: Declared, value: Json, findings: Findings): Merged {
  const brought =
    (!spot.present && !spot.veiled) || (spot.veiled ? isInMine(spot) : isUntouchedDefault(spot));
  const isDrift = spot.mine?.kind === "value" && !spot.veiled && !spot.isAsSeen(spot.mine);
  const isMissing = spot.mine !== undefined && !spot.entry.present;
  return findings.edit(spot, value, valueClaim(spot, declared, { brought }), isDrift || isMissing);
}

/** A key that the service gave out is taken to be in place when all that can be read beside it is as declared. */
function isVouchedFor(spot: Spot, value: Json, findings: Findings): boolean {
  const beside = (spot.parent?.children ?? []).filter((each) => each.declared && !each.veiled);
  const lenient = { anyCase: true, extras: true };
  const holds = ({ declared, live, schema }: Spot): boolean =>
    satisfies((declared && plainValue(declared)) ?? null, live, schema, lenient);
  return findings.options.isFetched?.(value) === true && beside.length > 0 && beside.every(holds);
}

/** A value that live does not show is compared with what was last declared. */
function mergeVeiled(spot: Spot, declared: Declared, value: Json, findings: Findings): Merged {
  const claims = [spot.mine, ...sharers(spot).map(({ claim }) => claim)];
  const known = claims.find((claim) => claim?.kind === "value" && spot.matches(claim.declared, value));
  const isClaimed = spot.mine?.kind === "value" && (spot.mine.declared !== undefined || spot.mine.brought);
  const same = { value, claim: valueClaim(spot, declared, { seen: known?.seen }) };
  if (spot.veiled === "fetch") {
    findings.unfetched(spot, !known);
    return known || !isClaimed ? same : write(spot, declared, value, findings);
  }
  if (known) return same;
  if (!isClaimed && isVouchedFor(spot, value, findings)) {
    findings.notCompared.push(spot);
    return same;
  }
  if (!isClaimed && !isInMine(spot) && !declared.forced && !(declared.sole && isHeld(spot))) {
    const reason = "The value that is there cannot be read, and this stack did not write it.";
    findings.overwrites.push({ spot, declared: value, reason });
  }
  return write(spot, declared, value, findings);
}

/** The service did not keep what was written last time, and neither side has changed since. */
function keepRemembered(spot: Spot, declared: Declared, value: Json, findings: Findings): Merged {
  if (spot.secret) findings.notCompared.push(spot);
  else if (spot.present)
    findings.warn(spot, "The service holds another value than the one that was written.");
  else if (value) findings.warn(spot, "The service did not keep the value that was written.");
  const claim = valueClaim(spot, declared, { seen: spot.digest(spot.live) });
  if (spot.present && !spot.secret) return { value: spot.live, claim };
  findings.resent.push({ path: spot.path, before: spot.live, after: value });
  return { value, claim };
}

export function mergeValue(spot: Spot, declared: Declared, findings: Findings): Merged {
  const { live, mine, schema } = spot;
  const value = declared.value ?? UNKNOWN;
  if (declared.state === "unset") {
    findings.notCompared.push(spot);
    if (!spot.present && !spot.veiled && !spot.isAsSeen(mine)) findings.lacking.push(spot);
    return { value: live, claim: mine };
  }
  // Whether it loses anything shows when the value is known, before the write.
  if (declared.state === "unknown") return write(spot, declared, value, findings);
  // An entry of a hidden list may be there though live does not show it.
  if (!spot.parent?.entry.present && !spot.veiled) return write(spot, declared, value, findings);
  if (spot.veiled && live !== value) return mergeVeiled(spot, declared, value, findings);

  const isNew = mine?.kind === "value" && mine.declared !== undefined && !spot.matches(mine.declared, value);
  const isMember = spot.isEntry && spot.present;
  const exact = isMember || satisfies(value, live, schema, { anyCase: !isNew, extras: false });
  const isRoughly = (): boolean =>
    isList(value) &&
    !isNew &&
    !declared.sole &&
    satisfies(value, live, schema, { anyCase: true, extras: true });
  if (exact ? spot.present || !spot.isEntry : isRoughly()) {
    // Members that someone else added inside the value never count as seen.
    const seen = exact ? spot.digest(live) : mine?.seen;
    const brought = wasBrought(spot) || (!spot.isEntry && isUntouchedDefault(spot));
    // Live is what the program spells out, so an earlier secret() has nothing left to hide.
    const secret = exact ? declared.secret || schema.secret === true : spot.secret;
    const claim = valueClaim(spot, declared, { seen, brought, secret });
    return spot.present || live !== undefined ? { value: live, claim } : { value, claim, idle: true };
  }
  const claims = [mine, ...spot.theirs.map(({ claim }) => claim)];
  if (claims.some((claim) => claim?.seen && spot.matches(claim.declared, value) && spot.isAsSeen(claim))) {
    return keepRemembered(spot, declared, value, findings);
  }
  const reason = objection(spot, declared);
  if (reason) findings.overwrites.push({ spot, declared: value, reason });
  return write(spot, declared, value, findings);
}

export function mergeInitial(spot: Spot, declared: Declared, findings: Findings): Merged {
  const { mine, live } = spot;
  const marker: Claim = { at: spot.storedAt, kind: "initial", secret: spot.secret };
  const hadItsTurn = mine !== undefined && mine.kind !== "absent";
  const isRestored = hadItsTurn && spot.parent !== undefined && !spot.parent.entry.present;
  if (spot.veiled === "fetch" && !hadItsTurn) {
    findings.unfetched(spot, true);
    return { value: live };
  }
  if (spot.present || spot.veiled || (hadItsTurn && !isRestored)) {
    if (mine?.kind === "initial") return { value: live, claim: mine };
    letGo(spot, findings);
    return { value: live, claim: marker };
  }
  const value = plainValue(declared);
  if (anyInside(declared, ({ state }) => state === "unset")) {
    findings.notCompared.push(spot);
    findings.lacking.push(spot);
  }
  const isNothing = !spot.isEntry && isEmpty(value, spot.schema);
  if (value === undefined || isNothing) return { value: live ?? value, idle: true };
  if (isRestored && mine.kind === "initial") {
    const reason = "Its entry is gone, and restoring it would write this initial value a second time.";
    findings.overwrites.push({ spot, declared: value, reason });
  }
  return findings.edit(spot, value, { ...marker, declared: spot.digest(value) }, isRestored);
}

export function mergeAbsent(spot: Spot, findings: Findings): Merged {
  const { mine, live } = spot;
  const claim: Claim = { at: spot.storedAt, kind: "absent", secret: spot.secret };
  const isEnforced = mine?.kind === "absent" || (!mine && isHeld(spot));
  if (spot.veiled === "fetch") findings.unfetched(spot, true);
  if (mine?.kind === "absent" && mine.seen && spot.present && spot.isAsSeen(mine)) {
    findings.warn(spot, "The service keeps it, though it is declared absent.");
    return { value: live, claim: mine };
  }
  const isThere =
    spot.present && (mine?.kind === "value" || mine?.inside || spot.isEntry || !isNobodys(spot));
  // A new claim waits for the removals, or they would enforce it on what has come since, with no guard.
  const waits = findings.options.remove === "others" && !isEnforced;
  if (!isThere && (spot.veiled !== "never" || isEnforced))
    return { value: live, claim: waits ? mine : claim };
  if (mine?.protect) findings.refusals.push({ spot, reason: PROTECTED });
  if (!isEnforced && !(spot.present ? isWhollyMine(spot) : mine?.brought)) {
    const reason = "absent() would remove something that this stack did not write.";
    findings.overwrites.push({ spot, declared: undefined, reason });
  }
  return findings.edit(spot, undefined, claim, isEnforced);
}

/** Whether only the service's own defaults are there. */
function isNobodys(spot: Spot): boolean {
  if (spot.live === undefined || spot.schema.isDefault(spot.live)) return true;
  if (holdsLeft(spot)) return false;
  return !spot.isLeaf && !spot.schema.serviceOwned && strangers(spot).length === 0 && !isFilled(spot);
}
