import { isObject, type JsonObject } from "../../base/json.js";
import { UNKNOWN } from "../../base/markers.js";
import type { Edit, Live, Route } from "../../base/provider.js";
import { withAllFilled } from "../../claims/built-in.js";
import { type Conflict, conflictsOf } from "../../claims/conflicts.js";
import { withEarlierEmptiesFilled } from "../../claims/earlier-empties.js";
import { keptRemovalsIn } from "../../claims/kept-removals.js";
import { lineUp } from "../../claims/line-up.js";
import { dropIntent, holdingOf, type ResourceRecord, withHolding } from "../../claims/record.js";
import { amendClaims, recordClaims } from "../../claims/record-claims.js";
import { isRecreated, refreshRecord } from "../../claims/refresh.js";
import { splitListClaims } from "../../claims/split-lists.js";
import { takeOver } from "../../claims/take-over.js";
import { keep } from "../../claims/transitions.js";
import { droppedInitialEntries, filledAs, isFilled } from "../../claims/who-wrote.js";
import type { Spared } from "../../rules/keep-changed.js";
import { becameCreateOnly } from "../../rules/merge.js";
import { MergeNotes, type MergeOptions } from "../../rules/merge-notes.js";
import type { Claim } from "../../tree/claim.js";
import { isBrought } from "../../tree/claim.js";
import type { Declared } from "../../tree/declared.js";
import type { Field } from "../../tree/field.js";
import type { Intent } from "../../tree/intent.js";
import { withValueAt } from "../../tree/list-keys.js";
import { editsOf, type FieldEdit, type Merged } from "../../tree/merged.js";
import { type DeclaredDocument, versionOf } from "./declared-document.js";

const LEFT_STOPPED = "An earlier run stopped it for a write, and did not start it again. This run starts it.";

const KEPT_BY_SERVICE =
  "It has left the program, but the service ignored its removal. If this is not the service's default, declare the value that you want, or remove it by hand.";

/** A document with its live values, declarations and claims lined up, as if every conflict had been taken over. */
export interface LinedUpDocument {
  readonly document: DeclaredDocument;
  readonly live: Live | undefined;
  readonly record: ResourceRecord;
  readonly root: Field;
  readonly conflicts: readonly Conflict[];
  /** The places that `keepChanged` leaves as they are. A conflict there is not taken over. */
  readonly spared: readonly Spared[];
  /** The stack's claims as they were before any take-over or undo. */
  readonly earlierClaims: Claim | undefined;
  /** The stack had brought the document, and what is live now is another creation under the same id. */
  readonly isDisowned?: boolean;
}

const DISOWNED =
  "Its creation stamp has changed, so someone seems to have deleted it and created it again. It now counts as found, " +
  "and this stack will not delete it. If it is this stack's, declare it with the option `adopt`.";

/** One merge of a document. */
export interface DocumentMerge extends LinedUpDocument {
  readonly merged: Merged;
  readonly notes: MergeNotes;
  /** What the document is to become; `undefined` when it is to be deleted. */
  readonly value: JsonObject | undefined;
  /** The differences between live and merged. */
  readonly edits: readonly FieldEdit[];
  /** The further edits without which the service would refuse those. */
  readonly serviceEdits: readonly FieldEdit[];
  /** One for each resource that this stack's last write left in a failed state, to have it written again. */
  readonly retries: readonly Edit[];
  /** The stack has stopped the document for a write, and has yet to start it again. */
  readonly isToRestart: boolean;
  /** Whether it takes a call. */
  readonly writes: boolean;
}

/** On `destroy`, the program's `protect`, `retainOnDelete` and `onlyIfNotExists` count though they were never deployed. */
function withKeepOptions(
  document: DeclaredDocument,
  record: ResourceRecord,
  live: Live | undefined,
): ResourceRecord {
  if (document.keepOptions.length === 0) return record;
  const root = lineUp(document, { stack: document.session.stack, record, live });
  const kept = document.keepOptions.map((options) => ({ options, claim: root.find(options.path)?.mine }));
  return amendClaims(record, (claim) =>
    kept
      .filter((each) => each.claim === claim)
      .map(({ options }) => {
        const isLetGo = options.createOnly && becameCreateOnly(claim, options);
        return keep({ ...options, retain: options.retain || isLetGo });
      }),
  );
}

