import type { FaultEffect } from "graft-iac/emulator";
import type { HandEdit, Trouble } from "./history.js";
import type { Random } from "./random.js";

const MOMENTS = ["before", "after"] as const;
const ANY_FAULTS: readonly FaultEffect[] = [
  ...[403, 429, 500, 503].map((status) => ({ kind: "status", status }) as const),
  { kind: "status", status: 504, when: "after" },
  { kind: "drop", when: "before" },
  { kind: "drop", when: "after" },
  { kind: "latency", ms: 200 },
];
const WRITE_FAULTS: readonly FaultEffect[] = [
  { kind: "operation-fails" },
  { kind: "operation-fails", applied: false },
  { kind: "operation-superseded" },
  { kind: "not-found-after-create", reads: 2 },
];

export function drawLedgerTrouble(random: Random): Trouble {
  const [at, moment] = [random.between(1, 6), random.pick(MOMENTS)];
  return { on: "ledger write", at, ...(random.chance(0.5) ? { crash: moment } : { outage: moment }) };
}

export function drawTrouble(random: Random, drawEdits: () => HandEdit[]): Trouble {
  const [early, late] = [random.pick([1, 1, 1, 2, 3]), random.between(1, random.pick([6, 20]))];
  const moment = random.pick(MOMENTS);
  return random.pick<() => Trouble>([
    () => ({ on: "request", at: late, fault: random.pick(ANY_FAULTS), times: random.pick([1, 2, 12]) }),
    () => ({ on: "write", at: early, fault: random.pick(ANY_FAULTS), times: 1 }),
    () => ({ on: "write", at: early, fault: random.pick(WRITE_FAULTS), times: 1 }),
    () => ({ on: "request", at: late, crash: moment }),
    () => ({ on: "write", at: early, crash: moment }),
    () => drawLedgerTrouble(random),
    () => drawLedgerTrouble(random),
    () => ({ on: "ledger write", at: random.between(1, 4), stall: true }),
    () => ({ on: "request", at: late, interrupt: true }),
    () => ({ on: "lock", at: early, edits: drawEdits() }),
    () => ({ on: "record", at: early, edits: drawEdits() }),
    () => ({ on: "guarded write", at: early, edits: drawEdits() }),
  ])();
}
