import type { ArmError, Call, ErrorStyle } from "../base/http.js";
import type { Ref } from "../base/ids.js";
import { at, type Json, type JsonObject } from "../base/json.js";
import type { EmulatorOptions } from "../base/options.js";
import type { Operation, Operations } from "./operations.js";
import type { Store, Stored } from "./store.js";

/** All the state of one emulator. */
export interface Cloud {
  store: Store;
  operations: Operations;
  options: EmulatorOptions;
  /** Namespaces, in lower case, that refuse writes until they are registered. */
  unregistered: Set<string>;
  /** How often each new principal has been reported missing. */
  principalMisses: Map<string, number>;
  /** By a resource's key: the refusal that a deleted link still causes, and how many more times. */
  lingering: Map<string, { refusal: ArmError; left: number }>;
  /** The API versions that clients have used, by top-level type. */
  versionsTaken: Map<string, Set<string>>;
}

/** One resource being written. A behaviour edits `body`, `properties` and `hidden` in place. */
export interface Write {
  cloud: Cloud;
  call: Call;
  ref: Ref;
  before: Stored | undefined;
  /** The whole resource, with no nulls. For a PATCH, the result of merging it into the stored one. */
  body: JsonObject;
  properties: JsonObject;
  hidden: JsonObject;
  /** Whether it came inside its parent's body. */
  inline: boolean;
  /** Set to accept the write and have its operation fail. */
  failure?: ArmError;
}

/** How a write is answered. */
export interface Answer {
  status: number;
  /**
   * How the client learns that the operation has ended. Left out, there is no operation. `"held"` is a
   * synchronous write that takes time: the answer comes at its end, and other writes meanwhile find it busy.
   */
  poll?: "operation" | "location" | "both" | "resource" | "held";
  /** The `provisioningState` meanwhile. */
  state?: string;
}

/** A synchronous write that keeps its resource busy until it is answered. */
export function held(status: number): Answer {
  return { status, poll: "held", state: "Succeeded" };
}

export interface Etag {
  format(guid: string): string;
  header?: boolean;
  /** Puts the etag into the body that GET shows. */
  embed?(shown: JsonObject, etag: string): void;
  /** Whether children carry their top-level resource's etag. */
  shared?: boolean;
  /** The methods on which Azure is known to enforce `If-Match`. */
  ifMatch?: readonly string[];
  /** Whether Azure is known to enforce `If-None-Match: *`. */
  ifNoneMatch?: boolean;
}

/** Children that also appear as a list in their parent's `properties`. */
export interface InlineList {
  /** The URL segment. */
  kind: string;
  /** The list's name, when it is not `kind`. */
  property?: string;
  /** Whether entries hold their properties beside their name. */
  flat?: boolean;
  /** Whether a PUT with no such list keeps the children. Otherwise it deletes them. */
  keptIfOmitted?(apiVersion: string): boolean;
}

/** How one resource type behaves. With nothing but `type`, it is plain storage. */
export interface Behaviour {
  type: string;
  /** A tracked resource needs a location, and gives it back in this spelling. */
  location?: "short" | "display";
  /** A proxy resource has no location and no tags. */
  proxy?: boolean;
  /** It shows no `provisioningState`. */
  stateless?: boolean;
  /** It shows no `systemData`. */
  unstamped?: boolean;
  /** It can be written only through its parent. */
  parentOnly?: boolean;
  /** Its children can be written even where it was never stored, as in a state file that is older than the type. */
  implicit?: boolean;
  /** Its GET answers 405, so it shows only in its list. */
  noGet?: boolean;
  /** It shows a location, and still has no Tags API. */
  untracked?: boolean;
  /** What PATCH can change. Default: everything, as a merge patch. */
  patch?: "tags" | "none";
  /** Whether PATCH merges `userAssignedIdentities`. Otherwise it replaces the map. */
  mergesIdentities?: boolean;
  /** `idlePatch` is for a PATCH that changes nothing, and `forcedDelete` for a DELETE with `force=true`. */
  answers?: Partial<Record<"create" | "update" | "patch" | "idlePatch" | "delete" | "forcedDelete", Answer>>;
  etag?: Etag;
  inline?: readonly InlineList[];
  /** Paths in the body that cannot change, each with the error's code. */
  immutable?: readonly { path: readonly string[]; code: string }[];
  /** Refuses a name that another resource of the type has anywhere, with this code. */
  nameTakenCode?: string;
  errorStyle?: ErrorStyle;
  /** The 404 for this resource, when it is not the usual one. Empty for one with no body. */
  notFoundCode?: string;
  /** The answer to a write during another operation; `"supersede"` cancels that operation instead. */
  busy?(operation: Operation, call: Call, ref: Ref): ArmError | "supersede";
  /** The id as Azure spells it back. */
  spellId?(id: string): string;
  /** Validates and normalises a write, and adds defaults. */
  build?(write: Write): void;
  /** Further indexes that the resource belongs in. */
  labels?(write: Write): string[];
  /** Validates once the whole write is in the store. A top-level resource is checked for its children too. */
  check?(resource: Stored, cloud: Cloud): void;
  /** Refuses to remove the resource. `removed` holds the keys of all that goes with it. */
  checkRemoval?(resource: Stored, cloud: Cloud, removed: ReadonlySet<string>): void;
  /** Other resources that a DELETE of this one deletes too, apart from its children. */
  alsoDeletes?(resource: Stored, cloud: Cloud, call: Call): Ref[];
  /** Refuses to list the type at a scope. `member` stands for any resource of the list. */
  checkList?(member: Ref, cloud: Cloud): void;
  /** Runs once the resource has left the store. */
  afterRemoval?(resource: Stored, cloud: Cloud): void;
  /** Edits a copy of the body into what GET shows. */
  show?(shown: JsonObject, resource: Stored, cloud: Cloud, apiVersion: string): void;
  /** The members of `properties` that GET shows, and an item of the type's list does not. */
  unlisted?: readonly string[];
  /** POST actions, by name in lower case. */
  actions?: Record<string, (resource: Stored, cloud: Cloud, call: Call) => Json | undefined>;
}

/** Sets a read-only property that is made at creation and then never changes. */
export function stamp(write: Write, key: string, make: () => Json): void {
  write.properties[key] = at(write.before?.body, "properties", key) ?? make();
}