/** The note of a stop ends with the first read that shows the document running, or gone. */
function withoutEndedStop(
  { session }: DeclaredDocument,
  record: ResourceRecord,
  live: Live | undefined,
): ResourceRecord {
  if (!holdingOf(record, session.stack)?.stopped || live?.only) return record;
  return live?.isStopped ? record : withHolding(record, session.stack, { stopped: false });
}

export function lineUpDocument(
  document: DeclaredDocument,
  {
    live,
    record: read,
    declared: fromProgram,
    spared = [],
  }: {
    live: Live | undefined;
    record: ResourceRecord;
    declared: Declared | undefined;
    spared?: readonly Spared[];
  },
): LinedUpDocument {
  const { stack } = document.session;
  const settled = withKeepOptions(
    document,
    withoutEndedStop(document, refreshRecord(document, read, live), live),
    live,
  );
  const { record: refreshed, declared } = document.goal.want(
    { record: settled, declared: fromProgram },
    live,
  );
  const first = lineUp(document, { stack, record: refreshed, live, declared });
  const isUnclaimedNewborn = document.isNewborn && !first.mine?.inside && first.theirs.length === 0;
  const before = isUnclaimedNewborn
    ? withAllFilled(refreshed, first)
    : splitListClaims(withEarlierEmptiesFilled(refreshed, first), first);
  const root = before === refreshed ? first : lineUp(document, { stack, record: before, live, declared });
  const conflicts = conflictsOf(root).filter(({ field }) => !spared.some((each) => field.liesIn(each.field)));
  const isDisowned =
    live !== undefined && isRecreated(read, live) && isBrought(holdingOf(read, stack)?.claims);
  const earlierClaims = holdingOf(refreshed === settled ? before : settled, stack)?.claims;
  const linedUp = { document, live, record: before, root, conflicts, spared, earlierClaims, isDisowned };
  if (conflicts.length === 0) return linedUp;
  const record = takeOver(before, { stack, root, conflicts });
  return { ...linedUp, record, root: lineUp(document, { stack, record, live, declared }) };
}

/** Asks the type what else has to change along with some edits, and makes those changes. */
function withServiceEdits(
  { document, live, root }: LinedUpDocument,
  merged: Merged,
  edits: readonly FieldEdit[],
): Pick<DocumentMerge, "value" | "serviceEdits"> {
  const own = isObject(merged.value) ? merged.value : undefined;
  const proposed =
    live && own && edits.length > 0 ? (document.type.propose?.(live.value, own, edits) ?? []) : [];
  const value = proposed.reduce(
    (result, { path, after }) => withValueAt(result, path, after, document.schema),
    merged.value,
  );
  const serviceEdits = proposed.flatMap((edit) => {
    const field = root.find(edit.path) ?? root.withLive(value).find(edit.path);
    return field ? [{ ...edit, field, merged: { field, value: edit.after } }] : [];
  });
  return { value: isObject(value) ? value : undefined, serviceEdits };
}

