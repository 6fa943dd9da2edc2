import pLimit from "p-limit";
import { GraftError } from "../base/errors.js";
import { idKey } from "../base/ids.js";
import { hasUnknown } from "../base/markers.js";
import type { Change } from "../base/plan.js";
import { checkSignal } from "../base/waiting.js";
import type { CheckLock, Locks } from "../ledger/locks.js";
import { broughtIdsIn, contentsProposals } from "../plan/deletion/contents.js";
import { passOnToAliases } from "../plan/document/aliases.js";
import type { Assessment } from "../plan/document/assess.js";
import type { DeclaredDocument } from "../plan/document/declared-document.js";
import { ownershipOf, ownershipReceiptOf } from "../plan/document/ownership.js";
import { actionOf, changesOf } from "../plan/document/resource-plan.js";
import { leftOf, type Stops, stopsFor, stopsOf } from "../plan/document/stops.js";
import type { Session } from "../plan/session/session.js";
import type { DocumentPlan } from "../plan/stack/plan-document.js";
import type { StackPlan } from "../plan/stack/plan-stack.js";
import { type Authority, NO_AUTHORITY } from "../rules/authority.js";
import { displayPath } from "../tree/mask.js";
import type { Program } from "../values/declaration.js";
import { applyDocument, type WriteOptions } from "./apply-document.js";
import { checkStops } from "./consent.js";
import { assessDoomedInside } from "./doomed-inside.js";
import type { Results } from "./results.js";
import { checkAdoptions, checkGuard, checkWrite } from "./review.js";
import type { RunRecorder } from "./run-recorder.js";

/** Each document in work holds a lock and its merge. */
const MOST_IN_WORK = 500;

/** A run whose plan is agreed. */
export interface Run {
  readonly session: Session;
  readonly program: Program;
  readonly stackPlan: StackPlan;
  readonly locks: Locks;
  readonly results: Results;
  readonly recorder: RunRecorder;
  readonly checkStackLock: CheckLock;
  /** The subjects of the guards that a person said yes to. */
  readonly approved: ReadonlySet<string>;
}

/** Writes single documents on behalf of a run, and holds each write to what was planned and agreed. */
export class Supervisor {
  readonly #run: Run;
  readonly #limit = pLimit(MOST_IN_WORK);
  /** Each document's authority as the plan fixed it, by the document's key. */
  readonly #authorities: ReadonlyMap<string, Authority>;
  /** The keys of the documents that this run has deleted. A list may go on showing them for a while. */
  readonly #deleted = new Set<string>();
  /** The keys of the documents that are written in several steps. */
  readonly #staged: ReadonlySet<string>;
  #lostLock: GraftError | undefined;

