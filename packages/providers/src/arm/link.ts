import { setTimeout as sleep } from "node:timers/promises";
import type { GraftEvent } from "#core";
import { type Answer, retryAfterMs } from "./answer.js";
import type { Rejections } from "./refusals.js";
import type { SignIn } from "./sign-in.js";
import type { Request, Transport } from "./transport.js";
import type { Versions } from "./versions.js";

/** What reads, writes and polls have in common. */
export interface Link {
  readonly endpoint: string;
  readonly transport: Transport;
  readonly signIn: SignIn;
  readonly refusals: Rejections;
  readonly versions: Versions;
  readonly onEvent: ((event: GraftEvent) => void) | undefined;
  readonly retryDelayMs: number;
  readonly operationTimeoutMs: number;
  readonly signal: AbortSignal | undefined;
}

/** Throttling and busy resources pass for certain, so they get more tries than an outage or a wrong address. */
const TRIES = { refused: 10, fault: 5, lost: 5, unsent: 3, renewed: 3, hopeless: 1 } as const;
const MAX_BACKOFF_FACTOR = 30;

/** The pause after some number of tries: it doubles, with jitter. */
export function backoffMs(firstMs: number, tries: number): number {
  return firstMs * Math.min(2 ** (tries - 1), MAX_BACKOFF_FACTOR) * (0.5 + Math.random() / 2);
}

/** Sends a request that is safe to repeat until its answer is final, or the tries run out. Gives the last answer. */
export async function ask(
  link: Link,
  request: Request,
  isFinal?: (answer: Answer) => boolean,
): Promise<Answer> {
  for (let tries = 1; ; tries++) {
    const exchange = await link.transport.send(request);
    const { answer } = exchange;
    if (!answer) {
      if (tries >= TRIES[exchange.fate]) throw exchange.error;
    } else if (exchange.renewed) {
      if (tries >= TRIES.renewed) throw link.signIn.refusal(answer, request.id);
      continue;
    } else if (
      !link.refusals.isTemporary(answer) ||
      isFinal?.(answer) ||
      (request.isOptional && answer.status === 429) ||
      tries >= (answer.status < 500 ? TRIES.refused : TRIES.fault)
    ) {
      return answer;
    }
    await sleep((answer && retryAfterMs(answer)) ?? backoffMs(link.retryDelayMs, tries));
  }
}

/**
 * Like {@link ask}, for a request that names a resource. It also falls back to an API version that Azure has, and
 * waits for a role that this run has just granted.
 */
export async function askAbout(link: Link, request: Request): Promise<Answer> {
  // In units of the first pause, so that a shorter `retryDelayMs` shortens the whole wait.
  let waited = 0;
  for (let tries = 1; ; tries++) {
    const sent = link.versions.applyTo(request);
    const answer = await ask(link, sent);
    if (answer.status < 300) link.versions.reportAccepted(request, sent);
    if (await link.versions.fallBack(request, sent, answer)) continue;
    const row = answer.status === 403 ? link.refusals.passing(answer, request) : undefined;
    if (!row || waited >= (row.patienceMinutes ?? 0) * 60 || link.signal?.aborted) return answer;
    const pause = backoffMs(1, tries);
    waited += pause;
    const delayMs = Math.round(pause * link.retryDelayMs);
    link.onEvent?.({ type: "retry", id: request.id, reason: `waiting for ${row.waitsFor}`, delayMs });
    await Promise.allSettled([
      sleep(delayMs, undefined, { signal: link.signal && AbortSignal.any([link.signal]) }),
    ]);
  }
}
