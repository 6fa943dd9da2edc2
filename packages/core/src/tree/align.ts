import { isList, isObject, type Json } from "../base/json.js";
import { isUnknown } from "../base/markers.js";
import { type Segment, type Selector, WHOLE_VALUE } from "../base/path.js";
import { type Claim, MEMBER_DIGEST, type OtherClaim } from "./claim.js";
import { memberKey } from "./compare.js";
import type { Declared } from "./declared.js";
import type { Field } from "./field.js";
import type { Intent } from "./intent.js";
import { fitsKey, liveKey, selectorKey, selectorOf } from "./list-keys.js";
import { isSlow } from "./slow-digests.js";

/** A place inside another, while its views are being lined up. */
export interface Slot {
  readonly at: Segment;
  readonly key: string;
  readonly live: Json | undefined;
  declared?: Declared | undefined;
  mine?: Claim | undefined;
  theirs: readonly OtherClaim[];
  intent?: Intent | undefined;
  ambiguous?: boolean;
}

const NO_CLAIMS: readonly OtherClaim[] = [];

/** A segment with a set's member replaced by its digest, as the ledger holds no values. */
export function storedSegment(at: Segment, parent: Field, secret: boolean): Segment {
  if (typeof at === "string" || !(WHOLE_VALUE in at)) return at;
  return { [MEMBER_DIGEST]: parent.context.digests.of(selectorKey(at, parent.schema), secret) };
}

function keyOf(stored: Segment, parent: Field): string {
  if (typeof stored === "string") return memberKey(stored, parent.schema);
  return MEMBER_DIGEST in stored ? `[${stored[MEMBER_DIGEST]}]` : selectorKey(stored, parent.schema);
}

function liveSelectors(live: readonly Json[], field: Field): Selector[] {
  const { schema } = field;
  // The schema does not know a set that the program declares with `set: true`, but its members' selectors tell.
  const [member] = field.declared?.inside.values() ?? field.mine?.inside ?? [];
  const isSet = typeof member?.at === "object" && (WHOLE_VALUE in member.at || MEMBER_DIGEST in member.at);
  const key = isSet && fitsKey(live, "value", schema) ? "value" : liveKey(live, schema);
  return live.map((entry, index) => (key === "none" ? { index } : selectorOf(entry, key, schema)));
}

/** A declared member of a set that is not live, by another stack's digest of it. Only one stack may call it a secret. */
function declaredMember(field: Field, slots: Iterable<Slot>, stored: Selector): Slot | undefined {
  const digest = stored[MEMBER_DIGEST];
  if (typeof digest !== "string") return undefined;
  const isIt = ({ at, declared, live }: Slot): boolean =>
    declared !== undefined &&
    live === undefined &&
    !Object.values(at).some(isUnknown) &&
    keyOf(storedSegment(at, field, isSlow(digest)), field) === keyOf(stored, field);
  return [...slots].find(isIt);
}

/** A live member of a set in the user's own JSON, by the digest that release 0.1.0 took of it, which was without case. */
function earlierMember(field: Field, slots: ReadonlyMap<string, Slot>, stored: Selector): Slot | undefined {
  const digest = stored[MEMBER_DIGEST];
  if (typeof digest !== "string" || !field.schema.entry().ownJson) return undefined;
  return [...slots.values()].find(({ live }) => {
    const folded = typeof live === "string" && { [WHOLE_VALUE]: live.toLowerCase() };
    return folded && keyOf(storedSegment(folded, field, isSlow(digest)), field) === keyOf(stored, field);
  });
}

/** The members of a live object that may hold a value which the read does not show, such as a site's settings. */
function unreadMembers({ live, schema, context }: Field): readonly string[] {
  if (!schema.hiddenMembers?.length || !isObject(live)) return [];
  return schema.hiddenMembers.filter((name) => {
    const member = schema.member(name);
    const isUnread = member.hidden === "never" || !context.revealed;
    return isUnread && (member.heldIf?.(live) ?? member.hidden === "fetch");
  });
}

