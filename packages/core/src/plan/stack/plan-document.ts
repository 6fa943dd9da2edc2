import { idKey } from "../../base/ids.js";
import type { ResourcePlan } from "../../base/plan.js";
import { isChanged } from "../../base/plan.js";
import type { Live, Timing } from "../../base/provider.js";
import { enforcingFields } from "../../claims/enforcement.js";
import type { ResourceRecord } from "../../claims/record.js";
import { needsRefresh } from "../../claims/refresh.js";
import type { Removal } from "../../graph/removal-order.js";
import type { Stored } from "../../ledger/book.js";
import { isSameRecord } from "../../ledger/record-text.js";
import type { ReceiptResource } from "../../receipts/receipt.js";
import { type Authority, ownDefaultsAmong } from "../../rules/authority.js";
import { isProtected } from "../../rules/propose.js";
import { anyClaim, enforces, isBrought } from "../../tree/claim.js";
import { broughtIdsIn, type Deletion } from "../deletion/contents.js";
import { removalOf } from "../deletion/removal-links.js";
import { type Assessment, assessDocument, type DocumentState, type Phase } from "../document/assess.js";
import type { DeclaredDocument } from "../document/declared-document.js";
import { predictedRecord } from "../document/merge-document.js";
import { ownershipOf, ownershipReceiptOf } from "../document/ownership.js";
import { Reading } from "../document/reading.js";
import { callsOf, changesOf, resourcePlanOf } from "../document/resource-plan.js";
import { type Stops, stopsOf } from "../document/stops.js";
import { recordToSave } from "../document/with-slow-digests.js";
import { showsEnough } from "../session/glance.js";
import type { Survey, Surveyed } from "../session/survey.js";

/** The plan's read of a document, with the version of the record that it was compared with. */
export interface PlannedRead {
  readonly live: Live | undefined;
  readonly recordVersion: string | undefined;
  /** A run may prepare its first call from this read. It still reads again before it sends. */
  readonly leadsToCall: boolean;
}

/** The plan for one step or one removal, with what a run needs of it. */
export interface DocumentPlan extends Removal {
  readonly document: DeclaredDocument;
  readonly resource: ResourcePlan;
  readonly stops: Stops;
  readonly authority: Authority;
  readonly reading: Reading;
  /** It takes the document's lock and a fresh read: there is something to write, or a record to correct. */
  readonly needsLock: boolean;
  /** Otherwise, all there is to do is this conditional write to the ledger, if anything. A mere plan has none. */
  readonly update: { readonly old: Stored<ResourceRecord>; readonly value: ResourceRecord } | undefined;
  /** With `update`: what that does to the stack's claims, for the receipt. */
  readonly ownershipReceipt: ReceiptResource | undefined;
  /** Set when the read leads to a call, or has found the document missing. */
  readonly read: PlannedRead | undefined;
  /** Something in a document that is still declared waits for the end of the run to be removed. */
  readonly hasRemovals: boolean;
  /** Set when the whole document is deleted, for good or to be created again. */
  readonly deletion: Deletion | undefined;
  /** The keys of the fields of the resources in it that are deleted and created again. */
  readonly recreated: readonly string[];
  /** Set when it is a barrier that is written. */
  readonly timing: Timing | undefined;
  /** The stack does more than read it. */
  readonly isManaged: boolean;
  readonly isRetained: boolean;
  /** It is there, and it or something in it has `protect`. */
  readonly isProtected: boolean;
  /** What a stage that writes leaves for the document's next step. */
  readonly afterStage: DocumentState | undefined;
  /** The stack brought it, and it can be deleted only with its parent. */
  readonly goesWithParent: boolean;
  /** The run deletes the parent that it was born with, so it gets no write. Its claims end after that deletion. */
  readonly waitsForParent?: boolean | undefined;
}

/** Stands for a document that an earlier step or stack is yet to create. */
const BLANK: Live = { value: {}, revealed: true };

export interface Situation {
  readonly phase: Phase;
  /** The ids of the resources that it waits for. */
  readonly needs?: readonly string[];
  /** Something that runs first may yet make what is missing. */
  readonly isAwaited?: boolean;
  /** It lies in something that the run deletes first, to create it again. */
  readonly isInRecreated?: boolean;
  /** The document's step before this one. */
  readonly earlier?: DocumentPlan | undefined;
}

function stateAfterStage({ now, creation }: Assessment): DocumentState | undefined {
  const merge = creation?.now ?? now;
  const live = merge.value && { ...(merge.live ?? BLANK), value: merge.value };
  return live && { live, record: predictedRecord(merge), isIncomplete: true };
}

