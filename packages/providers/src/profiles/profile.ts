import type {
  DocumentType,
  Edit,
  Json,
  JsonObject,
  Live,
  Path,
  Problem,
  ReadOptions,
  RouteRequest,
  Scalar,
  Traits,
} from "#core";
import type { ArmClient, ArmDocument } from "../arm/client.js";
import type { ResourceId } from "../base/ids.js";

/**
 * A place in a REST body: property names joined by dots, with `[]` for the entries of a list and `*` for any member,
 * such as `properties.template.containers[].env`. Case does not matter.
 */
export type Pattern = string;

/** What is known of one place. It overrides the general rules of ARM and the catalogue. */
export interface FieldFacts extends Traits {
  /** What Azure fills in when nobody sets it, or what it leaves out of its answer because it goes without saying. */
  readonly default?: Json | ((value: Json) => boolean);
  /** What Azure fills in on a new resource, where absence on an older one means something else. It must be written. */
  readonly filledWith?: Scalar;
  /** One spelling for all that Azure treats as the same value. `spellings.ts` has the usual ones. */
  readonly spelling?: (value: Scalar) => Scalar;
  /** Rewrites what is declared here, before it is compared. Values further down may be `Marked`. */
  readonly interpret?: (declared: unknown) => unknown;
  /**
   * With `hidden`: whether Azure holds a value here, judged by the object around it. A call that sends that object
   * must then bring the value. Unset, a `fetch` value is always needed and a `never` value never is.
   */
  readonly heldIf?: (holder: JsonObject) => boolean;
  /** On a secret that a read hides: Azure keeps it when a write leaves it out, or does so only for a PATCH. */
  readonly keptIfOmitted?: "always" | "byPatch";
  /** A release pipeline or an autoscaler usually sets it after creation, so an imported program declares it as `initial`. */
  readonly released?: boolean;
  /**
   * With `serviceOwned`: whether a person chose the value, judged by the object around it, so that an imported
   * program declares it. Default: only if it is `required`.
   */
  readonly chosenIf?: (holder: JsonObject) => boolean;
}

export type Fields = Readonly<Record<Pattern, FieldFacts>>;

/** A range of something that only one entry can hold, such as addresses or a priority. */
export interface Span {
  /** Spans clash only within one space. With no bounds, the span is the whole space. */
  readonly space: string;
  readonly first?: bigint;
  readonly last?: bigint;
  /** The span in words, to follow "uses": `priority 100 (inbound)`. */
  readonly label: string;
}

/** Child resources that come inside their parent's body, in a list keyed by name. */
export interface InlineChild {
  /** The list's name in the parent's `properties`. */
  readonly list: string;
  /** The segment in a child's id. Default: the list's name. */
  readonly segment?: string;
  /** Which calls can write one. With `own`, a PUT of an existing parent leaves the list out, which must keep it. */
  readonly writtenBy: "parent" | "own" | "either";
  /** With `either`: Azure enforces the parent's etag, so many are written by one PUT of it, whoever created it. */
  readonly inBulk?: boolean;
  /** With `own`: the PUT that creates the parent brings the list. */
  readonly createdWithParent?: boolean;
  /** With `either`: members of an entry's `properties` that the parent's PUT ignores. */
  readonly ownOnly?: readonly string[];
  /** With `either`: whether the child's endpoint refuses this entry, given the parent. */
  readonly parentOnlyIf?: (entry: JsonObject, document: JsonObject) => boolean;
  /** Entries hold beside their name what the child's own body has in `properties`. */
  readonly flat?: boolean;
  /** What an entry holds that no sibling may. It gives a check at plan time, and the order of child calls. */
  readonly spans?: (entry: JsonObject) => readonly Span[];
  /** Patterns start at the entry. */
  readonly fields?: Fields;
}

/** Child resources that are documents of their own, and go when their parent is deleted. */
export interface SeparateChild {
  readonly segment: string;
  readonly madeByService?: (item: JsonObject) => boolean;
  /** The error codes with which Azure says that this resource cannot have such children. */
  readonly noneIf?: readonly string[];
}

/** One write to a part's endpoint. */
export interface PartWrite {
  readonly method: "PUT" | "PATCH" | "DELETE";
  /** What follows the resource's id, such as `config/appsettings`. */
  readonly segment: string;
  readonly body?: Json;
  /** The edits that it carries. Default: all of the part's. */
  readonly edits?: readonly Edit[];
}

/** A piece of an existing resource that is written through an endpoint of its own. */
export interface Part {
  /** Names only. An edit belongs to the first part that it lies in. */
  readonly at: Pattern;
  /** The part as a resource of its own: what follows the id, and its body for a value of the part. */
  readonly resource?: { readonly segment: string; bodyOf(value: Json): JsonObject };
  /** Its calls in words, for the docs. */
  readonly calls: string;
  /** A PUT or PATCH of the resource that leaves the part out keeps it, so they do leave it out. */
  readonly keptIfOmitted?: boolean;
  /** Its endpoint takes a merge patch, so `after` holds only the members that change, each of them whole. */
  readonly patched?: boolean;
  /** `before` and `after` are the whole part. `after` may hold `NOT_KNOWN` while planning. */
  writes(change: {
    readonly before: Json | undefined;
    readonly after: Json | undefined;
    readonly edits: readonly Edit[];
  }): readonly PartWrite[];
}

