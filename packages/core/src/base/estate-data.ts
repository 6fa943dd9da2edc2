import type { LastModified } from "./history.js";
import type { Json } from "./json.js";
import type { Path } from "./path.js";

/** Names a stack in the ledger. */
export interface StackSelector {
  /** The stack's name. */
  readonly name: string;
  /** Needed only when stacks in several subscriptions have that name. */
  readonly subscriptionId?: string | undefined;
}

/** A stack as the ledger knows it. */
export interface StackSummary {
  /** The stack's name. */
  readonly name: string;
  /** The stack's subscription. */
  readonly subscriptionId: string;
  /** The ids of the resources that it declared. */
  readonly resources: readonly string[];
  /** Its outputs after its last `up`. A secret one reads `(secret)`. */
  readonly outputs: Readonly<Record<string, Json>>;
  /** The names of the outputs whose value really is the text `(secret)` or `(known after apply)`, if any is. */
  readonly literalOutputs?: readonly string[];
  /** When it last changed something, or with `expires` was last deployed, in ISO 8601. Missing if the history has no run. */
  readonly lastRunAt?: string;
  /** When it is overdue, in ISO 8601, if it has the option `expires`. */
  readonly expiresAt?: string;
}

/** One setting of a resource, and who owns it. */
export interface Setting {
  /** Where in the resource. The empty path is the resource itself. */
  readonly path: Path;
  /** The live value; `undefined` when it is claimed but missing, or cannot be read. A secret reads `(secret)`. */
  readonly value: Json | undefined;
  /** The stacks that claim it; none when it was set outside Graft. */
  readonly owners: readonly string[];
  /** Whether live differs from what an owner last saw. */
  readonly drifted: boolean;
  /** With no owner: the stack that wrote it first and makes no claim on it, as with `initial` or a default location. */
  readonly firstWrittenBy?: string;
  /** On the resource itself, where the service says. */
  readonly lastModified?: LastModified;
}
