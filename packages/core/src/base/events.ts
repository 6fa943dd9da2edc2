import type { LockHolder } from "./ledger.js";
import type { Action, Failure, Plan, PlannedCall } from "./plan.js";

/** What a run reports as it goes. No event holds a secret or a token. */
export type GraftEvent =
  /** The plan is ready. Nothing has been written yet. */
  | { readonly type: "plan"; readonly plan: Plan }
  /** Work on a resource has begun. One that is written in stages starts and ends more than once. */
  | { readonly type: "start"; readonly id: string; readonly action: Action }
  /** A write is being sent. */
  | { readonly type: "call"; readonly id: string; readonly call: PlannedCall }
  /** A write did not go through, and starts again from the read. */
  | { readonly type: "retry"; readonly id: string; readonly reason: string; readonly delayMs: number }
  | { readonly type: "done"; readonly id: string; readonly action: Action; readonly elapsedMs: number }
  | { readonly type: "failed"; readonly id: string; readonly action: Action; readonly error: Failure }
  | { readonly type: "skipped"; readonly id: string; readonly action: Action; readonly reason: string }
  /** The run waits for a lock that another run holds. */
  | { readonly type: "waiting"; readonly lock: string; readonly holder: LockHolder | undefined }
  | { readonly type: "warning"; readonly message: string; readonly id?: string }
  /** An HTTP request has ended. `status` is missing when no answer came. */
  | {
      readonly type: "request";
      readonly method: string;
      readonly path: string;
      readonly status: number | undefined;
      readonly elapsedMs: number;
      readonly requestId: string | undefined;
    };