/** The places inside one field, while its views are added. */
class Slots {
  readonly #field: Field;
  readonly #byKey = new Map<string, Slot>();
  /** Those of a live list. */
  readonly #entries: Slot[] = [];
  /** The entries by each kind of selector that is asked for, since stacks may key one list in different ways. */
  #indexes: Map<string, Map<string, Slot>> | undefined;

  constructor(field: Field) {
    this.#field = field;
    const { live, schema } = field;
    if (isObject(live))
      for (const name of Object.keys(live)) this.#add(name, memberKey(name, schema), live[name]);
    else if (isList(live)) {
      for (const at of liveSelectors(live, field)) {
        const key = keyOf(storedSegment(at, field, field.secret), field);
        this.#entries.push(this.#add(at, key, live[this.#entries.length]));
      }
    }
  }

  get all(): Slot[] {
    return [...this.#byKey.values()];
  }

  /** The slot of a place, which is added if live does not have it. */
  at(at: Segment, view: "declared" | "mine" | "theirs", isSecret = false): Slot {
    const field = this.#field;
    const stored = storedSegment(at, field, isSecret);
    const key = keyOf(stored, field);
    if (typeof stored === "string") return this.#byKey.get(key) ?? this.#add(at, key);
    if (Object.values(at).some(isUnknown)) {
      // Only a predicted value has such an entry. It must meet its declaration, which says what is secret in it.
      const isTwin = (slot: Slot): boolean =>
        slot.key.startsWith(key) && slot.live !== undefined && !slot[view === "declared" ? view : "mine"];
      return this.all.find(isTwin) ?? this.#add(at, key);
    }
    return (
      this.#indexFor(stored).get(key) ??
      this.#byKey.get(key) ??
      (view === "declared" ? undefined : earlierMember(field, this.#byKey, stored)) ??
      (view === "theirs" ? declaredMember(field, this.#byKey.values(), stored) : undefined) ??
      this.#add(at, key)
    );
  }

  #add(at: Segment, wanted: string, live?: Json): Slot {
    const key = this.#byKey.has(wanted) ? `${wanted}~${this.#byKey.size}` : wanted;
    const slot: Slot = {
      at,
      key,
      live,
      declared: undefined,
      mine: undefined,
      theirs: NO_CLAIMS,
      intent: undefined,
      ambiguous: false,
    };
    this.#byKey.set(key, slot);
    return slot;
  }

  #indexFor(stored: Selector): ReadonlyMap<string, Slot> {
    const field = this.#field;
    const digest = stored[MEMBER_DIGEST];
    const isSecret = typeof digest === "string" && isSlow(digest);
    const fields = Object.keys(stored);
    const name = `${isSecret}${fields.join()}`;
    this.#indexes ??= new Map();
    const known = this.#indexes.get(name);
    if (known) return known;
    const index = new Map<string, Slot>();
    for (const slot of this.#entries) {
      const selector = selectorOf(slot.live ?? null, digest ? "value" : fields, field.schema);
      const key = keyOf(storedSegment(selector, field, isSecret), field);
      const first = index.get(key);
      if (first) first.ambiguous = true;
      else index.set(key, slot);
    }
    this.#indexes.set(name, index);
    return index;
  }
}

/**
 * The places inside a field: every live member or entry in its order, then those that are only declared or claimed,
 * then those that have not been read. The last are there so that no code can take an unread place for an empty one.
 */
export function align(field: Field): Slot[] {
  const slots = new Slots(field);
  for (const declared of field.declared?.inside.values() ?? []) {
    const isSecret = typeof declared.at !== "string" && (declared.secret || field.secret);
    slots.at(declared.at, "declared", isSecret).declared = declared;
  }
  for (const claim of field.mine?.inside ?? []) slots.at(claim.at, "mine").mine = claim;
  for (const { stack, claim: outer } of field.theirs) {
    for (const claim of outer.inside ?? []) {
      const slot = slots.at(claim.at, "theirs");
      slot.theirs = [...slot.theirs, { stack, claim }];
    }
  }
  for (const intent of field.intent?.inside ?? []) slots.at(intent.at, "theirs").intent = intent;
  for (const name of unreadMembers(field)) slots.at(name, "mine");
  return slots.all;
}
