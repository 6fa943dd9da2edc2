import { WHOLE_VALUE } from "../base/path.js";
import type { Schema } from "../base/schema.js";
import { presentIn } from "../claims/filled.js";
import { labelOf } from "../claims/line-up.js";
import type { ResourceRecord } from "../claims/record.js";
import { recordClaims } from "../claims/record-claims.js";
import { DISOWN, transitioned } from "../claims/transitions.js";
import { filledAs, isFilled, isLeft } from "../claims/who-wrote.js";
import { type Claim, claimOnTheWay, isBrought, MEMBER_DIGEST, mapClaims, withInside } from "../tree/claim.js";
import { normalText } from "../tree/compare.js";
import { rootOf } from "../tree/counterparts.js";
import type { Digests } from "../tree/digests.js";
import type { Field } from "../tree/field.js";
import { schemaAt, segmentKey } from "../tree/list-keys.js";
import { segmentOf, shownValue } from "./places.js";
import type { EarlierClaim, ReceiptChange } from "./receipt.js";

/*
 * An undo puts back who owned a value along with the value. A person's value is a person's again, so the next `up`
 * asks before it overwrites it, and a value that the stack had brought is again one that `destroy` removes.
 */

const WITHOUT_DIGESTS = {
  declared: undefined,
  seen: undefined,
  dropped: undefined,
  order: undefined,
} as const;

type ClaimAt = (field: Field) => Claim | undefined;

/** The claims at and under a field that were true of its value. No `replace` or `absent` is enforced by them. */
export function earlierClaim(field: Field, claimAt: ClaimAt): EarlierClaim | undefined {
  const claim = claimAt(field);
  if (!claim || !field.present || field.secret || claim.kind === "absent") return undefined;

  const isAsSeen = field.isAsSeen(claim);
  if (claim.kind === "value" && !isAsSeen) return undefined;
  const at = typeof claim.at === "object" && MEMBER_DIGEST in claim.at ? segmentOf(field) : claim.at;
  return {
    claim: { ...claim, at, ...WITHOUT_DIGESTS, exclusive: undefined, inside: undefined },
    value: isAsSeen ? shownValue(field) : undefined,
    inside: claim.inside && field.children.flatMap((child) => earlierClaim(child, claimAt) ?? []),
  };
}

function withDigests({ claim, value, inside = [] }: EarlierClaim, outer: Schema, digests: Digests): Claim {
  const schema = schemaAt(claim.at, outer);
  const isMember = typeof claim.at === "object" && WHOLE_VALUE in claim.at;
  const at = isMember ? { [MEMBER_DIGEST]: digests.of(segmentKey(claim.at, outer), false) } : claim.at;
  const declared = value === undefined ? undefined : digests.of(normalText(value, schema), false);
  return withInside(
    claim.kind === "value" || claim.kind === "initial" ? { ...claim, at, declared } : { ...claim, at },
    inside.map((child) => withDigests(child, schema, digests)),
  );
}

/** An earlier claim on a field, as the document's record holds it now. */
function claimFrom(earlier: EarlierClaim | undefined, { parent, context }: Field): Claim | undefined {
  return earlier && parent && withDigests(earlier, parent.schema, context.digests);
}

/** The stack's claim on a place that an undo writes. If someone has made again an entry that the run removed, it stays theirs. */
export function claimAfterUndo(field: Field, change: ReceiptChange): Claim | undefined {
  if (change.wasDrifted) return field.mine;
  const claim = claimFrom(change.claim, field);
  const isMadeAgain = field.isEntry && change.after === undefined && field.present && !isBrought(field.mine);
  return isMadeAgain ? mapClaims(claim, (each) => transitioned(each, DISOWN)) : claim;
}

/** Which values at or under a field nobody chose, or a stack wrote and held no claim on. */
export function earlierFilled(field: Field): ReceiptChange["filled"] {
  const filled = [...presentIn(field).values()].filter(isFilled);
  const kinds = filled.map((each) => [each.key, isLeft(each) ? "left" : "default"]);
  return kinds.length > 0 ? Object.fromEntries(kinds) : undefined;
}

/**
 * The record once `field` has its earlier value again. A read-back takes all that a call sent for a stack's doing.
 * Left at that, a person's subnet that an undo has restored would go with its network, and no guard would ask.
 */
export function withEarlierFilled(
  record: ResourceRecord,
  field: Field,
  { filled: kinds = {} }: ReceiptChange,
): ResourceRecord {
  const filled = { ...record.filled };
  for (const [key, each] of presentIn(field)) {
    const kind = kinds[key];
    if (kind) filled[key] = filledAs(kind, each);
    else if (filled[key]?.kind === "left") delete filled[key];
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
    const outer = claimAt(inner.parent) ?? claimOnTheWay(inner.parent.storedAt, inner.parent.isEntry);
    const old = claimAt(inner);
    claims = withInside(outer, [...(outer.inside ?? []).filter((each) => each !== old), claims]);
  }
  return recordClaims(record, { stack: holding, claims, evidence: "partial", read: rootOf(field) });
}
