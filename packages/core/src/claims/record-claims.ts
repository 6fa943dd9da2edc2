import type { Json } from "../base/json.js";
import type { StackRef } from "../base/stack-ref.js";
import { anyClaim, type Claim, enforces, mapClaims, withInside } from "../tree/claim.js";
import { type DocumentContext, Field } from "../tree/field.js";
import { enforcerOf } from "./enforcement.js";
import { type Holding, holdingOf, othersOf, type ResourceRecord, withHoldings } from "./record.js";

/* Every change to the claims in a record goes through this file. */

/**
 * What new claims rest on:
 * - `complete`: a read of the document showed nothing left to write or to remove.
 * - `read-back`: one call is certain to have been carried out, and more may be needed.
 * - `partial`: anything less, such as a write that is still to be sent or one whose answer was lost.
 */
type Evidence = "complete" | "read-back" | "partial";

/** A stack's new claims on a document. */
export interface ClaimsUpdate {
  readonly stack: StackRef;
  readonly claims: Claim | undefined;
  /** The claims that the next call will make true. Left out, the stack has no write under way. */
  readonly intent?: Claim | undefined;
  readonly evidence: Evidence;
  readonly context: DocumentContext;
  readonly live: Json | undefined;
}

/** To compare them, the stack's old claim is lined up as `field.mine`, and its new one as if it were another stack's. */
function withoutNewEnforcement(field: Field, evidence: Evidence, isIntent: boolean): Claim | undefined {
  const claim = field.theirs[0]?.claim;
  if (!claim) return isIntent ? undefined : field.exemption;
  if (claim.kind === "absent") {
    // If the service kept the value that the call removed, or never shows it, the next merge would remove it again and
    // again. The claim ends that, so it is recorded at once.
    const endsTheTries =
      evidence === "read-back" && (claim.seen !== undefined || field.writeOnly === "never");
    return isIntent || endsTheTries || enforcerOf(field, "absent") ? claim : field.exemption;
  }
  const exclusive = claim.exclusive && enforcerOf(field, "exclusive") !== undefined;
  const hasInside = claim.inside ?? field.mine?.inside;
  const inside = hasInside
    ? field.children.map((child) => withoutNewEnforcement(child, evidence, isIntent))
    : [];
  return withInside({ ...claim, exclusive }, inside);
}

/**
 * Records a stack's claims. A new `replace()`, `upsert()` or `absent()` is recorded as enforced only with `complete`
 * evidence. Recorded any earlier, it would let the rest of the run, or the next run after a stop, overwrite with no
 * guard a rule that someone edited after the plan.
 */
export function recordClaims(record: ResourceRecord, update: ClaimsUpdate): ResourceRecord {
  const { stack, evidence, context, live } = update;
  const old = holdingOf(record, stack);
  const limited = (claim: Claim | undefined, isIntent: boolean): Claim | undefined => {
    if (evidence === "complete" || claim === old?.claims || !claim || !anyClaim(claim, enforces))
      return claim;
    const root = Field.root(context, { live, mine: old?.claims, theirs: [{ stack: "", claim }] });
    return withoutNewEnforcement(root, evidence, isIntent);
  };
  const { name, subscriptionId } = stack;
  const claims = limited(update.claims, false);
  const holding: Holding = { ...old, name, subscriptionId, claims, intent: limited(update.intent, true) };
  return withHoldings(record, [...othersOf(record, stack), holding]);
}

/** The record without a stack's intent, once it is certain that the call changed nothing. */
export function dropIntent(record: ResourceRecord, stack: StackRef): ResourceRecord {
  const holding = holdingOf(record, stack);
  return holding
    ? withHoldings(record, [...othersOf(record, stack), { ...holding, intent: undefined }])
    : record;
}

export type Amendment = Partial<Omit<Claim, "at" | "kind" | "inside">>;

/**
 * A killed run's intent repeats the claims around its write, and takes their place when it is settled. So if the
 * stack inherits a network in the meantime, its intent to add a subnet must call the network brought too.
 */
function withInherited(intent: Claim, old: Claim | undefined, amended: Claim | undefined): Claim {
  if (!old || !amended || intent.before !== undefined) return intent;
  const inside = intent.inside?.map((child) => {
    const isSamePlace = ({ at }: Claim): boolean => JSON.stringify(at) === JSON.stringify(child.at);
    return withInherited(child, old.inside?.find(isSamePlace), amended.inside?.find(isSamePlace));
  });
  const isInherited = amended.brought && !old.brought && !intent.existing;
  return { ...intent, brought: isInherited || intent.brought, inside };
}

/** Changes flags of the claims that are there, or drops claims. It cannot add one, or make one enforced. */
export function amendClaims(
  record: ResourceRecord,
  amend: (claim: Claim) => Amendment | "drop" | undefined,
): ResourceRecord {
  const change = (claim: Claim): Claim | undefined => {
    const flags = amend(claim);
    if (flags === "drop") return undefined;
    return flags ? { ...claim, ...flags, exclusive: claim.exclusive && flags.exclusive !== false } : claim;
  };
  const holdings = record.holdings.map((holding) => {
    const claims = mapClaims(holding.claims, change);
    return {
      ...holding,
      claims,
      intent: holding.intent && withInherited(holding.intent, holding.claims, claims),
    };
  });
  return withHoldings(record, holdings);
}

/** The record with some claims put in another form. Each new claim must say what the old one said, and no more. */
export function replaceClaims(
  record: ResourceRecord,
  replacements: ReadonlyMap<Claim, Claim>,
): ResourceRecord {
  const holdings = record.holdings.map((holding) => ({
    ...holding,
    claims: mapClaims(holding.claims, (claim) => replacements.get(claim) ?? claim),
  }));
  return withHoldings(record, holdings);
}

/** The record with the amendments that a merge has noted for other stacks' claims. */
export function withAmendments(
  record: ResourceRecord,
  amendments: ReadonlyMap<Claim, Amendment>,
): ResourceRecord {
  return amendments.size === 0 ? record : amendClaims(record, (claim) => amendments.get(claim));
}
