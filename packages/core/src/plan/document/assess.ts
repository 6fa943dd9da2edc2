import { GraftError, withDetails } from "../../base/errors.js";
import type { Live, Route } from "../../base/provider.js";
import { enforcingFields } from "../../claims/enforcement.js";
import type { ResourceRecord } from "../../claims/record.js";
import { chooseValues } from "../../declare/choose.js";
import { combine } from "../../declare/combine.js";
import type { Authority } from "../../rules/authority.js";
import { holdsChild, type Spared, sparedAmong } from "../../rules/keep-changed.js";
import type { Proposal } from "../../rules/proposal.js";
import { conflictProposal } from "../../rules/propose.js";
import { recreationProposals } from "../../rules/recreation.js";
import { isBrought } from "../../tree/claim.js";
import type { Field } from "../../tree/field.js";
import { setsSecret } from "../../tree/intent.js";
import type { FieldEdit } from "../../tree/merged.js";
import { holdsUnfetched } from "../../tree/traits.js";
import { type AliasHolder, aliasHoldersOf, aliasProposals, aliasWarning } from "./aliases.js";
import type { DeclaredDocument } from "./declared-document.js";
import { trespassProposals } from "./fences.js";
import { resourcesToRecreate } from "./immutable.js";
import {
  type DocumentMerge,
  type LinedUpDocument,
  mergeDocument,
  predictedRecord,
  routeOf,
} from "./merge-document.js";
import { isPassedByName } from "./passes.js";
import { unseenLosses } from "./unseen-losses.js";
import { ruleProposals } from "./user-rules.js";
import {
  checkDocumentExists,
  checkEntriesExist,
  checkIsNew,
  checkKept,
  checkTypeRules,
  newProblems,
} from "./validity.js";
import { withSlowDigests } from "./with-slow-digests.js";

/**
 * - `stage`: a later step declares more of the document, so nothing is removed.
 * - `apply`: what has left the program may wait for the end of the run.
 * - `removal`: the end of the run.
 */
export type Phase = "stage" | "apply" | "removal";

/** What it takes to bring one document from what was read to what is declared. */
export interface Assessment {
  /** What to write now, and the calls for that. */
  readonly now: DocumentMerge;
  readonly route: Route;
  /** The merge with all removals. It differs from `now` when those wait, or when something is to be recreated. */
  readonly whole: DocumentMerge;
  /** The calls for the removals that wait. */
  readonly laterRoute: Route;
  /** Every change that these would make, for the rule table. */
  readonly proposals: readonly Proposal[];
  /** The resources that `now` deletes for `recreate`. */
  readonly recreated: readonly Field[];
  /** The creation that follows when `now` deletes something for `recreate`. */
  readonly creation?: Assessment;
  /** The stacks for whose sake a document that was to be deleted stays. They have it under another id. */
  readonly aliasHeirs?: readonly AliasHolder[];
}

/** A document and its record, as they were read. */
export interface DocumentState {
  readonly live: Live | undefined;
  readonly record: ResourceRecord;
  /** An earlier step or stack has yet to write it, so what is declared as existing may be missing. */
  readonly isIncomplete?: boolean | undefined;
  /** In a run, what its plan has fixed. */
  readonly authority?: Authority | undefined;
}

function removalsOf({ edits, document }: DocumentMerge): FieldEdit[] {
  return edits.filter((edit) => document.goal.isRemoval(edit));
}

/**
 * Removals wait for the end of the run. But a setting that leaves a resource which is written anyway goes with that
 * write, since its successor often cannot stand beside it: a variable has a `value` or a `secretRef`, never both.
 */
function postponeRemovals(whole: DocumentMerge): DocumentMerge {
  const withdrawals = removalsOf(whole);
  if (withdrawals.length === 0) return whole;
  const partial = mergeDocument(whole, { mode: "keepWithdrawn" });
  if (!partial.writes) return partial;
  const removesChild = withdrawals.some(({ field }) => holdsChild(field));
  return removesChild && newProblems(partial).length === 0 ? partial : whole;
}

