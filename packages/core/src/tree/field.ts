import { isList, isObject, type Json, memberOf } from "../base/json.js";
import { MASK } from "../base/markers.js";
import { type Path, type Segment, WHOLE_VALUE } from "../base/path.js";
import type { Schema, Spot } from "../base/schema.js";
import { align, type Slot, storedSegment } from "./align.js";
import type { Claim, Exemption, OtherClaim } from "./claim.js";
import { isEmpty, normalText } from "./compare.js";
import { type Declared, isSecretLeaf } from "./declared.js";
import type { Digests } from "./digests.js";
import type { Filled, Unclaimed } from "./filled.js";
import type { Intent } from "./intent.js";
import { liveKey, schemaAt, segmentKey } from "./list-keys.js";
import { declaredValueAt } from "./spots.js";

/** What all fields of one document share. */
export interface DocumentContext extends Unclaimed {
  readonly schema: Schema;
  readonly digests: Digests;

  /** Whether the hidden values that can be fetched are in the document. */
  readonly revealed: boolean;
  /** The service made the document together with a parent that this stack created, so its defaults are nobody's choice. */
  readonly isBornInOwn?: boolean | undefined;
}

/** The views of a place. */
export interface Views {
  readonly live: Json | undefined;
  readonly declared?: Declared | undefined;
  /** The claim of the stack that is running. */
  readonly mine?: Claim | undefined;
  /** The claims of the other stacks. */
  readonly theirs: readonly OtherClaim[];
  /** What a call was to do here, while that is being settled. */
  readonly intent?: Intent | undefined;
}

/** One place of a document, such as one tag or one subnet, with what is live, declared and claimed there side by side. */
export class Field implements Views, Spot {
  readonly context: DocumentContext;
  readonly parent: Field | undefined;
  readonly at: Segment;
  /** The same for this place in every read of the document. */
  readonly key: string;
  readonly schema: Schema;
  readonly live: Json | undefined;
  readonly declared: Declared | undefined;
  readonly mine: Claim | undefined;
  readonly theirs: readonly OtherClaim[];
  readonly intent: Intent | undefined;
  /** Set, in place of `mine`, when the stack's `replace` around this field is not enforced on it. */
  readonly exemption: Exemption | undefined;
  /** Several live entries have its key. */
  readonly ambiguous: boolean;
  /** Live has a value here. A list entry and the document count even when they are empty. */
  readonly present: boolean;
  /** It has a value that cannot change in place. */
  readonly immutable: boolean;
  /** Set when live may hold a value here that the read does not show: one still to `fetch`, or one `never` shown. */
  readonly writeOnly: "fetch" | "never" | undefined;
  #secret: boolean | undefined;
  #children: Field[] | undefined;
  #keyFields: string[] | undefined;
  #liveText: string | undefined;

  private constructor(context: DocumentContext, parent: Field | undefined, slot: Slot) {
    this.context = context;
    this.parent = parent;
    this.at = slot.at;
    this.key = parent ? `${parent.key}/${slot.key}` : "";
    this.schema = parent ? schemaAt(slot.at, parent.schema) : context.schema;
    this.live = slot.live;
    this.declared = slot.declared;
    this.exemption = slot.mine?.kind === "exempt" ? slot.mine : undefined;
    this.mine = this.exemption ? undefined : slot.mine;
    this.theirs = slot.theirs;
    this.intent = slot.intent;
    this.ambiguous = slot.ambiguous ?? false;
    const isListed = !parent || typeof slot.at !== "string";
    this.present = isListed ? slot.live !== undefined : !isEmpty(slot.live, this.schema);
    this.immutable = Boolean(parent?.immutable || (this.schema.immutable && this.present));
    this.writeOnly = parent && (parent.writeOnly ?? this.#hiddenIn(parent));
  }

  static root(context: DocumentContext, { live, declared, mine, theirs, intent }: Views): Field {
    return new Field(context, undefined, { at: "", key: "", live, declared, mine, theirs, intent });
  }

  /** Most live values are only kept, and are never judged. */
  get secret(): boolean {
    this.#secret ??= this.#isSecret();
    return this.#secret;
  }

  #isSecret(): boolean {
    const { live, declared, mine } = this;
    return Boolean(
      this.parent?.secret ||
        this.schema.secret ||
        mine?.secret ||
        this.intent?.claim?.secret ||
        (declared && isSecretLeaf(declared)) ||
        this.theirs.some(({ claim }) => claim.secret) ||
        this.#isSecretValue(live) ||
        (declared?.value !== live && this.#isSecretValue(declared?.value)) ||
        this.#isSecretValue(mine?.temporary?.earlier),
    );
  }

  #isSecretValue(value: Json | undefined): boolean {
    return value !== undefined && value !== null && this.schema.isSecretValue?.(value, this) === true;
  }

