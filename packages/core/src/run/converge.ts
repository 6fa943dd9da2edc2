import { type Examination, examine, type Phase } from "../assess/examine.js";
import type { Job } from "../assess/job.js";
import { type Pass, recordAfter, recordBefore } from "../assess/pass.js";
import { actionOf, changesOf } from "../assess/report.js";
import { GraftError } from "../errors.js";
import type { Stored } from "../ledger/book.js";
import { holdingOf, type ResourceRecord, withHolding } from "../ledger/records.js";
import type { Difference } from "../merge/findings.js";
import { anyClaim } from "../ownership/claims.js";
import { intentOf } from "../ownership/intent.js";
import { secretsIn } from "../ownership/shown.js";
import type { Spot } from "../ownership/spot.js";
import { standing } from "../ownership/standing.js";
import { formatPath } from "../path.js";
import type { Action, Change, SideEffect } from "../plan.js";
import type { Call, Live, Outcome } from "../provider.js";
import { findSideEffects } from "../verify/after-write.js";
import { checkBeforeSend } from "../verify/before-send.js";
import { recordWritten } from "./read-back.js";
import { pause } from "./waiting.js";

const MOST_ATTEMPTS = 12;
const LONGEST_DELAY = 30;
/** A write that changes nothing is tried once more, and its result remembered. A third means a loop. */
const MOST_REPEATS = 3;

/** What the run lends to the work on one document. */
export interface Supervision {
  readonly phase: Phase;
  readonly priority: number;
  /** Throws unless the write may be made. `fresh` are its changes that no earlier call of this run has tried. */
  vet(examination: Examination, fresh: readonly Change[]): Promise<void>;
  /** Throws when the run is interrupted, or has lost a lock. */
  checkRunning(): Promise<void>;
  /** Takes what each call has written. */
  onWritten(action: Action, changes: readonly Change[]): void;
  onSideEffect(sideEffect: SideEffect): void;
}

/** The read-merge-write loop of one document, under its lock. It sends one call at a time, each from a fresh read. */
export class Convergence {
  readonly #job: Job;
  readonly #run: Supervision;
  #stored: Stored<ResourceRecord>;
  /** The record as this loop knows it. It is saved with the next intent, and at the end. */
  #record: ResourceRecord;
  /** The keys of the spots that have been written. */
  readonly #written = new Set<string>();
  readonly #repeats = new Map<string, number>();
  /** A creation was sent and its fate is unknown, so a document that turns up may be this stack's. */
  #mayHaveCreated: boolean;
  #attempts = 0;

  private constructor(job: Job, run: Supervision, stored: Stored<ResourceRecord>) {
    this.#job = job;
    this.#run = run;
    this.#stored = stored;
    this.#record = stored.value;
    const intent = holdingOf(stored.value, job.session.stack)?.intent;
    this.#mayHaveCreated = intent?.kind === "entry" && intent.before !== undefined;
  }