export function mergeDocument(
  linedUp: LinedUpDocument,
  options: Pick<MergeOptions, "mode" | "recreate" | "isHeldElsewhere" | "isFinal">,
): DocumentMerge {
  const { document, live, record, root, conflicts, spared, earlierClaims } = linedUp;
  const { secrets, stack } = document.session;
  const hasStamp = live?.stamp !== undefined;
  const notes = new MergeNotes({
    ...options,
    hasStamp,
    spared: spared.length > 0 ? new Set(spared.map(({ field }) => field.key)) : undefined,
    isFetched: (value) => secrets.isFetched(value),
  });
  if (linedUp.isDisowned) notes.warn(root, DISOWNED);
  const merged = document.goal.merge(root, notes);
  const edits = editsOf(merged);
  for (const field of keptRemovalsIn(root)) notes.warn(field, KEPT_BY_SERVICE);
  const { value, serviceEdits } = withServiceEdits(linedUp, merged, edits);
  const failed = root.declared && value && holdingOf(record, stack)?.failed ? (live?.failed ?? []) : [];
  const retries = failed
    .filter((path) => root.find(path)?.entry.declared)
    .map((path) => ({ path, before: root.find(path)?.live, after: UNKNOWN }));
  const isToRestart = holdingOf(record, stack)?.stopped === true && value !== undefined && !live?.only;
  if (isToRestart) notes.warn(root, LEFT_STOPPED);
  const writes = edits.length + retries.length > 0 || isToRestart || (!live && value !== undefined);
  return {
    document,
    live,
    record,
    root,
    conflicts,
    spared,
    earlierClaims,
    merged,
    notes,
    value,
    edits,
    serviceEdits,
    retries,
    isToRestart,
    writes,
  };
}

/** All the edits of a merge that change a value. */
export function allEdits({ edits, serviceEdits }: DocumentMerge): readonly FieldEdit[] {
  return serviceEdits.length > 0 ? [...edits, ...serviceEdits] : edits;
}

/** The calls that would take the document from live to merged. */
export function routeOf(merge: DocumentMerge): Route {
  const { document, live, root, value, retries, isToRestart, writes } = merge;
  if (!writes) return { calls: [] };
  const edits = [...allEdits(merge), ...retries];
  return document.type.route({
    live,
    merged: value,
    edits,
    brought: isBrought(root.mine),
    isToRestart,
    ...document.routing,
  });
}

/** Until the run has removed what has left the program, the document still depends on what it used to. */
function withOldAndNewLinks(record: ResourceRecord, document: DeclaredDocument): ResourceRecord {
  const { stack } = document.session;
  const old = holdingOf(record, stack);
  return withHolding(record, stack, {
    version: document.target.version,
    uses: [...new Set([...(old?.uses ?? []), ...document.uses])],
    dependsOn: [...new Set([...(old?.dependsOn ?? []), ...document.dependsOn])],
  });
}

/** The record to save ahead of a call: the claims from before, and the call's intent. */
export function recordWithIntent(
  { document, record, notes }: DocumentMerge,
  intent: Intent | undefined,
): ResourceRecord {
  const intending = withHolding(record, document.session.stack, { intent });
  return withOldAndNewLinks(amendClaims(intending, notes.amendments), document);
}

/** The record as it would be once the merge is written, for a plan to go on from. */
export function predictedRecord({ document, record, root, merged }: DocumentMerge): ResourceRecord {
  const { stack } = document.session;
  return recordClaims(dropIntent(record, stack), {
    stack,
    claims: merged.claim,
    evidence: "partial",
    read: root,
  });
}

/** The record once a merge of a fresh read has nothing to write. */
export function finalRecord(merge: DocumentMerge): ResourceRecord {
  const { document, live, record, root, merged, notes } = merge;
  const { stack } = document.session;
  const { mode } = notes.options;
  if (mode === "stage" || !document.goal.isComplete) return record;
  const filled = { ...record.filled };
  for (const field of notes.released) if (!isFilled(field)) filled[field.key] = filledAs("left", field);
  // These now count as anybody's. Another stack with `onlyIfNotExists` would otherwise take them for its own.
  for (const { key } of droppedInitialEntries(root)) delete filled[key];
  const evidence = mode === "whole" ? "complete" : "partial";
  const update = { stack, claims: merged.claim, evidence, read: root } as const;
  const claimed = amendClaims(
    recordClaims(dropIntent({ ...record, filled }, stack), update),
    notes.amendments,
  );
  const failed = holdingOf(record, stack)?.failed && Boolean(live?.failed?.length);
  if (mode !== "whole") return withHolding(withOldAndNewLinks(claimed, document), stack, { failed });
  const { declarations, uses, dependsOn } = document;
  const links = { version: versionOf(declarations), uses, dependsOn };
  return withHolding(claimed, stack, { failed, ...links });
}