/** What a PATCH of the resource can change. Objects merge, `null` removes, and lists and tags go whole. */
export interface PatchRules {
  /** The places that it covers, with all under them. Names only. */
  readonly covers: readonly Pattern[];
  /** Objects that must be sent whole when anything in them changes. Names only. */
  readonly whole?: readonly Pattern[];
  /** Nothing shows that `null` removes a value of this type, so a removal sends the default where there is one. */
  readonly resets?: boolean;
}

/** What a hook needs to ask Azure about one resource. */
export interface Reader {
  readonly client: ArmClient;
  readonly id: ResourceId;
  readonly apiVersion: string;
  readonly options: ReadOptions;
  /** Lists a collection. The reads of one plan share the answer, which may be a wider list; the read before a write gets its own. */
  list(path: string, query?: Readonly<Record<string, string>>): Promise<readonly JsonObject[]>;
  /** For a single read: the same as the plan saw it. It is listed again after Azure refuses a write to it with a 409. */
  readonly earlierList?: Reader["list"] | undefined;
}

/** A resource that a profile read in its own way. */
export interface Found extends ArmDocument {
  /** Where writes and deletes go, when that is not the id that was asked for. */
  readonly id?: string;
  readonly glance?: Live["glance"];
}

/** A PUT or PATCH of the resource itself, about to be sent. */
export interface Draft {
  readonly method: "PUT" | "PATCH";
  readonly body: JsonObject;
  /** `undefined` at creation. */
  readonly live: JsonObject | undefined;
  readonly merged: JsonObject;
  /** The places that it changes. */
  readonly paths: readonly Path[];
}

/** What Graft knows of one resource type beyond the general rules of ARM and the catalogue. Its functions are pure, but for those that take a `Reader`. */
export interface Profile {
  /** Such as `Microsoft.Network/virtualNetworks`. Inline children have no profile of their own. */
  readonly type: string;
  /** What protects it against a writer outside the ledger, in a sentence or two for the docs. */
  readonly guarantee: string;
  /** Whether an item of the type's list call is the whole resource, so that a plan can read it from there. */
  readonly listed?: boolean;
  /** A value that differs between two creations under one id, if it is none of the usual ones. Names only. */
  readonly stamp?: Pattern;
  readonly fields?: Fields;
  /**
   * The property names in its patterns that the SDK's model lacks at that place, and that are meant: Azure shows them
   * all the same, or another API version has them. A test fails on any other, as a likely misspelling.
   */
  readonly uncatalogued?: readonly string[];
  readonly children?: readonly InlineChild[];
  /** Default: the child types that the catalogue can list and delete, less the inline ones. */
  readonly contains?: readonly SeparateChild[];
  readonly parts?: readonly Part[];
  readonly patch?: PatchRules;
  /** What a plan should say about a write that Azure takes, and that will not do what the program seems to mean. */
  warnings?(write: RouteRequest, apiVersion: string): readonly string[];
  /** The type's rules. They skip values that are `NOT_KNOWN`. */
  readonly checks?: readonly ((document: JsonObject) => readonly Problem[])[];
  /** On a child: a value that no two children of one parent may share. Names only. */
  readonly uniqueAmongSiblings?: Pattern;
  /** On settings that come with their parent: whether nobody has set them, where the fields' defaults cannot tell. */
  isUntouched?(body: JsonObject): boolean;
  /** The ids of resources elsewhere that Azure made for this one and deletes with it, such as DNS records. */
  takesAlong?(body: JsonObject, reader: Reader): Promise<readonly string[]>;
  /** On a type that blocks writes to other resources: whether a write must come before theirs, or after them. */
  timingOf?: DocumentType["timingOf"];
  /** Takes the place of the plain GET. `undefined` only when Azure says that the resource is not there. */
  read?(reader: Reader): Promise<Found | undefined>;
  /**
   * Where `read` and `reveal` take several requests: makes only those that show these places. `listed` is the resource's
   * item in a list, if there is one. `undefined` leaves it to a whole read.
   */
  glance?(
    places: readonly Path[],
    listed: ArmDocument | undefined,
    reader: Reader,
  ): Promise<Found | undefined>;
  /** Reshapes a body that was read, where Azure answers in another form than it is written in. */
  view?(body: JsonObject): JsonObject;
  /** The document with its `hidden: "fetch"` values; `undefined` when the caller may not read them. */
  reveal?(document: JsonObject, reader: Reader): Promise<JsonObject | undefined>;
  /** The further edits without which Azure would refuse these. The plan shows them, and the rule table decides them. */
  propose?(live: JsonObject, merged: JsonObject, edits: readonly Edit[]): readonly Edit[];
  /** Every id that the resource can be declared under, where that is more than one. */
  aliasesOf?(document: JsonObject): readonly string[];
  /**
   * The last word on how the body of a PUT or PATCH of the resource itself is spelled. It cannot change a value: the
   * check before each call refuses that. Use `propose`.
   */
  finish?(draft: Draft): JsonObject;
}

/** The same fields, further down. */
export function under(prefix: Pattern, fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([pattern, field]) => [`${prefix}.${pattern}`, field]),
  );
}

/** The same facts for several places. */
export function each(patterns: readonly Pattern[], field: FieldFacts): Fields {
  return Object.fromEntries(patterns.map((pattern) => [pattern, field]));
}
