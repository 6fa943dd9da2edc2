import type { Outcome } from "#core";
import { type Answer, retryAfterMs } from "./answer.js";
import { failureOf } from "./failure.js";
import type { Link } from "./link.js";
import type { Request } from "./transport.js";

interface Circumstances {
  /** The first sentence of the error. */
  readonly lead: string;
  readonly applied: "no" | "maybe";
  /** The write is worth another try, whatever the table of passing refusals says. */
  readonly isStale: boolean;
}

/** The outcome of a write that Azure refused, or whose operation failed. */
export function refusedOutcome(
  { refusals }: Link,
  write: Request,
  answer: Answer,
  { lead, applied, isStale }: Circumstances,
): Outcome {
  const error = failureOf(answer, write.id, lead, refusals.adviceOn(answer, write.id));
  const passing = refusals.passing(answer, write);
  if (!passing && !isStale) return { status: "failed", applied, error };
  const wait = { waitingFor: passing?.waitsFor, patienceMs: (passing?.patienceMinutes ?? 0) * 60_000 };
  return { status: "stale", applied, error, retryAfterMs: retryAfterMs(answer), ...wait };
}
