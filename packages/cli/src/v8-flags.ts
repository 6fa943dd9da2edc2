import { setFlagsFromString } from "node:v8";
import type { Plan } from "graft-iac";

/** A run of this many resources lives long enough for the heap to fill with gaps. */
const LARGE_RUN = 2000;

export function tuneForCommand(): void {
  // On a large machine V8 lets garbage grow to three times what is in use, which a long run then reaches.
  setFlagsFromString("--heap-growing-percent=40");
  // A command is over before inlining pays. Without it, the optimising compiler leaves a small runner's cores to the plan.
  setFlagsFromString("--no-turbo-inlining");
}

/** Has V8 close the gaps in its heap during a large run. That saves memory and costs time, which a plan cannot spare. */
export function tuneForRun({ resources }: Plan): void {
  const written = resources.filter(({ calls }) => calls.length > 0);
  if (written.length >= LARGE_RUN) setFlagsFromString("--heap-growing-percent=25 --optimize-for-size");
}