function routeOfPostponed(now: DocumentMerge, whole: DocumentMerge): Route {
  const { document, live, root } = whole;
  if (now.notes.options.mode !== "keepWithdrawn" || !live || !now.value) return { calls: [] };
  const edits = [...removalsOf(whole), ...whole.serviceEdits];
  const brought = isBrought(root.mine);
  return document.type.route({
    live: { ...live, value: now.value },
    merged: whole.value,
    edits,
    brought,
    ...document.routing,
  });
}

function proposalsOf({
  now,
  whole,
  route,
  laterRoute,
  recreated,
}: Omit<Assessment, "proposals">): Proposal[] {
  const merges = now === whole ? [whole] : [whole, now];
  const isDeletionToRecreate = ({ field, after }: FieldEdit): boolean =>
    after === undefined && recreated.includes(field);
  // A guard beside the refusal would offer a way out that leads nowhere.
  const refused = route.refused ?? [];

  return [
    ...whole.conflicts.map(conflictProposal),
    ...whole.notes.proposals,
    ...merges.flatMap(({ edits }) =>
      edits
        .filter((edit) => !isDeletionToRecreate(edit) && !refused.some(({ path }) => path === edit.path))
        .flatMap((edit) => whole.document.goal.proposals(edit)),
    ),
    ...merges
      .flatMap(({ serviceEdits }) => serviceEdits)
      .map(({ field, after }): Proposal => ({ cause: "service", origin: "foreign", field, after })),
    ...refused.map(
      ({ path, reason }): Proposal => ({ cause: "refused", origin: "none", path, detail: reason }),
    ),
    ...[route, laterRoute].flatMap((each) => unseenLosses(whole, each)),
  ];
}

function assessLinedUp(linedUp: LinedUpDocument, phase: Phase, isHeldElsewhere: boolean): Assessment {
  const whole = mergeDocument(linedUp, { mode: phase === "stage" ? "stage" : "whole", isHeldElsewhere });
  checkDocumentExists(whole);
  checkIsNew(whole);
  const recreated = resourcesToRecreate(whole);
  const recreate = new Set(recreated.map(({ key }) => key));
  const update = (): DocumentMerge => (phase === "apply" ? postponeRemovals(whole) : whole);
  const now = recreate.size > 0 ? mergeDocument(linedUp, { mode: "stage", recreate }) : update();
  const calls = { now, whole, route: routeOf(now), laterRoute: routeOfPostponed(now, whole), recreated };
  return { ...calls, proposals: proposalsOf(calls) };
}

/** Unread is not empty: hidden values are fetched if the merge or a request needs them, or if a change would take them. */
function needsHiddenValues({ now, whole, route, laterRoute, proposals, recreated }: Assessment): boolean {
  // A resource that has left the program is meant to take its settings along, but a plan warns of those that are others'.
  const isToWarn = whole.writes && !whole.value && !whole.document.isLocked && holdsUnfetched(whole.root);
  const takesUnfetched = ({ cause, field }: Proposal): boolean =>
    field?.parent !== undefined && cause !== "withResource" && cause !== "claim" && holdsUnfetched(field);
  return (
    isToWarn ||
    now.notes.wantsHidden ||
    whole.notes.wantsHidden ||
    [route, laterRoute].some(({ needsHidden }) => needsHidden) ||
    proposals.some(takesUnfetched) ||
    recreated.some(holdsUnfetched)
  );
}

/** With `keepChanged`: the places that an assessment has guards for, and that are not spared yet. */
function moreToSpare({ whole, proposals }: Assessment, authority: Authority | undefined): Spared[] {
  const { document, root, spared } = whole;
  if (!document.session.options.keepChanged || !document.goal.isComplete || !root.present) return [];
  return sparedAmong(proposals, authority ?? { enforcing: enforcingFields(root) }).filter(
    ({ field, verdict }) =>
      !spared.some((each) => each.field.key === field.key) &&
      !isPassedByName(document, verdict.outcome, field),
  );
}

