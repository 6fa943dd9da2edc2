import { GraftError } from "../base/errors.js";
import { idKey } from "../base/ids.js";
import { formatPath, type Path } from "../base/path.js";
import type { Action, Change, SideEffect } from "../base/plan.js";
import type { Call, Live, Outcome } from "../base/provider.js";
import { pause } from "../base/waiting.js";
import { intentOf } from "../claims/intent.js";
import { lineUp } from "../claims/line-up.js";
import { recordAfterWrite } from "../claims/read-back.js";
import { dropIntent, holdingOf, type ResourceRecord, withHolding } from "../claims/record.js";
import { refreshRecord } from "../claims/refresh.js";
import type { Stored } from "../ledger/book.js";
import { withoutPlaceholders } from "../ledger/placeholders.js";
import { type Assessment, assessDocument, type Phase } from "../plan/document/assess.js";
import type { DeclaredDocument } from "../plan/document/declared-document.js";
import { allEdits, type DocumentMerge, recordWithIntent } from "../plan/document/merge-document.js";
import { actionOf, changesOf } from "../plan/document/resource-plan.js";
import { recordToSave } from "../plan/document/with-slow-digests.js";
import type { PlannedRead } from "../plan/stack/plan-document.js";
import type { Authority } from "../rules/authority.js";
import { isBrought } from "../tree/claim.js";
import { isCreation } from "../tree/intent.js";
import { secretsIn } from "../tree/mask.js";
import { type FieldEdit, sentAlongOf } from "../tree/merged.js";
import { findSideEffects } from "../verify/after-write.js";
import { checkBeforeSend } from "../verify/before-send.js";
import { FreshReads } from "./fresh-reads.js";
import {
  changedNothing,
  ignoredEdits,
  ignoredError,
  isDeniedBulk,
  isRefusedMethod,
  wasIgnored,
} from "./ignored-calls.js";
import type { ReceiptKeeper } from "./receipt-keeper.js";
import { recordToStartFrom } from "./record-to-start-from.js";
import { Retries } from "./retries.js";
import { isSameRead } from "./same-read.js";
import { SentCalls } from "./sent-calls.js";
import { restartAfterFailure, sendSwitch } from "./stopping.js";

/** After so many last reads in a row that differ from the read before, the document is taken to be always moving. */
const MOST_CLOSE_READS = 3;
const MOST_MOVES = 12;

export interface WriteOptions {
  readonly phase: Phase;
  /** Requests with a higher priority go first. */
  readonly priority: number;
  readonly plannedRead?: PlannedRead | undefined;
}

/** What the run does for the work on one document. Each check throws to stop that work. */
export interface Supervision {
  readonly authority: Authority;
  /** Puts the changes to the rule table. `untried` are those that no earlier call of this run has carried. */
  checkChanges(assessment: Assessment, untried: readonly Change[]): void;
  /** Does the same for the other documents that a deletion would take. */
  checkContents(assessment: Assessment): Promise<void>;
  /** Asks the ledger whether the run still holds its locks. */
  checkLocks(): Promise<void>;
  /** Whether the run may go on, as far as that can be told with no request. */
  checkRunning(): void;
  /** Takes each assessment up to the first write, before anything of it is recorded. */
  noteOwnership(assessment: Assessment): Promise<void>;
  /** Takes what each call has written. */
  onWritten(action: Action, changes: readonly Change[]): void;
  onSideEffect(sideEffect: SideEffect): void;
  receipt(): Promise<ReceiptKeeper>;
}

function carriedBy(call: Call, merge: DocumentMerge): FieldEdit[] {
  const carried = new Set(call.edits);
  return allEdits(merge).filter((edit) => carried.has(edit));
}

/**
 * Brings one document in line with the program, under its lock, one call at a time. For each call it merges, checks,
 * saves the intent and waits for the rate limit. Only then does it read for the last time, and if nothing has moved it
 * sends at once. Where the service enforces no etag, that gap is all the room that a lost update has.
 */
class DocumentWriter {
  readonly #document: DeclaredDocument;
  readonly #options: WriteOptions;
  readonly #run: Supervision;
  readonly #retries: Retries;
  readonly #reads: FreshReads;
  readonly #sent = new SentCalls();
  #stored: Stored<ResourceRecord>;
  /** The record as this run knows it. It is saved with the next intent, and at the end. */
  #record: ResourceRecord;
  /** A creation was sent and its fate is unknown, so a document that turns up may be this stack's. */
  #mayHaveCreated: boolean;
  /** A call of this run has taken effect, or may have. */
  #mayHaveWritten = false;
  /** How many last reads in a row have found the document changed. */
  #moves = 0;
  /** The last call was unconfirmed and changed nothing, so the next one is its second try. */
  #isSecondTry = false;

