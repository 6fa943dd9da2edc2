import type { Json } from "../json.js";
import type { Claim } from "../ownership/claims.js";
import type { Spot } from "../ownership/spot.js";
import { formatPath } from "../path.js";
import type { Change } from "../plan.js";
import type { Edit } from "../provider.js";

/** An edit, with what the ledger and the plan need to know of it. */
export interface Difference extends Edit {
  readonly spot: Spot;
  readonly cause: Change["cause"];
  /** The claim that holds there once it is written. */
  readonly claim: Claim | undefined;
  /** It removes something that has left the program. */
  readonly withdrawal: boolean;
}

/** A write that would lose somebody else's value. */
export interface Overwrite {
  readonly spot: Spot;
  readonly declared: Json | undefined;
  readonly reason: string;
}

/** What a merge is asked to do. */
export interface MergeOptions {
  /**
   * `all`; `others` keeps what has left the program for a later write; `nothing` is for a stage that knows only some
   * of the declarations.
   */
  readonly remove: "all" | "others" | "nothing";
  /** The keys of resources to delete so that they can be created again. */
  readonly doomed?: ReadonlySet<string>;
  /** Whether a value is the answer of an action such as `listKeys`. */
  readonly isFetched?: (value: Json) => boolean;
}

/** The result at one place. */
export interface Merged {
  readonly value: Json | undefined;
  readonly claim?: Claim | undefined;
  /** The value equals absence, and is sent only along with something else. */
  readonly idle?: boolean;
}

/** All that a merge turns up on its way through a document. */
export class Findings {
  readonly options: MergeOptions;
  readonly edits: Difference[] = [];
  /** Declared values that the service did not keep. They cause no write, and go along with any other. */
  readonly resent: Edit[] = [];
  readonly overwrites: Overwrite[] = [];
  readonly refusals: { readonly spot: Spot; readonly owner?: string; readonly reason: string }[] = [];
  readonly warnings: string[] = [];
  readonly notCompared: Spot[] = [];
  /** Secrets without which the write cannot be made. */
  readonly lacking: Spot[] = [];
  /** Inline children that are declared as existing, and are not there. */
  readonly missing: Spot[] = [];
  /** Other stacks' claims to which "brought" passes. */
  readonly heirs = new Set<Claim>();
  /** Values that this stack brought and lets go of. They do not stand in the way of a later removal. */
  readonly released: Spot[] = [];
  /** The claims of objects and lists, less their inside. */
  readonly containers = new Map<Spot, Claim>();
  /** The answer depends on hidden values that have not been fetched. */
  wantsHidden = false;

  constructor(options: MergeOptions) {
    this.options = options;
  }

  /** Notes an edit. Inside an entry that is being added, the entry's own edit covers it. */
  edit(spot: Spot, after: Json | undefined, claim: Claim | undefined, isDrift: boolean): Merged {
    const around = spot.parent?.entry;
    if (!around?.parent || around.present) {
      const before = spot.present ? spot.live : undefined;
      const withdrawal = spot.declared === undefined && spot.mine !== undefined;
      this.edits.push({
        path: spot.path,
        before,
        after,
        spot,
        claim,
        withdrawal,
        cause: isDrift ? "drift" : "program",
      });
    }
    return { value: after, claim };
  }

  warn(spot: Spot, text: string): void {
    this.warnings.push(`${formatPath(spot.path)}: ${text}`);
  }

  /** Notes that a value could not be fetched. `needed` when the run cannot go on without it. */
  unfetched(spot: Spot, needed: boolean): void {
    this.wantsHidden = true;
    this.notCompared.push(spot);
    if (needed) this.lacking.push(spot);
  }
}
