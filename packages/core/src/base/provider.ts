import type { GraftError } from "./errors.js";
import type { LastModified } from "./history.js";
import type { Json, JsonObject } from "./json.js";
import type { Path } from "./path.js";
import type { PlannedCall } from "./plan.js";
import type { Schema, Secrecy } from "./schema.js";

/*
 * A document is what one read returns: a resource, with the children that come inline in it. To core, ids are
 * opaque but for two things: they compare without case, and one that continues another after a `/` lies inside it.
 */

/** Where the thing with some id lives. */
export interface Address {
  /** The id of its document. */
  readonly document: string;
  /** Its place there: empty, or the path of an inline child, which is an entry or a whole list or object. */
  readonly path: Path;
  /** The id of the top-level resource, whose lock all writes to the document take. */
  readonly lock: string;
}

/** A document, and how to reach it. */
export interface Target {
  readonly id: string;
  /** The API version. With none, only the tags are read and written. */
  readonly version: string | undefined;
}

/** A document as it was read. Providers may extend it with what their routes need (the etag, the raw body). */
export interface Live {
  /** The document in the shape that its schema describes. */
  readonly value: JsonObject;
  /** Set when the read shows only this top-level member, as a read of the tags alone does. */
  readonly only?: string | undefined;
  /** Whether the values that are `hidden: "fetch"` are in `value`. True when there is nothing to fetch. */
  readonly revealed: boolean;
  /** Set on a glance, which may leave out any value but those at and under the places in `whole`. See `Provider.survey`. */
  readonly glance?: { readonly whole: readonly Path[] } | undefined;
  /** Differs between two creations under one id. */
  readonly stamp?: string | undefined;
  /** The value that an earlier release took for the stamp, and that a record may still hold. */
  readonly earlierStamp?: string | undefined;
  /** The older API version that stands in for the target's, which the service lacks. It may not know every property. */
  readonly fallbackVersion?: string | undefined;
  /** It is in the state that a call with `switches: "stop"` leaves it in. */
  readonly isStopped?: boolean | undefined;
  /** The paths of the state fields that say that the last operation failed, the document's or a child's. */
  readonly failed?: readonly Path[] | undefined;
}

/** One difference to write, with real values. `after` may hold `NOT_KNOWN` while planning. */
export interface Edit {
  /** A single value, a list that is one value, a whole entry, or a whole object that is removed. */
  readonly path: Path;
  readonly before: Json | undefined;
  readonly after: Json | undefined;
  /** The value is left out so that the service works it out again. It is expected to be there after the write. */
  readonly refilled?: boolean | undefined;
}

export interface RouteRequest {
  /** `undefined` to create the document. */
  readonly live: Live | undefined;
  /**
   * `undefined` to delete the document. Otherwise live with the edits made, plus the declared values that the
   * service does not echo, which are no edits but belong in any body that carries their surroundings.
   */
  readonly merged: JsonObject | undefined;
  /** Empty on an update only with `isToRestart`. One at a path of `Live.failed` asks for that resource to be written again. */
  readonly edits: readonly Edit[];
  /** Whether this stack created the document. */
  readonly brought: boolean;
  /** How to update the document itself, where the program says so or a `mayBeIgnored` call was ignored. */
  readonly write?: "put" | "patch" | undefined;
  /** The service has refused an `isBulk` call. */
  readonly isOneByOne?: boolean | undefined;
  /** This run has created the document, so nobody else has put a hidden value in it. */
  readonly isNew?: boolean | undefined;
  /** This stack stopped the document for a write, and it is still stopped. The last call starts it. */
  readonly isToRestart?: boolean | undefined;
}

/** One write. Providers extend it with what `execute` needs (the body, the headers). */
export interface Call extends PlannedCall {
  /** Those of the request's edits (the same objects) that this call carries. */
  readonly edits: readonly Edit[];
  /** The service may ignore or refuse this kind of call. Core then routes again, with `write: "put"`. */
  readonly mayBeIgnored?: boolean | undefined;
  /** It stands in for many narrower calls, and takes more access. If it is denied, core routes again with `isOneByOne`. */
  readonly isBulk?: boolean | undefined;
  /** It changes no value: it stops a document that takes a write only while it is stopped, or starts it again. */
  readonly switches?: "stop" | "start" | undefined;
}