  valuesAt(names: readonly string[]): Json[] {
    const values = [memberOf(this.live, ...names), declaredValueAt(this.declared, names)];
    return values.filter((value) => value !== undefined);
  }

  /** Nothing can be hidden in an entry or an object that is not there. */
  #hiddenIn(parent: Field): Field["writeOnly"] {
    const hidden = this.schema.hidden ?? (this.#isWithheld() ? "never" : undefined);
    if (!hidden || !parent.entry.present) return undefined;
    if (hidden === "fetch") return this.context.revealed ? undefined : hidden;
    return parent.present || parent.schema.envelope ? hidden : undefined;
  }

  /** A secret that a read has shown before is one that the service does show, so its absence means that it is gone. */
  #isWithheld(): boolean {
    const { schema, present, declared, mine } = this;
    if (!schema.mayBeHidden || present || !(declared ?? mine)) return false;
    return mine?.seen === undefined || this.isAsSeen(mine);
  }

  /** The fuller name that the object around it gives the live value, if any. */
  get alias(): Json | undefined {
    const holder = this.parent?.live;
    return this.schema.aliasIn && isObject(holder) ? this.schema.aliasIn(holder) : undefined;
  }

  /** Whether it is a list entry that only stands in for one that nobody has set. */
  get isPlaceholder(): boolean {
    return this.schema.placeholder === true && this.live !== undefined && this.schema.isDefault(this.live);
  }

  /** Whether it comes and goes as a whole: the document, a list entry, or an object that counts when empty. */
  get isEntry(): boolean {
    if (!this.parent || typeof this.at !== "string") return true;
    return this.schema.keepsEmpty === true && (isObject(this.live) || this.declared?.kind === "object");
  }

  /** The nearest entry at or above it. */
  get entry(): Field {
    return this.isEntry || !this.parent ? this : this.parent.entry;
  }

  /** Whether it identifies its entry, as a subnet's name does. */
  get isKey(): boolean {
    if (this.declared?.isKey) return true;
    const { entry } = this;
    if (entry === this || isObject(this.live) || typeof entry.at === "string") return false;
    entry.#keyFields ??= [
      entry.at,
      entry.mine?.at,
      entry.intent?.at,
      ...entry.theirs.map(({ claim }) => claim.at),
    ]
      .flatMap((at) => (typeof at === "object" ? Object.keys(at) : []))
      .map((name) => entry.keyOfField(name));
    return entry.#keyFields.includes(this.key);
  }

  /** The `key` of the field at which this entry has a key field with this name. */
  keyOfField(name: string): string {
    return `${this.key}/${this.schema.fieldPath(name).join("/").toLowerCase()}`;
  }

  /** Whether live is one value here, with no places inside it. */
  get isLeaf(): boolean {
    if (this.mine?.kind === "value" || this.theirs.some(({ claim }) => claim.kind === "value")) return true;
    if (this.intent?.claim?.kind === "value" || this.#isOwnEmpty()) return true;
    if (!isList(this.live)) return !isObject(this.live);
    return !this.mine?.inside && this.declared?.kind !== "list" && liveKey(this.live, this.schema) === "none";
  }

  /** In the user's own JSON, a `{}` or a `[]` that this stack does not merge into is a value like any other. */
  #isOwnEmpty(): boolean {
    const { schema, live, mine, declared } = this;
    if (!schema.ownJson || mine?.kind === "branch" || typeof this.at !== "string") return false;
    if (declared?.kind === "object" || declared?.kind === "list") return false;
    return typeof live === "object" && live !== null && Object.keys(live).length === 0;
  }

  /** What the record's `filled` has for this place. Release 0.1.0 kept the names in the user's own JSON in lower case. */
  get filled(): Filled | undefined {
    const { filled } = this.context;
    return filled[this.key] ?? (this.schema.ownJson ? filled[this.key.toLowerCase()] : undefined);
  }

  /** It holds no secret: a secret member of a set is masked. */
  get path(): Path {
    if (!this.parent) return [];
    const isMember = typeof this.at !== "string" && WHOLE_VALUE in this.at;
    return [...this.parent.path, isMember && this.secret ? { [WHOLE_VALUE]: MASK } : this.at];
  }

  /** Its segment as a claim stores it. */
  get storedAt(): Segment {
    const at = this.declared?.at ?? this.mine?.at ?? this.at;
    return this.parent ? storedSegment(at, this.parent, this.secret) : "";
  }

  get children(): readonly Field[] {
    this.#children ??= align(this).map((slot) => new Field(this.context, this, slot));
    return this.#children;
  }

  /** Whether it is `outer`, or lies inside `outer`. */
  liesIn(outer: Field): boolean {
    return this.key === outer.key || this.key.startsWith(`${outer.key}/`);
  }

  /** The same place, with another live value. */
  withLive(live: Json | undefined): Field {
    const { at, declared, mine, theirs } = this;
    const key = this.key.slice((this.parent?.key.length ?? 0) + 1);
    return new Field(this.context, this.parent, { at, key, live, declared, mine, theirs });
  }

  find(path: Path): Field | undefined {
    const [segment, ...rest] = path;
    if (segment === undefined) return this;
    const wanted = segmentKey(segment, this.schema);
    // A selector may name only some of the key's fields, as `{ latestRevision: true }` does for a traffic entry.
    const hasFields = ({ at }: Field): boolean => {
      if (
        typeof at === "string" ||
        typeof segment === "string" ||
        Object.keys(segment).some((name) => !(name in at))
      )
        return false;
      const part = Object.fromEntries(Object.keys(segment).map((name) => [name, at[name] ?? null]));
      return segmentKey(part, this.schema) === wanted;
    };
    const child =
      this.children.find(({ at }) => segmentKey(at, this.schema) === wanted) ?? this.children.find(hasFields);
    return child?.find(rest);
  }

  digest(value: Json | undefined): string {
    // A list that is one value, such as a command's arguments, may have a secret among its entries.
    const isSecret =
      this.secret || (isList(value) && (value === this.live ? this : this.withLive(value)).#showsSecret());
    return this.context.digests.forRecord(this.#textOf(value), isSecret);
  }

  #showsSecret(): boolean {
    return this.present && (this.secret || this.children.some((child) => child.#showsSecret()));
  }

  matches(digest: string | undefined, value: Json | undefined): boolean {
    if (digest === undefined) return false;
    const { digests } = this.context;
    const text = this.#textOf(value);
    if (digests.matches(digest, text)) return true;
    // A release that knew less of the type spelt the value in another way: it may not have known a list's key, or an enum.
    const earlier = new Set(this.schema.earlier?.().map((schema) => normalText(value, schema)));
    return [...earlier].some((each) => each !== text && digests.matches(digest, each));
  }

  /** The digest by which a claim remembers what is live. */
  get seenDigest(): string {
    return this.digest(this.alias ?? this.live);
  }

  #textOf(value: Json | undefined): string {
    if (value !== this.live) return normalText(value, this.schema);
    this.#liveText ??= normalText(value, this.schema);
    return this.#liveText;
  }

  /** Whether live is what the claim's stack last saw. */
  isAsSeen(claim: Claim | undefined): boolean {
    const [digest, alias] = [claim?.seen ?? claim?.declared, this.alias];
    return this.matches(digest, this.live) || (alias !== undefined && this.matches(digest, alias));
  }
}