  constructor(run: Run) {
    const { graph, steps, leaving } = run.stackPlan;
    this.#run = run;
    this.#authorities = new Map(
      [...steps.values(), ...leaving].map(({ id, authority }) => [idKey(id), authority]),
    );
    this.#staged = new Set(
      graph.steps.filter(({ isLast }) => !isLast).map(({ document = "" }) => idKey(document)),
    );
  }

  /** Why nothing new may start, if so. */
  get halt(): string | undefined {
    if (this.#lostLock) return "the run has lost a lock";
    return this.#run.session.options.signal?.aborted ? "the run was interrupted" : undefined;
  }

  /** Records the claims of a document that needs no write. False if it has to be read again, under its lock. */
  async recordUnchanged({ needsLock, update, ownershipReceipt }: DocumentPlan): Promise<boolean> {
    if (needsLock) return false;
    await this.#run.recorder.noteOwnership(ownershipReceipt);
    return !update || (await this.#run.session.book.saveRecord(update.old, update.value)) !== undefined;
  }

  /** Takes the document's lock and writes until nothing differs. Gives the last assessment, which has nothing to write. */
  async write(document: DeclaredDocument, options: WriteOptions): Promise<Assessment> {
    const { session, locks, results } = this.#run;
    const { id } = document.target;
    const work = async (checkLock: CheckLock): Promise<Assessment> => {
      const began = performance.now();
      session.emit({ type: "start", id, action: results.plannedFor(id) });
      const assessment = await applyDocument(document, options, {
        authority: this.#authorityOver(document),
        checkChanges: (each, untried) => this.#checkChanges(each, untried),
        checkContents: (each) => this.#checkContents(each),
        checkLocks: () => this.#checkLocks(checkLock),
        checkRunning: () => this.#checkRunning(),
        noteOwnership: (each) => this.#noteOwnership(each),
        receipt: () => this.#run.recorder.receipt(),
        onSideEffect: (sideEffect) => results.noteSideEffect(id, sideEffect),
        onWritten: (written, changes) => {
          if (written === "create") session.created.add(idKey(id));
          if (written === "delete") this.#deleted.add(idKey(id));
          results.noteWritten(id, written, changes);
        },
      });
      await passOnToAliases(document, assessment.aliasHeirs ?? []);
      this.#warn(assessment);
      results.noteLeft(id, leftOf(assessment.whole).left);
      const elapsedMs = Math.round(performance.now() - began);
      const done = results.writtenTo(id) ?? actionOf(assessment.now);
      session.emit({ type: "done", id, action: done, elapsedMs });
      return assessment;
    };
    // The shared lock always comes second, so that no two runs wait for each other.
    const { sharedLock } = document.type;
    const inTurn = (checkLock: CheckLock): Promise<Assessment> =>
      sharedLock ? locks.holding(sharedLock, () => work(checkLock)) : work(checkLock);
    return this.#limit(() => locks.holding(idKey(session.provider.locate(id).lock), inTurn));
  }

  /** Tells what the fresh reads have shown, and the plan could not. */
  #warn({ now: { document, notes } }: Assessment): void {
    const { session, stackPlan } = this.#run;
    const { id } = document.target;
    if (notes.warnings.length === 0) return;
    const told = stackPlan.plan.resources.find((each) => each.id === id)?.warnings ?? [];
    for (const message of notes.warnings) {
      if (!told.includes(message)) session.emit({ type: "warning", id, message });
    }
  }

  #checkRunning(): void {
    checkSignal(this.#run.session.options.signal);
    if (this.#lostLock) throw this.#lostLock;
    this.#run.stackPlan.checkProgram();
  }

  async #checkLocks(checkLock: CheckLock): Promise<void> {
    this.#checkRunning();
    try {
      await Promise.all([this.#run.checkStackLock(), checkLock()]);
    } catch (error) {
      if (GraftError.is(error) && error.code === "Lock") this.#lostLock = error;
      throw error;
    }
  }

  #authorityOver({ target }: DeclaredDocument): Authority {
    return this.#authorities.get(idKey(target.id)) ?? NO_AUTHORITY;
  }

  /** A reviewed plan has no say in the calls that complete a creation, or in the defaults that a new parent came with. */
  #reviewedPlanFor({ now }: Assessment): Session["options"]["reviewed"] {
    const written = this.#run.results.writtenTo(now.document.target.id);
    return now.writes && !now.document.isNewborn && written !== "create" && written !== "recreate"
      ? this.#run.session.options.reviewed
      : undefined;
  }

  /** What is live may have changed since the plan. With `adopt`, the stack would then own what nobody has reviewed. */
  async #noteOwnership({ whole }: Assessment): Promise<void> {
    const { session, results, recorder } = this.#run;
    const { document, live } = whole;
    const { id } = document.target;
    if (!live || session.created.has(idKey(id))) return;
    const { reviewed } = session.options;
    const adopts = document.declarations.some(({ adopt }) => adopt);
    const { ownership = [] } = adopts && !results.writtenTo(id) ? ownershipOf(whole) : {};
    const adoptions = ownership.filter(({ term, change }) => term === "owned" && change === "begins");
    if (reviewed) checkAdoptions(reviewed, id, adoptions);
    if (adoptions.length > 0) await recorder.receipt();
    await recorder.noteOwnership(ownershipReceiptOf(whole));
  }

  #checkReviewedGuards(assessment: Assessment, { questions }: Stops): void {
    const reviewed = this.#reviewedPlanFor(assessment);
    if (reviewed) for (const { guard } of questions) checkGuard(reviewed, guard);
  }

  #checkStops(stops: Stops): void {
    checkStops(stops, this.#run.approved);
    this.#run.recorder.noteForced(stops.questions.map(({ guard }) => guard));
  }

  #checkChanges(assessment: Assessment, untried: readonly Change[]): void {
    const { now, whole, creation } = assessment;
    const { id } = now.document.target;
    const stops = stopsOf(assessment, this.#authorityOver(now.document));
    this.#checkStops(stops);
    if (now.edits.some(({ after }) => hasUnknown(after))) {
      throw new GraftError("InvalidProgram", "A value is still unknown when it has to be written.", {
        id,
        hint: "Deploy the stack that it comes from first.",
      });
    }
    this.#checkRecreations(assessment);
    const reviewed = this.#reviewedPlanFor(assessment);
    if (!reviewed) return;
    const changes = creation ? changesOf(whole) : untried;
    checkWrite(reviewed, { id, action: actionOf(now), changes }, { isPartial: this.#staged.has(idKey(id)) });
    this.#checkReviewedGuards(assessment, stops);
  }

  /** The plan cannot tell that a value which is still unknown will differ, and no flag covers a deletion that it did not show. */
  #checkRecreations({ now, recreated }: Assessment): void {
    if (recreated.length === 0) return;
    const { id } = now.document.target;
    const plans = [...this.#run.stackPlan.steps.values()].filter((each) => idKey(each.id) === idKey(id));
    const unshown = recreated.find(({ key }) => !plans.some((each) => each.recreated.includes(key)));
    if (!unshown) return;
    throw new GraftError(
      "Immutable",
      "It would have to be deleted and created again, and the plan did not show that.",
      {
        id,
        path: displayPath(unshown),
        hint: "A value that cannot change in place has turned out to differ. Run again: the next plan shows the recreation.",
      },
    );
  }

  async #checkContents(assessment: Assessment): Promise<void> {
    const { document, value } = assessment.now;
    if (value) return;
    if (!assessment.creation) return this.#checkTakenAlong(assessment, this.#deleted);
    // A recreation comes before the removals, and takes with it what they are to delete.
    const inside = await assessDoomedInside(document.target.id, this.#run.stackPlan.leaving);
    const doomed = inside.filter(({ now }) => !now.value);
    const deleted = new Set(doomed.map(({ now }) => idKey(now.document.target.id)));
    for (const each of doomed) this.#checkStops(stopsOf(each, this.#authorityOver(each.now.document)));
    const present = doomed.filter(({ now }) => now.live);
    await Promise.all([assessment, ...present].map((each) => this.#checkTakenAlong(each, deleted)));
  }

  /** `deleted` are the keys of the documents inside that are meant to go. */
  async #checkTakenAlong(assessment: Assessment, deleted: ReadonlySet<string>): Promise<void> {
    const { document, root } = assessment.now;
    const others = { ...this.#run.stackPlan.otherDocuments, deleted };
    const proposals = await contentsProposals({ document, broughtIds: broughtIdsIn(root) }, others);
    const stops = stopsFor(document, proposals, this.#authorityOver(document));
    this.#checkStops(stops);
    this.#checkReviewedGuards(assessment, stops);
  }
}
