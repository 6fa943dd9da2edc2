import type { Live } from "../base/provider.js";
import type { Claim } from "../tree/claim.js";
import { settleIntent } from "./intent.js";
import { type Comparer, contextOf } from "./line-up.js";
import { type ResourceRecord, withHoldingDetails } from "./record.js";
import { amendClaims, dropIntent, recordClaims } from "./record-claims.js";
import { isSameStamp } from "./stamps.js";

/** A claim on a document that has gone still says what its stack declares, and nothing of what is there. */
function forgetCreation(record: ResourceRecord): ResourceRecord {
  const found = amendClaims({ ...record, stamp: undefined, filled: {} }, (claim) => {
    if (claim.kind === "initial") return "drop";
    const declared = claim.secret || claim.kind !== "value" ? undefined : claim.declared;
    return {
      brought: false,
      exclusive: false,
      overwrote: false,
      temporary: undefined,
      seen: undefined,
      declared,
    };
  });
  return found.holdings.reduce(
    (result, stack) => withHoldingDetails(dropIntent(result, stack), stack, { failed: false }),
    found,
  );
}

function isOnlyAbout({ before, inside = [] }: Claim, member: string | undefined): boolean {
  return before === undefined && inside.length > 0 && inside.every(({ at }) => at === member);
}

/** Works out, for each run that died during a write, whether that write took effect. */
function settleIntents(comparer: Comparer, record: ResourceRecord, live: Live | undefined): ResourceRecord {
  return record.holdings.reduce((result, stack) => {
    const { claims, intent, version } = stack;
    // A read of the tags alone says nothing of a write to the rest.
    const isPartRead = Boolean(live?.only && version);
    if (!intent || (isPartRead && !isOnlyAbout(intent, live?.only))) return result;
    const context = contextOf(comparer, record, live);
    const settled = settleIntent(context, { live: live?.value, claims, intent }, "maybe");
    const next = recordClaims(result, {
      stack,
      claims: settled,
      evidence: "partial",
      context,
      live: live?.value,
    });
    return isPartRead ? next : withHoldingDetails(next, stack, { failed: Boolean(live?.failed?.length) });
  }, record);
}

/** Whether someone has deleted the resource and created it again since the record was written. */
export function isRecreated({ stamp }: ResourceRecord, live: Live): boolean {
  if (stamp === undefined || live.stamp === undefined) return false;
  return ![live.stamp, live.earlierStamp].some((each) => each !== undefined && isSameStamp(stamp, each));
}

/** Whether the record has to be corrected for what was read. Only the holder of the document's lock may save that. */
export function needsRefresh(record: ResourceRecord, live: Live | undefined): boolean {
  if (record.holdings.length === 0) return false;
  return !live || isRecreated(record, live) || record.holdings.some(({ intent }) => intent);
}

/**
 * The record, corrected for what is live. Unfinished writes are settled. If someone has deleted the resource, or has
 * deleted it and created it again, no stack has brought anything in it.
 */
export function refreshRecord(
  comparer: Comparer,
  record: ResourceRecord,
  live: Live | undefined,
): ResourceRecord {
  if (!live) return forgetCreation(settleIntents(comparer, record, live));
  const settled = isRecreated(record, live) ? forgetCreation(record) : settleIntents(comparer, record, live);
  return { ...settled, stamp: live.stamp ?? settled.stamp };
}
