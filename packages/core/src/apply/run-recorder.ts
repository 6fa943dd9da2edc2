import { hostname } from "node:os";
import { GraftError, messageOf } from "../base/errors.js";
import type { RunRecord } from "../base/history.js";
import type { Guard, ResourceResult, RunResult } from "../base/plan.js";
import { hasChanges, isChanged } from "../base/plan.js";
import { nextRunId, pruneGoneStacks, saveRun } from "../history/run-log.js";
import { forcedGuards, resourceHistory } from "../history/run-record.js";
import type { StackIndex } from "../ledger/entries.js";
import { withoutSecretOutputs } from "../ledger/secret-outputs.js";
import type { StackOutputs } from "../plan/outputs/walk.js";
import type { Services, Session } from "../plan/session/session.js";
import type { StackPlan } from "../plan/stack/plan-stack.js";
import type { ReceiptResource } from "../receipts/receipt.js";
import { ReceiptKeeper } from "./receipt-keeper.js";

/** Whether a run has changed a resource, or may have: a call that failed can have taken effect. */
function wasTouched(resource: ResourceResult): boolean {
  return resource.changes.length > 0 || (isChanged(resource) && resource.status !== "skipped");
}

/** A run that is in the history and has a receipt. */
interface Started {
  /** Without the resources that were planned, since the end of the run lists those that it has changed. */
  readonly run: RunRecord;
  readonly receipt: ReceiptKeeper;
}

function outputsIn(index: StackIndex | undefined, { provider }: Session): StackOutputs | undefined {
  return (
    index &&
    withoutSecretOutputs({ outputs: index.outputs, literalOutputs: index.literalOutputs }, provider.secrecy)
  );
}

/**
 * Gives one run its entry in the ledger's history, and its receipt. The entry is saved before the first write, with what
 * is planned, so that a run that is killed shows too. A run that changes nothing leaves neither.
 */
export class RunRecorder {
  readonly #session: Session;
  readonly #services: Services;
  readonly #stackPlan: StackPlan;
  readonly #forced: Set<Guard>;
  #started: Promise<Started> | undefined;

  constructor(session: Session, services: Services, stackPlan: StackPlan) {
    this.#session = session;
    this.#services = services;
    this.#stackPlan = stackPlan;
    this.#forced = new Set(stackPlan.plan.guards);
  }

  /** Notes guards that the run passes. Some arise only after the plan. */
  noteForced(guards: readonly Guard[]): void {
    for (const guard of guards) this.#forced.add(guard);
  }

  async receipt(): Promise<ReceiptKeeper> {
    this.#started ??= this.#start();
    return (await this.#started).receipt;
  }

  /** Puts changes to the stack's claims in the receipt, if the run has one: mere bookkeeping does not start it. */
  async noteOwnership(resource: ReceiptResource | undefined): Promise<void> {
    if (resource && this.#started) await (await this.receipt()).noteOwnership(resource);
  }

  /** Does the work of the run, and records how it ends. */
  async record(work: () => Promise<RunResult>): Promise<RunResult> {
    if (hasChanges(this.#stackPlan.plan)) await this.receipt();
    const [end] = await Promise.allSettled([work()]);
    if (end.status === "fulfilled")
      return { ...end.value, ...(await this.#finish(end.value, { outcome: "done" })) };
    const error = GraftError.is(end.reason) ? end.reason : undefined;
    const result = error?.details.result;
    const outcome = error?.code === "Interrupted" ? "interrupted" : "failed";
    const recorded = await this.#finish(result, { outcome, error: error?.code });
    if (!error || !result) throw end.reason;
    throw new GraftError(error.code, error.reason, { ...error.details, result: { ...result, ...recorded } });
  }

  async #start(): Promise<Started> {
    const { ledger, endpoint, author, receiptFile } = this.#services;
    const { plan, index, optionChanges } = this.#stackPlan;
    const { stack, subscriptionId, operation } = plan;
    const id = await nextRunId(ledger, this.#session.stack);
    const common = {
      stack,
      subscriptionId,
      operation,
      startedAt: new Date().toISOString(),
      outcome: "unfinished",
    } as const;
    const header = {
      run: id,
      endpoint,
      ...common,
      options: optionChanges,
      outputs: { before: outputsIn(index.value, this.#session) },
    };
    const receipt = new ReceiptKeeper(this.#session, receiptFile(id, this.#session.options.receipt), header);
    receipt.holdsOthersValues = plan.guards.some(({ path }) => path.length > 0);
    await receipt.save();
    const run: RunRecord = {
      id,
      ...common,
      undoes: plan.undoes?.id,
      user: `${process.env.USER ?? process.env.USERNAME ?? "someone"}@${hostname()}`,
      ...(await author(subscriptionId)),
      options: plan.options,
      resources: plan.resources.filter(isChanged).map(resourceHistory),
      forced: forcedGuards([...this.#forced]),
      receipt: receipt.file.name,
    };
    await this.#session.book.bind();
    await saveRun(ledger, run);
    return { run: { ...run, resources: [] }, receipt };
  }

  /** The writes are over, so a ledger or a disk that fails now costs a warning, and not the run. */
  async #finish(
    result: RunResult | undefined,
    end: Pick<RunRecord, "outcome" | "error">,
  ): Promise<Pick<RunResult, "receipt" | "forced">> {
    const started = await this.#started?.catch(() => undefined);
    if (!started) return {};
    const { book, stack, emit } = this.#session;
    const { run, receipt } = started;
    const forced = forcedGuards([...this.#forced]);
    const resources = (result?.resources ?? []).filter(wasTouched).map(resourceHistory);
    const index = await book.index(stack).catch(() => undefined);
    const saves = await Promise.allSettled([
      receipt.finish(end.outcome, outputsIn(index?.value, this.#session)),
      saveRun(book.ledger, { ...run, ...end, endedAt: new Date().toISOString(), resources, forced }).then(
        () => (index?.value ? undefined : pruneGoneStacks(book.ledger)),
      ),
    ]);
    for (const save of saves) {
      if (save.status === "rejected")
        emit({ type: "warning", message: `The end of this run is not recorded. ${messageOf(save.reason)}` });
    }
    return { ...(receipt.isWhole && { receipt: receipt.file.name }), ...(forced.length > 0 && { forced }) };
  }
}