/** A document that is written in stages has the changes of them all, and the calls of one after the other. */
async function resourceAfter(
  assessment: Assessment,
  { phase, needs = [], earlier }: Situation,
): Promise<ResourcePlan> {
  const { whole } = assessment;
  const planned = {
    ...resourcePlanOf(assessment, needs),
    ...ownershipOf(whole),
    ...whole.document.requestOptions,
  };
  const { target, session } = whole.document;
  const summary =
    isChanged(planned) && (await session.provider.summarize(target, [whole.value, whole.live?.value]));
  const resource = summary ? { ...planned, summary } : planned;
  if (!earlier?.afterStage) return resource;
  const rest = await assessDocument(earlier.document, earlier.afterStage, phase);
  const calls = [...earlier.resource.calls, ...callsOf(rest)];
  // Where a later declaration wins, the stages write values that are not in the result.
  const isSuperseded = earlier.document.declarations.some(({ supersededBy }) => supersededBy?.length);
  return {
    ...resource,
    calls,
    ...(isSuperseded && { changes: [...earlier.resource.changes, ...changesOf(rest.whole)] }),
  };
}

function isManaged({ whole: { document, merged } }: Assessment): boolean {
  return (
    document.declarations.some(({ form }) => form === "new") ||
    anyClaim(merged.claim, (claim) => claim.kind === "value" || isBrought(claim) || enforces(claim))
  );
}

/** Whether a stack that runs first is planned to create a document, so that a read of it is only a forecast. */
function isCreatedBefore({ session, target }: DeclaredDocument): boolean {
  const creates = ({ id, action }: ResourcePlan): boolean =>
    (action === "create" || action === "recreate") && idKey(id) === idKey(target.id);
  return (session.options.after ?? []).some(({ resources }) => resources.some(creates));
}

/** Plans a document from one read. With a glance, the plan holds only if it `showsEnough`. */
export async function planFromRead(
  { live: surveyed, stored }: Surveyed,
  document: DeclaredDocument,
  survey: Survey,
  situation: Situation,
): Promise<DocumentPlan & { readonly showsEnough: boolean }> {
  const { phase, isAwaited, isInRecreated } = situation;
  const found = isInRecreated ? undefined : surveyed;
  const live = found ?? (isAwaited && !document.mayCreate ? BLANK : undefined);
  const isIncomplete = isAwaited && live !== undefined;
  const assessment = await assessDocument(document, { live, record: stored.value, isIncomplete }, phase);
  const { now, whole, creation } = assessment;
  const { mine } = now.root;
  const isOutdated = whole.writes && (await document.session.book.isOutdated(document.target.id));
  const authority = {
    enforcing: enforcingFields(whole.root),
    ownDefaults: ownDefaultsAmong(assessment.proposals),
    isOutdated,
    otherVariant: document.session.otherVariant,
  };
  const isDoubtful = live !== surveyed || needsRefresh(stored.value, live);
  const needsLock = now.writes || isDoubtful || assessment.aliasHeirs !== undefined;
  const isFinished = survey.isForRun && !needsLock && phase !== "stage";
  if (survey.isForRun) await document.session.seals.open(now.record, () => now.root);
  const record = isFinished ? await recordToSave(now) : stored.value;
  const { id, uses, dependsOn, refersTo } = removalOf({ ...whole, record: stored.value });
  const leadsToCall = now.writes && !isDoubtful;
  const isNew = !found || (isAwaited === true && isCreatedBefore(document)) || creation !== undefined;
  return {
    id,
    uses,
    dependsOn,
    refersTo,
    document,
    resource: await resourceAfter(assessment, situation),
    stops: stopsOf(assessment, authority),
    authority,
    reading: Reading.of(creation?.now ?? now, { pending: now.writes || isNew, isNew }),
    needsLock,
    update: isSameRecord(stored.value, record) ? undefined : { old: stored, value: record },
    ownershipReceipt: isFinished ? ownershipReceiptOf(now) : undefined,
    read:
      survey.isForRun && (leadsToCall || !surveyed)
        ? { live: leadsToCall ? now.live : undefined, recordVersion: stored.version, leadsToCall }
        : undefined,
    hasRemovals: !creation && now !== whole,
    deletion: now.writes && !now.value ? { document, broughtIds: broughtIdsIn(now.root) } : undefined,
    recreated: assessment.recreated.map(({ key }) => key),
    timing: now.writes
      ? document.type.timingOf?.(creation ? undefined : found?.value, (creation?.now ?? now).value)
      : undefined,
    isManaged: isManaged(assessment),
    isRetained: found !== undefined && mine?.retain === true,
    isProtected: surveyed !== undefined && isProtected(now.root),
    afterStage: phase === "stage" && now.writes ? stateAfterStage(assessment) : undefined,
    goesWithParent: document.schema.required === true && isBrought(mine) && !mine?.retain,
    showsEnough: !surveyed?.glance || showsEnough(surveyed, whole.root, stored.value),
  };
}
