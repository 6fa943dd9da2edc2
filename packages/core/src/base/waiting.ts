import { setTimeout as sleep } from "node:timers/promises";
import { GraftError } from "./errors.js";

export function interrupted(): GraftError {
  return new GraftError("Interrupted", "The run was interrupted.", { hint: "Run it again to finish." });
}

export function checkSignal(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw interrupted();
}

/** Sleeps, and ends early when the signal is aborted. */
export async function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  // A signal of its own spares the caller's one a listener for each of many sleepers.
  await Promise.allSettled([sleep(ms, undefined, { signal: signal && AbortSignal.any([signal]) })]);
}
