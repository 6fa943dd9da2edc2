import { hostname } from "node:os";
import { GraftError, messageOf } from "../base/errors.js";
import type { RunRecord } from "../base/history.js";
import type { Guard, Plan, ResourceResult, RunResult } from "../base/plan.js";
import { nextRunId, pruneGoneStacks, saveRun } from "../history/run-log.js";
import { forcedGuards, resourceHistory } from "../history/run-record.js";
import type { Services, Session } from "../plan/session.js";

/** Whether a run has changed a resource, or may have: a call that failed can have taken effect. */
function wasTouched({ action, status, changes }: ResourceResult): boolean {
  return changes.length > 0 || (action !== "none" && status !== "skipped");
}

/**
 * Puts one run in the ledger's history. The entry is saved before the first write, with what is planned, so that a run
 * that is killed shows too. A run that changes nothing leaves no entry, and so no change in a committed ledger.
 */
export class RunRecorder {
  readonly #session: Session;
  readonly #services: Services;
  readonly #plan: Plan;
  readonly #forced: Set<Guard>;
  #started: Promise<RunRecord> | undefined;

  constructor(session: Session, services: Services, plan: Plan) {
    this.#session = session;
    this.#services = services;
    this.#plan = plan;
    this.#forced = new Set(plan.guards);
  }

  /** Notes guards that the run passes. Some arise only after the plan. */
  noteForced(guards: readonly Guard[]): void {
    for (const guard of guards) this.#forced.add(guard);
  }

  /** Does the work of the run, and records how it ends. */
  async record(work: () => Promise<RunResult>): Promise<RunResult> {
    if (this.#plan.resources.some(({ action }) => action !== "none")) await this.#start();
    const [end] = await Promise.allSettled([work()]);
    if (end.status === "fulfilled") {
      await this.#finish(end.value, { outcome: "done" });
      return end.value;
    }
    const error = GraftError.is(end.reason) ? end.reason : undefined;
    const outcome = error?.code === "Interrupted" ? "interrupted" : "failed";
    await this.#finish(error?.details.result, { outcome, error: error?.code });
    throw end.reason;
  }

  #start(): Promise<RunRecord> {
    this.#started ??= this.#saveStart();
    return this.#started;
  }

  async #saveStart(): Promise<RunRecord> {
    const { ledger, author } = this.#services;
    const { stack, subscriptionId, operation, resources } = this.#plan;
    const run: RunRecord = {
      id: await nextRunId(ledger, this.#session.stack),
      stack,
      subscriptionId,
      operation,
      startedAt: new Date().toISOString(),
      user: `${process.env.USER ?? process.env.USERNAME ?? "someone"}@${hostname()}`,
      ...(await author(subscriptionId)),
      outcome: "unfinished",
      resources: resources.filter(({ action }) => action !== "none").map(resourceHistory),
      forced: forcedGuards([...this.#forced]),
    };
    await this.#session.book.bind();
    await saveRun(ledger, run);
    return run;
  }

  /** The writes are over, so a ledger that fails now costs a warning, and not the run. */
  async #finish(result: RunResult | undefined, end: Pick<RunRecord, "outcome" | "error">): Promise<void> {
    const { ledger } = this.#services;
    const resources = (result?.resources ?? []).filter(wasTouched).map(resourceHistory);
    if (!this.#started && resources.length === 0) return;
    try {
      const forced = forcedGuards([...this.#forced]);
      await saveRun(ledger, {
        ...(await this.#start()),
        ...end,
        endedAt: new Date().toISOString(),
        resources,
        forced,
      });
      if (this.#plan.operation === "destroy") await pruneGoneStacks(ledger);
    } catch (error) {
      this.#session.emit({
        type: "warning",
        message: `The history does not show how this run ended. ${messageOf(error)}`,
      });
    }
  }
}