export interface Route {
  /** In a valid order. A run sends only the first, then reads, merges and routes again. */
  readonly calls: readonly Call[];
  /** A call would wipe values that are `hidden: "fetch"`, and live is not revealed. Core reveals and routes again. */
  readonly needsHidden?: boolean;
  /** Values that a call would wipe, that can never be read and that are not declared. Core refuses. */
  readonly unreadable?: readonly Path[];
  /** The same, where nothing shows whether a value is there. Core refuses if somebody else may have set one. */
  readonly perhapsUnreadable?: readonly Path[];
  /** Edits that the service is known to refuse, each with the reason and the way out. Core refuses. */
  readonly refused?: readonly { readonly path: Path; readonly reason: string }[];
  readonly warnings?: readonly string[];
}

/** A rule of the type that a document breaks. */
export interface Problem {
  /** Names the entries, and is the same text whenever it is the same problem. It holds no secret. */
  readonly message: string;
  /** The entries involved. Core adds their owners. */
  readonly paths: readonly Path[];
}

/** When a write must come that does not take its usual place: before all other writes of its run, or after them all. */
export type Timing = "first" | "last";

/** A document that makes the service refuse calls to others, as a management lock does. */
export interface Barrier {
  readonly id: string;
  /** What it is, such as `ReadOnly lock`. */
  readonly label: string;
  blocks(call: PlannedCall): boolean;
}

/** A resource that a document holds: the document itself, or each entry of a list of children. */
export interface InnerResource {
  readonly type: string;
  readonly list?: Path;
  /** The resource that the document's value, or an entry of the list, stands for. */
  from(value: JsonObject): { readonly id: string; readonly name: string; readonly body: JsonObject };
}

/** All that is known of a document without reading it. Its functions are pure. */
export interface DocumentType {
  readonly schema: Schema;
  /** Set when a deleted document keeps its name for a time, so that it cannot be recreated. It says why, in a sentence. */
  readonly nameHeldAfterDeletion?: string | undefined;
  /** The id of its parent, if the service makes it together with that parent. */
  readonly bornWith?: string | undefined;
  /** The data that it holds and that no read shows, such as `blobs`. */
  readonly holdsData?: string | undefined;
  /** The name of a further lock, for documents whose writes must not overlap though each has a lock of its own. */
  readonly sharedLock?: string | undefined;
  /** The documents around it, nearest first, each with the way from there to this one. */
  liesIn(): readonly { readonly id: string; readonly way: Path }[];
  /** The document itself, and then its kinds of inline children. */
  resources(): readonly InnerResource[];
  /** Skips values that are `NOT_KNOWN`. */
  check(document: JsonObject): readonly Problem[];
  /**
   * The further edits without which the service would refuse these, such as clearing a revision suffix that is used up.
   * They are shown in the plan and go through the rule table like any other.
   */
  propose?(live: JsonObject, merged: JsonObject, edits: readonly Edit[]): readonly Edit[];
  /**
   * On a barrier: `first` for a write that removes it, or that leaves it blocking only deletions, and `last` for any
   * other. `live` is `undefined` at creation, and `merged` at deletion.
   */
  timingOf?(live: JsonObject | undefined, merged: JsonObject | undefined): Timing;
  lastModified?(document: JsonObject): LastModified | undefined;
  /** Every id that a live document can be declared under, where that is more than one. */
  aliasesOf?(document: JsonObject): readonly string[];
  route(request: RouteRequest): Route;
  /**
   * What the service will make of live when it gets this call; `undefined` when the call deletes the document. It is
   * worked out from the request as it will be sent, by other code than `route`, so that a fault in either shows.
   */
  effectOf(call: Call, live: Live | undefined): JsonObject | undefined;
  /** The document in the shape of its REST body, for outputs. */
  present(document: JsonObject): JsonObject;
  /** What lies at an `Address.path` of a presented document, in the shape of that child's own body. */
  presentChild?(path: Path, value: Json): Json;
}

/** How a write ended. `applied` is `no` only when it is certain that nothing changed. */
export type Outcome =
  | {
      readonly status: "done";
      /** The operation's own result was out of reach. The resource has come to rest, as it also does after a cancelled write. */
      readonly isUnconfirmed?: boolean;
    }
  /** Worth another try from a fresh read: a lost race, a busy resource, throttling, no answer. */
  | {
      readonly status: "stale";
      readonly applied: "no" | "maybe";
      readonly error: GraftError;
      readonly retryAfterMs?: number | undefined;
      /** What has to happen first, for the progress display: `the role assignment to take effect`. */
      readonly waitingFor?: string | undefined;
      /** How long that may take. The run goes on trying for so long, even past its usual number of tries. */
      readonly patienceMs?: number | undefined;
    }
  | { readonly status: "failed"; readonly applied: "no" | "maybe"; readonly error: GraftError };

