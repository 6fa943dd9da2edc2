import pLimit from "p-limit";
import { broughtIds, contentsObstacles } from "../assess/contents.js";
import type { Examination, Phase } from "../assess/examine.js";
import type { Job } from "../assess/job.js";
import { allOf, obstaclesOf } from "../assess/obstacles.js";
import { actionOf, changesOf } from "../assess/report.js";
import { GraftError } from "../errors.js";
import { idKey } from "../ids.js";
import type { CheckLock, Locks } from "../ledger/locks.js";
import { type Change, hasUnknown } from "../plan.js";
import { checkObstacles } from "./consent.js";
import { Convergence } from "./converge.js";
import type { Planned } from "./planned.js";
import type { Draft } from "./planner.js";
import type { Results } from "./results.js";
import { checkGuard, checkWrite } from "./review.js";
import type { Session } from "./session.js";
import { checkSignal } from "./waiting.js";

/** Each document in work holds a lock and its merge. The rate limits usually allow fewer. */
const MOST_IN_WORK = 500;

/** What a run has, once its plan is agreed. */
export interface Mandate {
  readonly session: Session;
  readonly draft: Draft;
  readonly locks: Locks;
  readonly results: Results;
  readonly checkStackLock: CheckLock;
  /** The subjects of the guards that a person said yes to. */
  readonly approved: ReadonlySet<string>;
}

/** Writes single documents on behalf of a run, and holds each write to what was agreed. */
export class Applier {
  readonly #mandate: Mandate;
  readonly #limit = pLimit(MOST_IN_WORK);
  /** The keys of the documents that this run has deleted. A list may go on showing them for a while. */
  readonly #deleted = new Set<string>();
  /** The keys of the documents that are written in several steps. */
  readonly #staged: ReadonlySet<string>;
  #lostLock: GraftError | undefined;

  constructor(mandate: Mandate) {
    this.#mandate = mandate;
    const stages = mandate.draft.graph.steps.filter(({ isLast }) => !isLast);
    this.#staged = new Set(stages.map(({ document = "" }) => idKey(document)));
  }

  /** Why nothing new may start, if so. */
  get halt(): string | undefined {
    if (this.#lostLock) return "the run has lost a lock";
    return this.#mandate.session.options.signal?.aborted ? "the run was interrupted" : undefined;
  }

  /** Records a document that needs no write. False if it has to be looked at again, under its lock. */
  async record({ needsLock, update }: Planned): Promise<boolean> {
    if (needsLock) return false;
    return !update || (await this.#mandate.session.book.saveRecord(update.old, update.value)) !== undefined;
  }

  async converge(job: Job, phase: Phase, priority: number): Promise<Examination> {
    const { session, locks, results } = this.#mandate;
    const { id } = job.target;
    const action = results.plannedFor(id);
    await session.provider.turn(job.target, action === "delete" ? "delete" : "write", priority);
    const work = async (checkLock: CheckLock): Promise<Examination> => {
      const began = performance.now();
      session.emit({ type: "start", id, action });
      const examination = await Convergence.run(job, {
        phase,
        priority,
        vet: (each, fresh) => this.#vet(each, fresh),
        checkRunning: () => this.#checkRunning(checkLock),
        onSideEffect: (sideEffect) => results.noteSideEffect(id, sideEffect),
        onWritten: (written, changes) => {
          if (written === "delete") this.#deleted.add(idKey(id));
          results.noteWritten(id, written, changes);
        },
      });
      this.#warn(examination);
      const elapsedMs = Math.round(performance.now() - began);
      const done = results.writtenTo(id) ?? (job.declarations.length > 0 ? "none" : "release");
      session.emit({ type: "done", id, action: done, elapsedMs });
      return examination;
    };
    return this.#limit(() => locks.holding(idKey(session.provider.locate(id).lock), work));
  }

  /** Tells what the read-back has shown, and the plan could not. */
  #warn({ now }: Examination): void {
    const { session, draft, results } = this.#mandate;
    const { id } = now.scene.job.target;
    if (now.findings.warnings.length === 0 || !results.writtenTo(id)) return;
    const told = draft.plan.resources.find((each) => each.id === id)?.warnings ?? [];
    for (const message of now.findings.warnings) {
      if (!told.includes(message)) session.emit({ type: "warning", id, message });
    }
  }

  async #checkRunning(checkLock: CheckLock): Promise<void> {
    checkSignal(this.#mandate.session.options.signal);
    if (this.#lostLock) throw this.#lostLock;
    try {
      await Promise.all([this.#mandate.checkStackLock(), checkLock()]);
    } catch (error) {
      if (GraftError.is(error) && error.code === "Lock") this.#lostLock = error;
      throw error;
    }
  }

  async #vet(examination: Examination, fresh: readonly Change[]): Promise<void> {
    const { session, draft, approved, results } = this.#mandate;
    const { now, whole, again } = examination;
    const { job } = now.scene;
    const { id } = job.target;
    // A recreation comes before the removals, and takes with it what they are to delete.
    const neighbours = again ? draft.neighbours : { ...draft.neighbours, deleted: this.#deleted };
    const inside =
      now.writes && !now.merged
        ? await contentsObstacles({ job, brought: broughtIds(now.root) }, neighbours)
        : {};
    const obstacles = allOf([obstaclesOf(examination), inside]);
    checkObstacles(obstacles, approved);
    if (now.findings.edits.some(({ after }) => after !== undefined && hasUnknown(after))) {
      throw new GraftError("InvalidProgram", "A value is still unknown when it has to be written.", {
        id,
        hint: "Deploy the stack that it comes from first.",
      });
    }
    const { reviewed } = session.options;
    const written = results.writtenTo(id);
    if (!reviewed || !now.writes || written === "create" || written === "recreate") return;
    const changes = again ? changesOf(whole) : fresh;
    checkWrite(reviewed, { id, action: actionOf(now), changes }, { isPartial: this.#staged.has(idKey(id)) });
    for (const { guard } of obstacles.questions) checkGuard(reviewed, guard);
  }
}
