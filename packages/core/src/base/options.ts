import type { GraftEvent } from "./events.js";
import type { Plan } from "./plan.js";
import type { Rule } from "./user-rule.js";

/** What every operation on a stack takes. */
export interface Observed {
  /** Called with each event as it happens. */
  readonly onEvent?: ((event: GraftEvent) => void) | undefined;
  /** Once it is aborted, nothing new starts. What is in flight ends and is recorded. */
  readonly signal?: AbortSignal | undefined;
}

/** What a run is allowed to do. Ids may be those of inline children too. */
export interface Consent {
  /** Overwrites values that a person set or changed: `true` on all resources, or on those with the listed ids. It passes no conflict. Default: none. */
  readonly force?: boolean | readonly string[] | undefined;
  /** Takes over values that another stack declares: `true` on all resources, or on those with the listed ids. Default: none. */
  readonly takeOver?: boolean | readonly string[] | undefined;
  /**
   * Leaves each value that would be an overwrite guard or a conflict, and does the rest. A guarded deletion still stops
   * the run. In an undo, it leaves what has changed since the run. Default: false.
   */
  readonly keepChanged?: boolean | undefined;
  /** Takes each action whose last run is unconfirmed to have run, so that it is not repeated. Default: false. */
  readonly assumeRan?: boolean | undefined;
  /** Resources to delete and create again, for a property that cannot change in place. Default: none. */
  readonly recreate?: readonly string[] | undefined;
  /** Rules that the run must not come to break, beside the stack's own. Default: none. */
  readonly rules?: readonly Rule[] | undefined;
  /** Limits the run to these resources and what they depend on. It removes nothing else. Default: the whole stack. */
  readonly only?: readonly string[] | undefined;
}

/** What only a plan takes. */
export interface Planning {
  /** Plans `destroy` in place of `up`. Default: false. */
  readonly destroy?: boolean | undefined;
  /** Plans of stacks that will run first. `outputOf` reads their outputs in place of the ledger's. */
  readonly after?: readonly Plan[] | undefined;
  /**
   * Reads the whole of each resource, so that `kept` is complete for those that do not change. Default: of those, a plan
   * may read only what the stack declares, which takes fewer requests.
   */
  readonly readAll?: boolean | undefined;
}

/** What only a run that writes takes. */
export interface Applying {
  /**
   * Asks a person, before the first write, if the plan writes anything. True passes the overwrite guards of this
   * very plan, and no later ones. It is not called when a conflict or a refusal stops the run. Default: go ahead.
   */
  readonly confirm?: ((plan: Plan) => boolean | Promise<boolean>) | undefined;
  /** A plan that was reviewed. The run stops before any change that it does not show. */
  readonly reviewed?: Plan | undefined;
  /** The file for the run's receipt, or a folder for it. Default: `.graft/receipts/`, which git ignores. */
  readonly receipt?: string | undefined;
  /** How long to wait for a lock that another run holds. Default: 30 minutes. */
  readonly lockTimeoutMs?: number | undefined;
  /** The first pause before a write starts again. It doubles up to 30 times this, with jitter. Default: 1000. */
  readonly retryDelayMs?: number | undefined;
}

/** What only a run of several stacks takes. */
export interface Together {
  /**
   * Asks a person once, before the first write, if any plan changes anything. True passes the overwrite guards of these
   * very plans. It is called again for a stack whose plan has changed by the time that it runs. Default: go ahead.
   */
  readonly confirm?: ((plans: readonly Plan[]) => boolean | Promise<boolean>) | undefined;
  /** Plans that were reviewed. Each stack stops before any change that its own does not show. */
  readonly reviewed?: readonly Plan[] | undefined;
  /** A stack that fails or is stopped keeps only the stacks that need it from starting. Default: it keeps all. */
  readonly keepGoing?: boolean | undefined;
}
