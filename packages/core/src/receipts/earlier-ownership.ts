import type { Path, Segment } from "../base/path.js";
import { type ClaimChange, placeKey } from "../claims/claim-changes.js";
import { DISOWN, STOP_ENFORCING, transitioned } from "../claims/transitions.js";
import { type Claim, haveSameShare, isBrought, isContainer, withInside } from "../tree/claim.js";
import { isSlow } from "../tree/slow-digests.js";

/*
 * A run can change what its stack owns with no write, as `adopt` does. Its receipt holds the claims from before and
 * after at each such place, and an undo takes back what is still as the run left it.
 */

/** A stack's claim on one place before and after a run. Neither has an `inside`, or the digest of a secret. */
export interface ClaimPair {
  readonly at: Segment;
  readonly before?: Claim | undefined;
  readonly after?: Claim | undefined;
  /** The run declared another value than before, and found it there. For example, the program followed a hand edit. */
  readonly isFollowing?: boolean | undefined;
  readonly inside?: readonly ClaimPair[] | undefined;
}

/** What a run did to its stack's claims on one document. The digests in them were taken with `salt`. */
export interface OwnershipReceipt {
  readonly salt: string;
  readonly claims: ClaimPair;
}

function alone(claim: Claim | undefined, isSecret: boolean): Claim | undefined {
  const hasSecretDigest =
    isSecret || [claim?.declared, claim?.seen, claim?.dropped].some((each) => each && isSlow(each));
  const own = claim && withInside(claim, []);
  return own && hasSecretDigest ? { ...own, declared: undefined, seen: undefined, dropped: undefined } : own;
}

/** The claims of what a run adds or removes are left out: they come and go with their values. */
export function claimPairOf({ field, before, after, write, inside }: ClaimChange): ClaimPair | undefined {
  const at = (after ?? before)?.at ?? field.storedAt;
  const isAdded = write === "sets" && !field.present && !field.writeOnly;
  if (isAdded || (write === "removes" && !after)) return undefined;
  // If an overwritten value cannot go back, the stack has still written it. It has only not brought it.
  const earlier = before ?? (write === "sets" ? transitioned(after, DISOWN, STOP_ENFORCING) : undefined);
  const pairs = inside.flatMap((each) => claimPairOf(each) ?? []);
  const isFollowing =
    !write && before?.kind === "value" && after?.kind === "value" && before.declared !== after.declared;
  return {
    at,
    before: alone(earlier, field.secret),
    after: alone(after, field.secret),
    isFollowing: isFollowing || undefined,
    inside: pairs.length > 0 ? pairs : undefined,
  };
}

/** The pairs of two steps of one run, as one. */
export function joinPairs(first: ClaimPair, second: ClaimPair): ClaimPair {
  const inside = new Map(first.inside?.map((each) => [placeKey(each), each]));
  for (const each of second.inside ?? []) {
    const earlier = inside.get(placeKey(each));
    inside.set(placeKey(each), earlier ? joinPairs(earlier, each) : each);
  }
  return {
    ...second,
    before: first.before,
    isFollowing: first.isFollowing ?? second.isFollowing,
    inside: inside.size > 0 ? [...inside.values()] : undefined,
  };
}

/** The part of a pair that lies at or under these paths. The claims on the way there stay as the run left them. */
export function pairWithin(pair: ClaimPair, paths: readonly Path[]): ClaimPair | undefined {
  if (paths.some((path) => path.length === 0)) return pair;
  const inside = (pair.inside ?? []).flatMap((each) => {
    const rests = paths.flatMap(([at = "", ...rest]) => (placeKey({ at }) === placeKey(each) ? [rest] : []));
    return pairWithin(each, rests) ?? [];
  });
  return inside.length > 0 ? { ...pair, before: pair.after ?? pair.before, inside } : undefined;
}

const FLAGS = ["protect", "retain", "createOnly"] as const;

/** A policy that the run ended is not enforced again: the next `up` asks before it removes what was added since. */
function unenforced(claim: Claim | undefined): Claim | undefined {
  return claim?.kind === "absent" ? undefined : transitioned(claim, STOP_ENFORCING);
}

/** One claim, with each thing that is still as the run left it put back. */
function earlierOwn(now: Claim | undefined, { before, after, isFollowing }: ClaimPair): Claim | undefined {
  if (!now || !after) return now ?? (after ? undefined : unenforced(before));
  if (now.kind !== after.kind) return now;
  if (before && before.kind !== now.kind) return unenforced(before);
  const earlier = before ?? transitioned(after, DISOWN);
  // An earlier value is never forgotten, since this stack may by now be the last one that can put it back.
  const isSameTenure = now.tenure === after.tenure && now.tenure !== "borrowed";
  // With the earlier digests, the value counts as changed by someone again.
  const isStillFollowing = isFollowing && after.declared !== undefined && after.declared === now.declared;
  // The stack brought the value that it declared then. One that it has declared since may be a person's.
  const isOtherValue =
    !isStillFollowing &&
    isBrought(before) &&
    before?.declared !== undefined &&
    before.declared !== now.declared;
  const flags = FLAGS.filter((flag) => !now[flag] === !after[flag]).map((flag) => [flag, before?.[flag]]);
  // The three claims are of one kind, so each member that is taken from another fits.
  return Object.assign({}, now, Object.fromEntries(flags), {
    ...(isSameTenure && !isOtherValue && { tenure: earlier?.tenure, temporary: earlier?.temporary }),
    ...(isStillFollowing && { declared: before?.declared, seen: before?.seen }),
    ...(haveSameShare(now, after) && { share: before?.share }),
    exclusive: now.exclusive && (before?.exclusive || !after.exclusive),
  });
}

/** A stack's claims with a run's changes to them taken back. */
export function earlierClaims(now: Claim | undefined, pair: ClaimPair): Claim | undefined {
  const own = earlierOwn(now, pair);
  if (!own || (!isContainer(own) && pair.before)) return own;
  const inside = new Map<string, Claim | undefined>(now?.inside?.map((each) => [placeKey(each), each]));
  for (const each of pair.inside ?? [])
    inside.set(placeKey(each), earlierClaims(inside.get(placeKey(each)), each));
  const claim = withInside(own, [...inside.values()]);
  const isRedeclared = pair.after?.declared !== undefined && claim.declared !== pair.after.declared;
  const isStillNeeded = claim.inside ?? (claim.protect || claim.retain || claim.temporary || isRedeclared);
  return pair.before || isStillNeeded ? claim : undefined;
}