  /** Gives the last examination, which has nothing to write. */
  static async run(job: Job, run: Supervision): Promise<Examination> {
    const loop = new Convergence(job, run, await job.session.book.record(job.target.id));
    try {
      return await loop.#converge();
    } catch (error) {
      // If this fails too, the intent stays in the ledger, and the next run settles it.
      await Promise.allSettled([loop.#save(loop.#record)]);
      throw error;
    }
  }

  async #converge(): Promise<Examination> {
    let live = await this.#read();
    for (;;) {
      const examination = await examine(this.#job, live, this.#record, this.#run.phase);
      const { now, route } = examination;
      const [call] = route.calls;
      const fresh = [...now.findings.edits.filter(({ spot }) => !this.#isWritten(spot)), ...now.retries];
      await this.#run.vet(examination, changesOf(now, fresh));
      if (!call && now.writes)
        throw this.#error("No call can make this change.", "Report this as a bug in Graft.");
      if (!call && (await this.#save(recordAfter(now)))) return examination;
      if (call && (await this.#announce(now, call))) live = await this.#send(examination, call);
      else live = await this.#reload();
    }
  }

  /** Another run has recorded an unchanged declaration meanwhile, or has taken this run's lock. */
  async #reload(): Promise<Live | undefined> {
    await this.#run.checkRunning();
    this.#stored = await this.#job.session.book.record(this.#job.target.id);
    this.#record = this.#stored.value;
    return this.#read();
  }

  /** Records the intent. */
  async #announce(pass: Pass, call: Call): Promise<boolean> {
    await this.#run.checkRunning();
    const { target, type } = this.#job;
    const permitted = [...pass.findings.edits, ...pass.findings.resent];
    checkBeforeSend({ id: target.id, type, live: pass.scene.live, call, permitted });
    const intent = intentOf(pass, carriedBy(call, pass));
    return this.#save(withHolding(recordBefore(pass), this.#job.session.stack, { intent }));
  }

  async #send(examination: Examination, call: Call): Promise<Live | undefined> {
    const { provider, emit } = this.#job.session;
    const { method, id } = call;
    emit({ type: "call", id: this.#job.target.id, call: { method, id } });
    const outcome = await provider.execute(call, this.#run.priority);
    if (outcome.status === "done") return this.#readBack(examination, call);
    return this.#recover(examination.now, call, outcome);
  }

  async #readBack({ now: pass, route, hasFetched }: Examination, call: Call): Promise<Live | undefined> {
    const { target, session } = this.#job;
    const edits = carriedBy(call, pass);
    this.#attempts = 0;
    this.#run.onWritten(actionOf(pass), changesOf(pass, call.edits));
    const next = route.calls[1];
    if (next) await this.#turn(next);
    else this.#job.dropSeeds();
    let live = pass.merged && (await this.#read(true));
    if (pass.merged && !live) throw this.#error("It was written, and cannot be read back.", "Run it again.");
    const hasSecret = anyClaim(
      holdingOf(this.#record, session.stack)?.intent,
      ({ secret }) => secret === true,
    );
    if (live && (hasFetched || hasSecret)) live = await session.provider.reveal(target, live);
    const sideEffects = findSideEffects({
      schema: this.#job.schema,
      before: pass.scene.live,
      after: live,
      permitted: pass.findings.edits,
      isSecret: (path) => pass.root.find(path)?.secret ?? true,
    });
    for (const sideEffect of sideEffects) this.#run.onSideEffect(sideEffect);

    const isRepeat = edits.length > 0 && edits.every(({ spot }) => this.#isWritten(spot));
    this.#record = recordWritten(
      { pass, call, edits, record: this.#record, certainty: isRepeat ? "last" : "done" },
      live,
    );
    for (const { spot, after } of edits) if (after !== undefined) this.#written.add(spot.key);
    this.#mayHaveCreated = false;
    this.#checkState(pass, call, live);
    const signature = [call.method, call.id, ...edits.map(({ spot }) => spot.key)].join(" ");
    const repeats = (this.#repeats.get(signature) ?? 0) + 1;
    this.#repeats.set(signature, repeats);
    if (repeats < MOST_REPEATS) return live;
    const paths = edits.map(({ path }) => formatPath(path)).join(", ");
    throw this.#error(
      `The same write was sent ${repeats} times and has not held (${paths}).`,
      "Check whether something else undoes it.",
    );
  }

  /** A write that leaves the resource in a failed state has failed, whatever its answer was. */
  #checkState({ retries, scene }: Pass, call: Call, live: Live | undefined): void {
    const { stack } = this.#job.session;
    const wasRetried = retries.some((retry) => call.edits.includes(retry));
    const old = new Set(wasRetried ? [] : scene.live?.failed?.map(formatPath));
    const failed = live?.failed?.some((path) => !old.has(formatPath(path))) ?? false;
    if (failed || wasRetried) this.#record = withHolding(this.#record, stack, { failed });
    if (failed)
      throw this.#error("The write has left it in a failed state.", "Fix the cause, and run it again.");
  }

  async #recover(
    pass: Pass,
    call: Call,
    outcome: Exclude<Outcome, { status: "done" }>,
  ): Promise<Live | undefined> {
    const { target, session } = this.#job;
    const { secrets, stack, options, emit } = session;
    secrets.hide([secretsIn(pass.root), secretsIn(pass.root.holding(pass.merged))]);
    const error = secrets.scrubbed(outcome.error);
    const isCreation = !pass.scene.live;
    if (outcome.applied === "maybe") this.#mayHaveCreated = isCreation;
    else if (!(isCreation && this.#mayHaveCreated))
      this.#record = withHolding(this.#record, stack, { intent: undefined });
    // Someone else may have created it. The seeds come back if the next read finds it missing.
    if (outcome.applied === "no" && !this.#mayHaveCreated && this.#repeats.size === 0) this.#job.dropSeeds();
    if (outcome.status === "failed" || ++this.#attempts >= MOST_ATTEMPTS) {
      if (outcome.applied === "maybe" && error.code !== "Timeout") await Promise.allSettled([this.#settle()]);
      throw error;
    }
    const ceiling = (options.retryDelayMs ?? 1000) * Math.min(2 ** (this.#attempts - 1), LONGEST_DELAY);
    const delayMs = Math.max(
      outcome.status === "stale" ? (outcome.retryAfterMs ?? 0) : 0,
      ceiling * (0.5 + Math.random() / 2),
    );
    emit({
      type: "retry",
      id: target.id,
      reason: error.details.serviceCode ?? error.reason,
      delayMs: Math.round(delayMs),
    });
    await pause(delayMs, options.signal);
    await this.#turn(call);
    return this.#read();
  }

  /** Records what a failed write has left. While the document is missing, the intent stays for the next run. */
  async #settle(): Promise<void> {
    const { target, session } = this.#job;
    const live = await this.#read();
    if (live) this.#record = standing(this.#job, this.#record, await session.provider.reveal(target, live));
  }

  #isWritten(spot: Spot): boolean {
    return this.#written.has(spot.key) || (spot.parent !== undefined && this.#isWritten(spot.parent));
  }

  #turn({ method }: Call): Promise<void> {
    const { target, session } = this.#job;
    return session.provider.turn(target, method === "DELETE" ? "delete" : "write", this.#run.priority);
  }

  #read(expected = false): Promise<Live | undefined> {
    const { target, session } = this.#job;
    return session.provider.read(target, { settled: true, expected, priority: this.#run.priority });
  }

  async #save(record: ResourceRecord): Promise<boolean> {
    const saved = await this.#job.session.book.saveRecord(this.#stored, record);
    if (!saved) return false;
    this.#stored = saved;
    this.#record = record;
    return true;
  }

  #error(reason: string, hint: string): GraftError {
    return new GraftError("Request", reason, { id: this.#job.target.id, hint });
  }
}

function carriedBy(call: Call, { findings }: Pass): Difference[] {
  const carried = new Set(call.edits);
  return findings.edits.filter((edit) => carried.has(edit));
}
