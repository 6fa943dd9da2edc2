import type { ErrorCode } from "./errors.js";
import type { OptionChange, OwnershipChange } from "./ownership.js";
import type { Path } from "./path.js";
import type { Action } from "./plan.js";

/** Who makes a run, and from which code. */
export interface Author {
  /** The user's name, or the application's id, as the cloud's token gives it. */
  readonly identity?: string | undefined;
  /** The git commit that was checked out. */
  readonly commit?: string | undefined;
}

/** Where a program lives. A folder outside git has no remote, and one outside any package has no package. */
export interface Home {
  /** The git remote as `host/path`, such as `github.com/acme/shop`. */
  readonly remote?: string | undefined;
  /** The name in package.json. */
  readonly package?: string | undefined;
}

/** What one run did to one resource. It names places, and holds no values. */
export interface ResourceHistory {
  /** The resource's id. */
  readonly id: string;
  /** What was done. In a run that is `unfinished`, what was planned. */
  readonly action: Action;
  /** The places that changed, as text. At most 50. */
  readonly paths: readonly string[];
  /** How many more places changed, if any did. */
  readonly morePaths?: number | undefined;
  /** The changes to what the stack may later delete or overwrite, if there were any, each with its place as text. At most 50. */
  readonly ownership?: readonly (Omit<OwnershipChange, "path"> & { readonly path: string })[] | undefined;
  /** The places that lost a value which the run was not meant to change, if any did. */
  readonly sideEffects?: readonly string[] | undefined;
}

/** A guard that a run was allowed to pass, by a flag or by a typed yes. */
export interface ForcedGuard {
  /** The kind of guard. */
  readonly kind: "overwrite" | "conflict";
  /** The resource. */
  readonly id: string;
  /** Where in the resource, as text. Empty for the resource itself. */
  readonly path: string;
  /** The other stack, in a conflict. */
  readonly owner?: string | undefined;
}

/** One run in the ledger's history. */
export interface RunRecord extends Author {
  /** Names the run. Ids sort by time. */
  readonly id: string;
  /** The stack's name at the time. */
  readonly stack: string;
  /** The stack's subscription. */
  readonly subscriptionId: string;
  /** What kind of run it was. */
  readonly operation: "up" | "destroy" | "undo";
  /** For an `undo`: the id of the run that it took back. */
  readonly undoes?: string | undefined;
  /** When it began to write, in ISO 8601. */
  readonly startedAt: string;
  /** When it ended, unless it is `unfinished`. */
  readonly endedAt?: string | undefined;
  /** The local user and the machine. */
  readonly user: string;
  /** `unfinished` means that it is still running, or was killed. */
  readonly outcome: "done" | "failed" | "interrupted" | "unfinished";
  /** Why it failed. */
  readonly error?: ErrorCode | undefined;
  /** The stack's options that it changed, if any. */
  readonly options?: readonly OptionChange[] | undefined;
  /** The resources that it changed. */
  readonly resources: readonly ResourceHistory[];
  /** The guards that it passed. */
  readonly forced: readonly ForcedGuard[];
  /** The file of its receipt on the machine that ran it, from the working folder. */
  readonly receipt?: string | undefined;
}

/** A change that an `undo` does not take back. */
export interface NotUndone {
  /** The resource. */
  readonly id: string;
  /** Where in the resource. */
  readonly path: Path;
  /** Why, in a sentence. */
  readonly reason: string;
}

/** Chooses runs from the history. */
export interface HistoryFilter {
  /** Only this stack's runs. */
  readonly stack?: string | undefined;
  /** Only the runs of stacks in this subscription. */
  readonly subscriptionId?: string | undefined;
  /** The most runs to give. Default: all. */
  readonly limit?: number | undefined;
}

/** Where one run's receipt goes. */
export interface ReceiptFile {
  /** What names it to `undo`. */
  readonly name: string;
  /** The user asked for it, so a run that cannot save it stops. */
  readonly isRequired: boolean;
  /** Replaces the content, atomically. */
  save(pieces: readonly Uint8Array[]): Promise<void>;
}

/** The service's own note of the last write to a resource, by anyone. */
export interface LastModified {
  /** A user's name or an application's id. */
  readonly by: string;
  /** In ISO 8601. */
  readonly at?: string | undefined;
}
