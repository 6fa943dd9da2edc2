import { WHOLE_VALUE } from "../base/path.js";
import type { Schema } from "../base/schema.js";
import { presentIn } from "../claims/filled.js";
import { labelOf } from "../claims/line-up.js";
import type { ResourceRecord } from "../claims/record.js";
import { recordClaims } from "../claims/record-claims.js";
import { FILLED_ENTRY, isFilled, LEFT } from "../claims/who-wrote.js";
import { type Claim, MEMBER_DIGEST, withInside } from "../tree/claim.js";
import { normalText } from "../tree/compare.js";
import type { Digests } from "../tree/digests.js";
import type { Field } from "../tree/field.js";
import { schemaAt, selectorKey } from "../tree/list-keys.js";
import { rootOf, segmentOf, shownValue } from "./places.js";
import type { EarlierClaim, ReceiptChange } from "./receipt.js";

/*
 * An undo puts back who owned a value along with the value. A person's value is a person's again, so the next `up`
 * asks before it overwrites it, and a value that the stack had brought is again one that `destroy` removes.
 */

type ClaimAt = (field: Field) => Claim | undefined;

/** The claims at and under a field that were true of its value. No `replace` or `absent` is enforced by them. */
export function earlierClaim(field: Field, claimAt: ClaimAt): EarlierClaim | undefined {
  const claim = claimAt(field);
  if (!claim || !field.present || field.secret || claim.kind === "absent") return undefined;
  const { exclusive, declared, seen, before, after, inside, ...flags } = claim;
  const isAsSeen = field.isAsSeen(claim);
  if (claim.kind === "value" && !isAsSeen) return undefined;
  return {
    ...flags,
    at: typeof claim.at === "object" && MEMBER_DIGEST in claim.at ? segmentOf(field) : claim.at,
    value: isAsSeen ? shownValue(field) : undefined,
    inside: inside && field.children.flatMap((child) => earlierClaim(child, claimAt) ?? []),
  };
}

function withDigests(
  { at, value, inside = [], ...flags }: EarlierClaim,
  outer: Schema,
  digests: Digests,
): Claim {
  const schema = schemaAt(at, outer);
  const isMember = typeof at === "object" && WHOLE_VALUE in at;
  const claim: Claim = {
    ...flags,
    at: isMember ? { [MEMBER_DIGEST]: digests.of(selectorKey(at, outer), false) } : at,
    declared: value === undefined ? undefined : digests.of(normalText(value, schema), false),
  };
  return withInside(
    claim,
    inside.map((child) => withDigests(child, schema, digests)),
  );
}

/** An earlier claim on a field, as the document's record holds it now. */
export function claimFrom(earlier: EarlierClaim | undefined, { parent, context }: Field): Claim | undefined {
  return earlier && parent && withDigests(earlier, parent.schema, context.digests);
}

/** The claim on a field that only lies on the way to other claims. */
export function claimOnTheWay({ storedAt: at, isEntry }: Field): Claim {
  return { at, kind: isEntry ? "entry" : "branch", existing: isEntry };
}

/** Which values at or under a field nobody chose, or a stack wrote and held no claim on. */
export function earlierFilled(field: Field): ReceiptChange["filled"] {
  const filled = [...presentIn(field).values()].filter(isFilled);
  const markOf = ({ key }: Field): string => (field.context.filled[key]?.startsWith(LEFT) ? LEFT : "");
  return filled.length > 0 ? Object.fromEntries(filled.map((each) => [each.key, markOf(each)])) : undefined;
}

/**
 * The record once `field` has its earlier value again. A read-back takes all that a call sent for a stack's doing.
 * Left at that, a person's subnet that an undo has restored would go with its network, and no guard would ask.
 */
export function withEarlierFilled(
  record: ResourceRecord,
  field: Field,
  { filled: marks = {} }: ReceiptChange,
): ResourceRecord {
  const filled = { ...record.filled };
  for (const [key, each] of presentIn(field)) {
    const mark = Object.hasOwn(marks, key) ? marks[key] : undefined;
    if (mark !== undefined) filled[key] = mark + (each.isLeaf ? each.digest(each.live) : FILLED_ENTRY);
    else if (filled[key]?.startsWith(LEFT)) delete filled[key];
  }
  return { ...record, filled };
}

/** The record with a claim given back to the stack that lost it in a take-over, if that stack still holds the document. */
export function withClaimGivenBack(
  record: ResourceRecord,
  field: Field,
  { stack: owner, claim, subscriptionId }: { stack: string; claim: EarlierClaim; subscriptionId: string },
): ResourceRecord {
  const holding = record.holdings.find((each) => labelOf(each, subscriptionId) === owner);
  if (!holding) return record;
  const claimAt: ClaimAt = ({ theirs }) => theirs.find(({ stack }) => stack === owner)?.claim;
  let claims = claimFrom(claim, field);
  for (let inner = field; inner.parent; inner = inner.parent) {
    const outer = claimAt(inner.parent) ?? claimOnTheWay(inner.parent);
    const old = claimAt(inner);
    claims = withInside(outer, [...(outer.inside ?? []).filter((each) => each !== old), claims]);
  }
  const { context } = field;
  const { live } = rootOf(field);
  return recordClaims(record, {
    stack: holding,
    claims,
    intent: holding.intent,
    evidence: "partial",
    context,
    live,
  });
}