async function assessRevealed(
  document: DeclaredDocument,
  { live, record, authority }: DocumentState,
  phase: Phase,
  isHeldElsewhere = false,
): Promise<Assessment> {
  if (live) await document.lookUpParent();
  const declared = combine(await document.parts(live?.value), document.schema);
  if (declared)
    chooseValues(declared, { live: live?.value, schema: document.schema, isFinal: document.isLocked });
  const assess = async (
    read: Live | undefined,
    isEnough?: (guess: Assessment) => boolean,
    spared: readonly Spared[] = [],
  ): Promise<Assessment> => {
    const work = (each: LinedUpDocument): Assessment => assessLinedUp(each, phase, isHeldElsewhere);
    const assessment = await withSlowDigests(
      document,
      { live: read, record, declared, spared },
      work,
      isEnough,
    );
    const more = isEnough?.(assessment) ? [] : moreToSpare(assessment, authority);
    return more.length > 0 ? assess(read, isEnough, [...spared, ...more]) : assessment;
  };
  if (!live || live.revealed) return assess(live);
  // Whether a killed run wrote a secret can be told only from the secret itself.
  const hasSecretIntent = record.holdings.some(({ intent }) => setsSecret(intent));
  const unrevealed = hasSecretIntent ? undefined : await assess(live, needsHiddenValues);
  if (unrevealed && !needsHiddenValues(unrevealed)) return unrevealed;
  return assess(await document.session.provider.reveal(document.target, live));
}

/** What a merge would do against another stack's `share`, or against the user's rules. */
export async function objectionsTo(merge: DocumentMerge): Promise<Proposal[]> {
  return [...(await trespassProposals(merge)), ...ruleProposals(merge)];
}

async function withObjections(assessment: Assessment): Promise<Assessment> {
  const objections = await objectionsTo(assessment.whole);
  return objections.length > 0
    ? { ...assessment, proposals: [...objections, ...assessment.proposals] }
    : assessment;
}

/** An assessment that deletes something for `recreate`, with the creation that follows and all that is lost between them. */
async function withCreation(
  assessment: Assessment,
  holders: readonly AliasHolder[],
  phase: Phase,
): Promise<Assessment> {
  const { now, recreated } = assessment;
  const { document } = now;
  const live = now.live && now.value && { ...now.live, value: now.value };
  const creation = await assessDocument(document, { live, record: predictedRecord(now) }, phase);
  const losses = recreated.flatMap((resource) =>
    recreationProposals(
      resource,
      creation.now.value,
      resource.parent ? undefined : document.type.nameHeldAfterDeletion,
    ),
  );
  return {
    ...assessment,
    // A rule that the old resource breaks too would otherwise stop the run between the deletion and the creation.
    proposals: [
      ...losses,
      ...assessment.proposals,
      ...creation.proposals.filter(({ cause }) => cause === "breaksRule"),
      ...aliasProposals(holders, now),
    ],
    creation,
  };
}

/** Merges a document, and works out its calls and proposals. It throws when the result could never be written. */
export async function assessDocument(
  document: DeclaredDocument,
  state: DocumentState,
  phase: Phase,
): Promise<Assessment> {
  try {
    const assessment = await withObjections(await assessRevealed(document, state, phase));
    const { now, whole } = assessment;
    const holders = now.writes && !now.value ? await aliasHoldersOf(document, now.live) : [];
    if (assessment.recreated.length > 0) return await withCreation(assessment, holders, phase);
    if (holders.length > 0) {
      const kept = await assessRevealed(document, state, phase, true);
      kept.whole.notes.warnings.push(...holders.map(aliasWarning));
      return { ...kept, aliasHeirs: holders };
    }
    if (state.isIncomplete) return assessment;
    checkEntriesExist(whole);
    checkKept(whole);
    checkTypeRules(whole);
    return assessment;
  } catch (error) {
    if (!GraftError.is(error)) throw error;
    throw withDetails(error, { id: document.target.id, site: document.declarations[0]?.site?.() });
  }
}
