import type { Arena } from "./arena.js";
import { type Command, peakMemory, run } from "./process.js";

/** A contender that has used this many seconds gets no further run. */
const BUDGET_SECONDS = 25;

export interface Contender {
  /** The baseline is another build of Graft. */
  tool: "Graft" | "Baseline" | "Terraform";
  /** How it is set up, such as "ready token". */
  variant: string;
  /** The command for one more run. */
  next(): Command | Promise<Command>;
  /** Its timed runs give the peak memory too. For commands that are too long to run again. */
  isSampled?: boolean;
  /** How many requests its Blob ledger has had so far. */
  storageRequests?(): number;
}

export interface Measurement {
  tool: Contender["tool"];
  variant: string;
  /** The wall time of each run. */
  seconds: number[];
  /** The counts are the highest of any run. Sign-in requests are among them. */
  requests: number;
  writes: number;
  throttled: number;
  storageRequests?: number;
  peakMb?: number;
  /** The time from the last read of a resource to its write, as the emulator sees them. */
  gapMs?: { median: number; longest: number };
  /** Terraform ran out of retries on 429, so the time is that of a run which did not finish. */
  gaveUp?: boolean;
}

export function median({ seconds }: Measurement): number {
  return middleOf(seconds);
}

export function middleOf(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/** A tool's fastest variant that finished. */
export function best(measurements: readonly Measurement[], tool: Contender["tool"]): Measurement | undefined {
  return measurements
    .filter((each) => each.tool === tool && !each.gaveUp)
    .sort((a, b) => median(a) - median(b))[0];
}

async function runOnce({ emulator }: Arena, contender: Contender, result: Measurement): Promise<void> {
  const command = await contender.next();
  emulator.clearRequests();
  const storageBefore = contender.storageRequests?.() ?? 0;
  const start = performance.now();
  try {
    if (contender.isSampled) result.peakMb = await peakMemory(command);
    else await run(command);
  } catch (error) {
    if (contender.tool !== "Terraform" || !/unexpected status 429/.test(String(error))) throw error;
    result.gaveUp = true;
  }
  const seconds = (performance.now() - start) / 1000;
  const accepted = emulator.writes().filter(({ status }) => status < 400);
  result.seconds.push(Number(seconds.toFixed(3)));
  result.requests = Math.max(result.requests, emulator.requests.length);
  const toStorage = (contender.storageRequests?.() ?? 0) - storageBefore;
  if (toStorage > 0) result.storageRequests = Math.max(result.storageRequests ?? 0, toStorage);
  result.writes = Math.max(result.writes, accepted.length);
  result.throttled = Math.max(
    result.throttled,
    emulator.requests.filter(({ status }) => status === 429).length,
  );
  console.error(
    `  ${result.tool}, ${result.variant}: ${seconds.toFixed(2)} s, ${emulator.requests.length} requests`,
  );
}

/** Runs the contenders in turn, round after round, so that a slow spell of the machine falls on all of them. */
export async function measure<const T extends readonly Contender[]>(
  arena: Arena,
  contenders: T,
  runs: number,
): Promise<{ -readonly [Index in keyof T]: Measurement }> {
  const entries = contenders.map((contender) => {
    const { tool, variant } = contender;
    const result: Measurement = { tool, variant, seconds: [], requests: 0, writes: 0, throttled: 0 };
    return { contender, result };
  });
  for (let round = 0; round < runs; round++) {
    for (const { contender, result } of entries) {
      const spent = result.seconds.reduce((sum, seconds) => sum + seconds, 0);
      if (spent < BUDGET_SECONDS && !result.gaveUp) await runOnce(arena, contender, result);
    }
  }
  return entries.map(({ result }) => result) as { -readonly [Index in keyof T]: Measurement };
}