export interface ReadOptions {
  /** Wait until no operation is running on the document. */
  readonly settled?: boolean;
  /** The document was just written, so for a while not-found means "not yet". */
  readonly expected?: boolean;
  /** Another stack claims the document, and may have written it since the plan. The plan's lists cannot show that it is missing. */
  readonly claimedByOthers?: boolean;
  /** Requests with a higher priority go first. */
  readonly priority?: number;
}

/** The other documents that deleting one would delete, less those that the service made. */
export interface Contents {
  readonly ids: readonly string[];
  /** The collections that the service refuses to list, which may hold more, each with the service's code. */
  readonly unlisted: readonly { readonly list: string; readonly cause: string }[];
  /** What others can attach to any document, such as a grant or a lock, and that goes with it. */
  readonly extensions?: readonly string[];
  readonly unlistedExtensions?: Contents["unlisted"];
}

/** A document that a plan writes. */
export interface Written extends Target {
  /** The document as it will be. It is worked out when asked for. */
  value(): Json | undefined;
}

/** A value of a document that one of its siblings has too, where only one may. */
export interface Clash {
  readonly id: string;
  readonly path: Path;
  readonly message: string;
}

/** A question about a resource that no read of it answers, such as the value of a vault's secret. */
export interface Query {
  readonly id: string;
  /** One of the questions that the provider knows. */
  readonly question: string;
  readonly argument?: string | undefined;
}

export type QueryAnswer =
  | { readonly value: Json }
  /** The caller may not ask. The sentences say what access it takes. */
  | { readonly denied: string };

/** The places of a document that a glance would have to show, or `undefined` if no glance will do. It never rejects. */
export type PlacesIn = (target: Target) => Promise<readonly Path[] | undefined>;

/** A cloud, for the length of one run. Its methods fail with a `GraftError`. */
export interface Provider {
  /** Throws on a malformed id. */
  locate(id: string): Address;
  /** The ids that occur in a text. */
  references(text: string): readonly string[];
  /** A well-formed id for a resource that plans call by a label. It has the resource's type, if the label tells that. */
  standInFor(label: string): string;
  describe(target: Target): DocumentType;
  /** What a document is, if its id does not say. Each value is taken from the first of `documents` that has it. */
  summarize(target: Target, documents: readonly (JsonObject | undefined)[]): Promise<string | undefined>;
  readonly secrecy: Secrecy;
  /** `undefined` only when the service says that the document, its parent or its group is not there. */
  read(target: Target, options?: ReadOptions): Promise<Live | undefined>;
  /**
   * Reads for a plan, in as few requests as it can: one promise a target, in order. Never the base of a write. Where
   * `placesIn` allows it and that is cheaper, it gives a glance in place of the whole document.
   */
  survey(targets: readonly Target[], placesIn?: PlacesIn): readonly Promise<Live | undefined>[];
  /** Adds the hidden values. When the caller may not read them, gives `live` back unrevealed. */
  reveal(target: Target, live: Live): Promise<Live>;
  /**
   * Reserves room under the rate limits for a call to this address, so that the call need not wait after its last read.
   * Core calls the result when the call is over or given up.
   */
  turn(target: Target, kind: "write" | "delete", priority: number): Promise<() => void>;
  /** Sends the call once, and waits for its operation to end. */
  execute(call: Call, priority: number): Promise<Outcome>;
  /** Sends an action that changes something, such as `restart`, once, and waits for its operation to end. */
  perform(target: Target, name: string, body: Json | undefined): Promise<Outcome>;
  contents(target: Target): Promise<Contents>;
  /** The ids of documents elsewhere that the service made for this one and deletes with it, such as DNS records. */
  takesAlong(target: Target): Promise<readonly string[]>;
  /** The rules between documents that these writes would break. */
  clashes(written: readonly Written[]): Promise<readonly Clash[]>;
  /** The barriers that may block some of these calls. */
  barriers(calls: readonly PlannedCall[]): Promise<readonly Barrier[]>;
  /** The answer of an action such as `listKeys` on the resource with this id; `undefined` when the caller may not ask. */
  action(target: Target, name: string, body?: Json): Promise<Json | undefined>;
  /** Keeps an id that is a secret, and that is about to be read, out of its events. */
  withhold(id: string): void;
  /** Gives one answer for the whole run, until the run writes the resource. */
  query(query: Query): Promise<QueryAnswer>;
}
