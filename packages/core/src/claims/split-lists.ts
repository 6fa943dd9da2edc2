import { isList, type Json } from "../base/json.js";
import { WHOLE_VALUE } from "../base/path.js";
import type { ListKey } from "../base/schema.js";
import { storedSegment } from "../tree/align.js";
import { type Claim, isBrought, withInside } from "../tree/claim.js";
import { normalText } from "../tree/compare.js";
import { plainValue } from "../tree/declared.js";
import type { Field } from "../tree/field.js";
import type { Filled } from "../tree/filled.js";
import { liveKey, selectorOf } from "../tree/list-keys.js";
import { isUnchosen } from "../tree/traits.js";
import type { ResourceRecord } from "./record.js";
import { amendClaims } from "./record-claims.js";
import type { Transition } from "./transitions.js";
import { splitInto } from "./transitions.js";

/*
 * A stack may have claimed a list as one value that now merges entry by entry: a newer release knows the list's key, or
 * the program has given it one. The ledger then holds one digest for the whole list. This file turns that claim into
 * one for each entry, so that the stack can still change and remove the entries that it brought.
 */

/** Longer lists are only tried whole, since each try costs a digest of the list. */
const MOST_ENTRIES_SEARCHED = 200;

/** The entries that the stack last saw: all of live, or live without what someone has added at the end or in one place. */
function entriesAsSeen(list: Field, claim: Claim): readonly Json[] | undefined {
  const live = isList(list.live) ? list.live : [];
  const isSeen = (entries: readonly Json[]): boolean => list.matches(claim.seen ?? claim.declared, entries);
  if (isSeen(live)) return live;
  if (claim.secret || live.length > MOST_ENTRIES_SEARCHED) return undefined;
  return live.flatMap((_, index) => [live.slice(0, index), live.toSpliced(index, 1)]).find(isSeen);
}

/** What is known of one entry of a list that is being split. */
interface ListEvidence {
  readonly old: Claim;
  /** The entry is as the stack last saw it. Otherwise only the program tells what the stack wrote. */
  readonly isAsSeen: boolean;
  /** The program is that of the stack whose claim this is. */
  readonly isOwn: boolean;
  /** Takes the digests of the values in the entry that the program does not declare. */
  readonly filled: Record<string, Filled>;
}

/** What each part takes over from the claim on the whole list. */
function sharedFlags(old: Claim): { tenure: "brought" | "found"; exclusive: boolean | undefined } {
  return { tenure: isBrought(old) ? "brought" : "found", exclusive: old.exclusive };
}

function claimAt(field: Field, evidence: ListEvidence): Claim | undefined {
  const { old, isAsSeen, isOwn, filled } = evidence;
  const declared = isOwn ? field.declared : undefined;
  if (!field.present || field.isKey || (!declared && (!isAsSeen || isUnchosen(field)))) return undefined;
  const flags = { ...sharedFlags(old), at: field.storedAt };
  if (!field.isLeaf && declared?.kind !== "value") {
    const inside = field.children.map((child) => claimAt(child, evidence));
    const claim = withInside(
      field.isEntry ? { ...flags, kind: "entry" } : { ...flags, kind: "branch" },
      inside,
    );
    if (field.isEntry) filled[field.key] = { kind: "default", digest: undefined };
    return field.isEntry || claim.inside ? claim : undefined;
  }
  if (!declared && !field.isEntry) {
    filled[field.key] = { kind: "default", digest: field.digest(field.live) };
    return undefined;
  }
  const value = isAsSeen ? field.live : declared?.value;
  return { ...flags, kind: "value", secret: field.secret, declared: field.digest(value) };
}

/** The key by which the program declares a list's entries. */
function declaredKey({ declared }: Field): ListKey | undefined {
  const [first] = declared?.kind === "list" ? declared.inside.values() : [];
  if (typeof first?.at !== "object") return undefined;
  return WHOLE_VALUE in first.at ? "value" : Object.keys(first.at);
}

function split(list: Field, old: Claim, filled: Record<string, Filled>): Claim | undefined {
  const isOwn = old === list.mine;
  const chosenKey = isOwn ? declaredKey(list) : undefined;
  const key = chosenKey ?? liveKey(isList(list.live) ? list.live : [], list.schema);
  if (key === "none" || (isOwn && list.declared && list.declared.kind !== "list")) return undefined;
  const seen = entriesAsSeen(list, old);
  // A digest in today's form is from a stack that has chosen to keep the list as one value, with `key: []`.
  const isChoice = list.context.digests.matches(old.seen ?? old.declared, normalText(seen, list.schema));
  if (!chosenKey && (!seen || isChoice)) return undefined;

  const isSameProgram = isOwn && !!list.declared && list.matches(old.declared, plainValue(list.declared));
  const inside = list.children.map((entry) => {
    const isAsSeen = entry.live !== undefined && (seen?.includes(entry.live) ?? false);
    // With an unchanged program, an entry that it does not declare is one that the service added.
    if (isSameProgram ? !entry.declared : !isAsSeen) return undefined;
    const claim = claimAt(entry, { old, isAsSeen, isOwn, filled });
    const at = storedSegment(selectorOf(entry.live ?? null, key, list.schema), list, entry.secret);
    return claim && { ...claim, at };
  });
  return withInside({ at: old.at, kind: "branch", ...sharedFlags(old) }, inside);
}

/** The record with each such claim split, whichever stack holds it. It is the same record when there is none. */
export function splitListClaims(record: ResourceRecord, root: Field): ResourceRecord {
  const replacements = new Map<Claim, Transition[]>();
  const filled: Record<string, Filled> = {};
  const visit = (field: Field): void => {
    if (typeof field.live !== "object") return;
    const claims = field.theirs.map(({ claim }) => claim);
    if (field.mine) claims.unshift(field.mine);
    for (const old of isList(field.live) ? claims.filter(({ kind }) => kind === "value") : []) {
      const claim = split(field, old, filled);
      if (claim) replacements.set(old, [splitInto(claim)]);
    }
    if (field.present && claims.some(({ inside }) => inside))
      for (const child of field.children) visit(child);
  };
  visit(root);
  if (replacements.size === 0) return record;
  return amendClaims({ ...record, filled: { ...record.filled, ...filled } }, replacements);
}
