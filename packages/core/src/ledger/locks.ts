import { hostname } from "node:os";
import { GraftError } from "../base/errors.js";
import { ancestorsOf } from "../base/ids.js";
import type { HeldLock, Lease, Ledger } from "../base/ledger.js";
import type { Applying, Observed } from "../base/options.js";
import { type StackRef, stackKey } from "../base/stack-ref.js";
import { checkSignal, pause } from "../base/waiting.js";

const DEFAULT_TIMEOUT_MS = 30 * 60_000;
const FIRST_POLL_MS = 20;
const LONGEST_POLL_MS = 1000;

/** Fails unless the lock is still held. */
export type CheckLock = () => Promise<void>;

export function stackLock(stack: StackRef): string {
  return `stack:${stackKey(stack)}`;
}

function timedOut({ name, holder }: HeldLock): GraftError {
  const by = holder ? `${holder.who} (stack "${holder.stack}") since ${holder.since}` : "another run";
  return new GraftError("Lock", `The lock on ${name} is held by ${by}.`, {
    hint: "Wait for that run to end. A dead run's locks expire, and `graft unlock` frees one at once.",
  });
}

/** The locks of one run. */
export class Locks {
  readonly #ledger: Ledger;
  readonly #stack: string;
  readonly #options: Observed & Applying;
  /** The last in line for each lock. Those of one run take turns without asking the ledger. */
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(ledger: Ledger, stack: string, options: Observed & Applying) {
    this.#ledger = ledger;
    this.#stack = stack;
    this.#options = options;
  }

  holding<T>(name: string, work: (check: CheckLock) => Promise<T>): Promise<T> {
    const turn = (this.#queues.get(name) ?? Promise.resolve()).then(() => this.#hold(name, work));
    this.#queues.set(
      name,
      Promise.allSettled([turn]).then(() => undefined),
    );
    return turn;
  }

  /** Waits for the runs that hold what these ids lie inside, since one may be deleting it. */
  async awaitAncestors(ids: readonly string[]): Promise<void> {
    if (ids.length === 0) return;
    const ancestors = new Set(ids.flatMap(ancestorsOf));
    for (const { name } of await this.#ledger.locks()) {
      if (ancestors.has(name)) await this.holding(name, async () => undefined);
    }
  }

  async #hold<T>(name: string, work: (check: CheckLock) => Promise<T>): Promise<T> {
    const lease = await this.#acquire(name);
    try {
      return await work(async () => {
        if (await lease.held()) return;
        throw new GraftError("Lock", `This run has lost its lock on ${name}, so it has stopped.`, {
          hint: "Make sure that no other run of the stack is going, and run it again.",
        });
      });
    } finally {
      // A lease that cannot be released expires by itself.
      await Promise.allSettled([lease.release()]);
    }
  }

  async #acquire(name: string): Promise<Lease> {
    const { onEvent, signal, lockTimeoutMs = DEFAULT_TIMEOUT_MS } = this.#options;
    const deadline = Date.now() + lockTimeoutMs;
    const who = `${process.env.USER ?? process.env.USERNAME ?? "someone"}@${hostname()}, pid ${process.pid}`;
    let announced: string | undefined;
    for (let ceiling = FIRST_POLL_MS; ; ceiling = Math.min(ceiling * 1.5, LONGEST_POLL_MS)) {
      checkSignal(signal);
      const answer = await this.#ledger.tryLock(name, {
        stack: this.#stack,
        who,
        since: new Date().toISOString(),
      });
      if ("release" in answer) return answer;
      const holder = `${answer.holder?.stack} ${answer.holder?.who}`;
      if (holder !== announced) onEvent?.({ type: "waiting", lock: name, holder: answer.holder });
      announced = holder;
      if (Date.now() >= deadline) throw timedOut(answer);
      await pause(ceiling * Math.random(), signal);
    }
  }
}
