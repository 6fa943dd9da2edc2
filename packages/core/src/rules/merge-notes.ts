import type { Json } from "../base/json.js";
import { printedPath } from "../base/patterns.js";
import type { Transition } from "../claims/transitions.js";
import type { Claim } from "../tree/claim.js";
import type { Field } from "../tree/field.js";
import type { Proposal } from "./proposal.js";

/**
 * How much a merge does:
 * - `whole`: everything.
 * - `keepWithdrawn`: what has left the program stays, for a write at the end of the run to remove.
 * - `stage`: nothing undeclared is touched, because a later step declares more of the document.
 */
type MergeMode = "whole" | "keepWithdrawn" | "stage";

export interface MergeOptions {
  readonly mode: MergeMode;
  /** The keys of the resources to delete, so that they can be created again. */
  readonly recreate?: ReadonlySet<string>;
  /** The keys of the places to leave as they are, for `keepChanged`. */
  readonly spared?: ReadonlySet<string> | undefined;
  /** Whether the document has a creation stamp, by which a resource that someone has created again is recognised. */
  readonly hasStamp?: boolean;
  /** Its claims are to be saved, so the slow digests of its secrets have been computed. A plan does without them. */
  readonly isFinal?: boolean | undefined;
  /** Whether some stack has the same document under another id. */
  readonly isHeldElsewhere?: boolean | undefined;
  /** Whether a value is the answer of an action such as `listKeys`. */
  readonly isFetched?: (value: Json) => boolean;
}

/** What a merge notices on its way through a document, beside its result. */
export class MergeNotes {
  readonly options: MergeOptions;
  readonly warnings: string[] = [];
  /** Secrets that are unset, or that the caller may not read. */
  readonly notCompared: Field[] = [];
  /** Those of them without which `up` cannot go on. */
  readonly neededSecrets: Field[] = [];
  /** Declared values and entries that were written, and that the service has dropped. */
  readonly notKept: Field[] = [];
  /** Inline children and list entries that are declared as existing, and are not there. */
  readonly notFound: Field[] = [];
  /** Resources that are declared with `mustBeNew`, are there, and are not this stack's. */
  readonly notNew: Field[] = [];
  /** Changes for the rule table that need no write, such as giving up an earlier value. */
  readonly proposals: Proposal[] = [];
  /** Changes to other stacks' claims, such as that "brought" passes to one because this stack lets go. */
  readonly amendments = new Map<Claim, Transition[]>();
  /** Values that this stack brought and lets go of. They do not stand in the way of removing their entry later. */
  readonly released: Field[] = [];
  /** The result depends on hidden values that have not been fetched. */
  wantsHidden = false;

  constructor(options: MergeOptions) {
    this.options = options;
  }

  amend(claim: Claim, transition: Transition): void {
    this.amendments.set(claim, [...(this.amendments.get(claim) ?? []), transition]);
  }

  warn(field: Field, text: string, member?: string): void {
    const path = printedPath(member === undefined ? field.path : [...field.path, member]);
    this.warnings.push(path ? `${path}: ${text}` : text);
  }

  dropped(field: Field, what: "value" | "entry"): void {
    this.notKept.push(field);
    this.warn(field, `The service did not keep the ${what} that was written.`);
  }

  /** Asks for a hidden value. If the caller may not read it, it is not compared, which stops `up` if it `isNeeded`. */
  fetch(field: Field, { isNeeded }: { isNeeded: boolean }): void {
    this.wantsHidden = true;
    this.notCompared.push(field);
    if (isNeeded) this.neededSecrets.push(field);
  }
}