  constructor(
    document: DeclaredDocument,
    options: WriteOptions,
    run: Supervision,
    stored: Stored<ResourceRecord>,
  ) {
    this.#document = document;
    this.#options = options;
    this.#run = run;
    this.#retries = new Retries(document.session.options.retryDelayMs);
    this.#reads = new FreshReads(document, options.priority, this.#retries, () => this.#record);
    this.#stored = stored;
    this.#record = recordToStartFrom(document, stored, options.plannedRead);
    this.#mayHaveCreated = isCreation(holdingOf(stored.value, document.session.stack)?.intent);
  }

  async converge(): Promise<Assessment> {
    try {
      let assessment = (await this.#assessPlannedRead()) ?? (await this.#assess(await this.#reads.current()));
      for (;;) {
        if (!this.#mayHaveWritten) await this.#run.noteOwnership(assessment);
        const [call] = assessment.route.calls;
        if (!call && (await this.#save(await recordToSave(assessment.now)))) return assessment;
        assessment = await this.#assess(call ? await this.#attempt(assessment, call) : await this.#reload());
      }
    } catch (error) {
      // The run that holds the lock now may rely on the very same intent, so one that has lost its lock leaves it there.
      const hasLostLock = GraftError.is(error) && error.code === "Lock";
      // If the save fails too, the intent stays in the ledger, and the next run settles it.
      if (hasLostLock) throw error;
      await Promise.allSettled([
        this.#save(await restartAfterFailure(this.#document, this.#record, this.#options.priority)),
      ]);
      throw error;
    }
  }

  async #assess(live: Live | undefined): Promise<Assessment> {
    this.#document.dropSeeds((path) => this.#isOwnCreation(path, live));
    const assessment = await assessDocument(
      this.#document,
      { live, record: this.#record, authority: this.#run.authority },
      this.#options.phase,
    );
    const { now, route } = assessment;
    const untried = [...allEdits(now).filter(({ field }) => !this.#sent.hasWritten(field)), ...now.retries];
    this.#run.checkChanges(assessment, changesOf(now, untried));
    if (now.writes && route.calls.length === 0) {
      throw this.#error("No call can make this change.", "Report this as a bug in Graft.");
    }
    return assessment;
  }

  /** The plan's read saves a request, if it leads to a call. Any other conclusion has to rest on a fresh read. */
  async #assessPlannedRead(): Promise<Assessment | undefined> {
    const { plannedRead } = this.#options;
    if (!plannedRead?.leadsToCall || plannedRead.recordVersion !== this.#stored.version) return undefined;
    const [result] = await Promise.allSettled([this.#assess(plannedRead.live)]);
    return result.status === "fulfilled" && result.value.now.writes ? result.value : undefined;
  }

  /** Tries to make one call, and gives the read to go on from. */
  async #attempt(assessment: Assessment, call: Call): Promise<Live | undefined> {
    const { now } = assessment;
    const { target, type, schema, session } = this.#document;
    const permitted = [...allEdits(now), ...sentAlongOf(now.merged)];
    checkBeforeSend({ id: target.id, type, live: now.live, call, permitted });
    const edits = carriedBy(call, now);
    this.#sent.checkNoLoop(call, edits, target.id);

    if (call.switches) return this.#switch(assessment, call);

    this.#run.checkRunning();
    const withoutIntent = this.#record;
    const stored = this.#stored;
    if (!(await this.#save(recordWithIntent(now, intentOf(now.merged, edits))))) return this.#reload();
    // A document that reads differently each time, with no effect on the intent, would otherwise never be written.
    const isAlwaysMoving = this.#moves >= MOST_CLOSE_READS && stored === this.#stored;
    const withIntent = this.#record;
    this.#record = withoutIntent;
    const retract = await (await this.#run.receipt()).noteSending(now, edits);
    let mayHaveWritten = false;
    const releaseTurn = isAlwaysMoving ? undefined : await this.#waitForTurn(call);
    try {
      // Listing what a deletion would take can outlast a lease, so the locks are checked after it.
      await this.#run.checkContents(assessment);
      await this.#run.checkLocks();
      const live = isAlwaysMoving ? now.live : await this.#reads.last(assessment);
      if (!isSameRead(now.live, live, schema)) return this.#startOver(live);
      this.#run.checkRunning();
      this.#record = withIntent;
      this.#moves = 0;
      session.emit({ type: "call", id: target.id, call: { method: call.method, id: call.id } });
      const outcome = await session.provider.execute(call, this.#options.priority);
      mayHaveWritten = outcome.status === "done" || outcome.applied === "maybe";
      this.#mayHaveWritten ||= mayHaveWritten;
      if (outcome.status === "done") return this.#readBack(assessment, call, outcome);
      if (isDeniedBulk(call, outcome)) return this.#goOneByOne();
      if (!isRefusedMethod(call, outcome)) return this.#recover(now, outcome);
      return this.#reads.current().then((read) => this.#fallBack(call, read));
    } finally {
      releaseTurn?.();
      if (!mayHaveWritten) retract();
    }
  }

  /** Stops the document for its writes, or starts it again. See `stopping.ts`. */
  async #switch(assessment: Assessment, call: Call): Promise<Live | undefined> {
    const { now } = assessment;
    const { schema, session } = this.#document;
    await this.#run.checkContents(assessment);
    await this.#run.checkLocks();
    if (call.switches === "stop") {
      // Otherwise the run could start a document that a person has stopped since the plan.
      const live = await this.#reads.last(assessment);
      if (!isSameRead(now.live, live, schema)) return this.#startOver(live);
      if (!(await this.#save(withHolding(this.#record, session.stack, { stopped: true }))))
        return this.#reload();
    }
    const outcome = await sendSwitch(this.#document, call, this.#options.priority);
    if (outcome.status !== "done") return this.#recover(now, outcome);
    this.#retries.reset();
    this.#sent.add(call, []);
    if (call.switches === "start") this.#run.onWritten("update", []);
    return this.#reads.current();
  }

  /** A call that has to start over has waited its turn already, so it goes first. */
  #waitForTurn({ id, method }: Call): Promise<() => void> {
    const { target, session } = this.#document;
    const priority = this.#moves > 0 ? Number.MAX_SAFE_INTEGER : this.#options.priority;
    return session.provider.turn({ ...target, id }, method === "DELETE" ? "delete" : "write", priority);
  }

  #startOver(live: Live | undefined): Live | undefined {
    if (++this.#moves >= MOST_MOVES) {
      throw this.#error(
        "Someone else kept changing the resource just before each write.",
        "Wait for the other writer to finish.",
      );
    }
    return live;
  }

  /** Whether this run made the resource at `path`. One that was missing may be a person's by now, even after a lost answer. */
  #isOwnCreation(path: Path, live: Live | undefined): boolean {
    if (!(this.#mayHaveWritten || this.#mayHaveCreated) || !live) return false;
    const record = refreshRecord(this.#document, this.#record, live);
    const root = lineUp(this.#document, { stack: this.#document.session.stack, record, live });
    return isBrought(root.find(path)?.mine);
  }

  /** Another run has recorded an unchanged declaration meanwhile, or has taken this run's lock. */
  async #reload(): Promise<Live | undefined> {
    await this.#run.checkLocks();
    this.#stored = await this.#document.session.book.record(this.#document.target.id);
    this.#record = this.#stored.value;
    return this.#reads.current();
  }

  async #readBack(
    { now, route }: Assessment,
    call: Call,
    { isUnconfirmed = false }: Extract<Outcome, { status: "done" }>,
  ): Promise<Live | undefined> {
    const { target, schema, session } = this.#document;
    const edits = carriedBy(call, now);
    this.#retries.reset();
    this.#run.onWritten(actionOf(now), changesOf(now, call.edits));
    if (route.calls.length === 1) this.#document.dropSeeds();
    // A call that may have been ignored or cancelled has a next try of its own.
    const live = await this.#reads.afterWrite(now, call.mayBeIgnored || isUnconfirmed ? [] : edits);

    const sideEffects = findSideEffects({
      schema,
      before: now.live,
      after: live,
      permitted: allEdits(now),
      isSecret: (path) => now.root.find(path)?.secret ?? true,
    });
    for (const sideEffect of sideEffects) this.#run.onSideEffect(sideEffect);
    await (await this.#run.receipt()).noteReadBack(now, edits, { live, sideEffects });

    const after = live && now.root.withLive(live.value);
    // The operation may have been cancelled. Recorded as done, its values would count as ones that the service does
    // not keep, and no later run would write them.
    this.#isSecondTry =
      isUnconfirmed && !this.#isSecondTry && after !== undefined && changedNothing(edits, after);
    if (this.#isSecondTry) {
      this.#record = dropIntent(this.#record, session.stack);
      return live;
    }
    if (after && wasIgnored(call, edits, after)) return this.#fallBack(call, live);

    // A value that the service ignored keeps its earlier claim, so that the next run tries again.
    const ignored = after ? ignoredEdits(edits, after) : [];
    const made = edits.filter((edit) => !ignored.includes(edit));
    if (ignored.length > 0) this.#record = recordWithIntent(now, intentOf(now.merged, made));
    const isRepeat = edits.length > 0 && edits.every(({ field }) => this.#sent.hasWritten(field));
    this.#record = recordAfterWrite(
      this.#document,
      { record: this.#record, live },
      {
        stack: session.stack,
        merged: now.merged,
        edits: made,
        isWholeDocument: idKey(call.id) === idKey(target.id),
        certainty: isRepeat ? "last" : "done",
      },
    );
    this.#record = this.#document.goal.afterWrite(this.#record, live, made);
    this.#mayHaveCreated = false;
    this.#checkState(now, call, live);
    if (ignored.length > 0) throw ignoredError(target.id, call, ignored);
    this.#sent.add(call, edits);
    return live;
  }

  /** Keeps the claims of whatever the call did change, and has the rest sent in a write of the whole document. */
  #fallBack({ method }: Call, live: Live | undefined): Live | undefined {
    const { target, session } = this.#document;
    this.#record = refreshRecord(this.#document, this.#record, live);
    this.#document.needsWholeWrite = true;
    const message = `The ${method} did not make every change, so the whole resource is written. The option write: "put" skips the ${method}.`;
    session.emit({ type: "warning", id: target.id, message });
    return live;
  }

  #goOneByOne(): Promise<Live | undefined> {
    const { target, session } = this.#document;
    this.#record = dropIntent(this.#record, session.stack);
    this.#document.needsSingleCalls = true;
    const message = "A write of the whole resource was denied, so its children are written one by one.";
    session.emit({ type: "warning", id: target.id, message });
    return this.#reads.current();
  }

  /** A write that leaves the resource in a failed state has failed, whatever its answer was. */
  #checkState({ retries, live: before }: DocumentMerge, call: Call, live: Live | undefined): void {
    // Two children that have failed are written again by a call each.
    const retried = retries.filter((retry) => call.edits.includes(retry));
    const old = new Set(before?.failed?.map(formatPath));
    for (const { path } of retried) old.delete(formatPath(path));
    const failed = live?.failed?.some((path) => !old.has(formatPath(path))) ?? false;
    if (failed || retried.length > 0) {
      const details = { failed: failed || retried.length < retries.length };
      this.#record = withHolding(this.#record, this.#document.session.stack, details);
    }
    if (failed)
      throw this.#error("The write has left it in a failed state.", "Fix the cause, and run it again.");
  }

  async #recover(
    merge: DocumentMerge,
    outcome: Exclude<Outcome, { status: "done" }>,
  ): Promise<Live | undefined> {
    const { target, session } = this.#document;
    const { secrets, stack, options, emit } = session;
    secrets.hide([secretsIn(merge.root), secretsIn(merge.root.withLive(merge.value))]);
    const error = secrets.scrubbed(outcome.error);
    const creates = !merge.live;
    if (outcome.applied === "maybe") this.#mayHaveCreated = creates;
    else if (!(creates && this.#mayHaveCreated)) this.#record = dropIntent(this.#record, stack);
    const delayMs = outcome.status === "stale" ? this.#retries.nextPauseMs(outcome) : undefined;
    if (outcome.status === "failed" || delayMs === undefined) {
      if (outcome.applied === "maybe" && error.code !== "Timeout")
        await Promise.allSettled([this.#settleFailed()]);
      throw error;
    }
    const cause = error.details.serviceCode ?? error.reason;
    const reason = outcome.waitingFor ? `${cause}, waiting for ${outcome.waitingFor}` : cause;
    emit({ type: "retry", id: target.id, reason, delayMs: Math.round(delayMs) });
    await pause(delayMs, options.signal);
    return this.#reads.current();
  }

  /** Records what a failed write has left. While the document is missing, the intent stays for the next run. */
  async #settleFailed(): Promise<void> {
    const { target, session } = this.#document;
    const live = await this.#reads.current();
    if (live)
      this.#record = refreshRecord(this.#document, this.#record, await session.provider.reveal(target, live));
  }

  async #save(record: ResourceRecord): Promise<boolean> {
    const { book, slowDigests } = this.#document.session;
    const saved = await book.saveRecord(this.#stored, await withoutPlaceholders(record, slowDigests));
    if (!saved) return false;
    this.#stored = saved;
    this.#record = record;
    return true;
  }

  #error(reason: string, hint: string): GraftError {
    return new GraftError("Request", reason, { id: this.#document.target.id, hint });
  }
}

/** Writes a document until nothing differs, and gives the last assessment. The caller holds the document's lock. */
export async function applyDocument(
  document: DeclaredDocument,
  options: WriteOptions,
  run: Supervision,
): Promise<Assessment> {
  document.isLocked = true;
  const stored = await document.session.book.record(document.target.id);
  return new DocumentWriter(document, options, run, stored).converge();
}
