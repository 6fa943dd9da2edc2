export type { ConnectionOptions } from "./connection.js";
export { describeType, type TypeDescription } from "./describe-type.js";
export { env } from "./env.js";
export { Estate } from "./estate.js";
export type { UndoOptions } from "./find-receipt.js";
export { memoryLedger } from "./ledgers/memory.js";
export { type PlanOptions, Stack, type StackOptions, type UpOptions } from "./stack.js";
export { orderStacks, stackDependencies } from "./stack-order.js";
export type { SweepOptions } from "./sweep.js";
