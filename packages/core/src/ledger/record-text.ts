import * as v from "valibot";
import { isList, isObject, type JsonObject } from "../base/json.js";
import type { Holding, ResourceRecord } from "../claims/record.js";
import { type Claim, type Digested, saySame, type Tenure } from "../tree/claim.js";
import { FILLED_KINDS, type Filled } from "../tree/filled.js";
import type { Intent } from "../tree/intent.js";
import { FORMAT, mapOf } from "./format.js";

/* The text of a document's record. Claims and intents are stored as their types have them, less what is false or unset. */

/** What stands for an entry in the stored `filled`, where a value has its digest. */
const ENTRY = "entry";

const TENURES: ReadonlyMap<unknown, readonly unknown[]> = new Map<Claim["kind"], (Tenure | undefined)[]>([
  ["entry", ["brought", "found", "existing"]],
  ["branch", ["brought", "found"]],
  ["value", ["brought", "found", "overwrote", "borrowed"]],
  ["absent", [undefined]],
  ["initial", [undefined]],
  ["exempt", [undefined]],
]);
const FLAGS = ["exclusive", "secret", "protect", "retain", "createOnly", "itself"] as const;

const SHARE = v.record(v.string(), v.array(v.string()));

const isText = (value: unknown): boolean => value === undefined || typeof value === "string";
const isFlag = (value: unknown): boolean => value === undefined || typeof value === "boolean";

function isPlaced(value: unknown, isInner: (each: unknown) => boolean): value is JsonObject {
  if (!isObject(value)) return false;
  const { at, inside } = value;
  return (
    (typeof at === "string" || isObject(at)) &&
    (inside === undefined || (isList(inside) && inside.every(isInner)))
  );
}

// A plan reads a claim for every declared value, and an object schema would copy each. So this checks them in place.
function isClaim(value: unknown): boolean {
  if (!isPlaced(value, isClaim)) return false;
  const { kind, tenure, temporary, order, share } = value;
  const earlier = isObject(temporary) ? temporary.earlier : undefined;
  return (
    TENURES.get(kind)?.includes(tenure) === true &&
    (tenure === "borrowed"
      ? earlier === null || (earlier !== undefined && typeof earlier !== "object")
      : !temporary) &&
    (order === undefined || (isObject(order) && isText(order.declared) && isText(order.seen))) &&
    (share === undefined || v.is(SHARE, share)) &&
    [value.exclusive, value.secret, value.protect, value.retain, value.createOnly, value.itself].every(
      isFlag,
    ) &&
    [value.declared, value.seen, value.dropped].every(isText)
  );
}

function isIntent(value: unknown): boolean {
  if (!isPlaced(value, isIntent)) return false;
  const { action, claim } = value;
  const isWellClaimed = claim === undefined ? action !== "writes" : isClaim(claim);
  const isAction = action === "passes" || action === "writes" || action === "removes";
  return isAction && isWellClaimed && isText(value.before) && isText(value.sent);
}

const text = v.optional(v.string());
const flag = v.optional(v.boolean());
const ids = v.optional(v.array(v.string()));
const digests = v.optional(mapOf<string>((digest) => typeof digest === "string"));

type StoredFilled = Partial<Record<Filled["kind"], Readonly<Record<string, string>>>>;

function readFilled(stored: StoredFilled): Record<string, Filled> {
  const filled: Record<string, Filled> = {};
  for (const kind of FILLED_KINDS) {
    for (const [key, digest] of Object.entries(stored[kind] ?? {}))
      filled[key] = { kind, digest: digest === ENTRY ? undefined : digest };
  }
  return filled;
}

export const RECORD: v.GenericSchema<unknown, ResourceRecord> = v.object({
  id: v.string(),
  salt: v.string(),
  stamp: text,
  filled: v.pipe(v.object({ default: digests, left: digests, stuck: digests }), v.transform(readFilled)),
  keptRemovals: digests,
  holdings: v.array(
    v.object({
      name: v.string(),
      subscriptionId: v.string(),
      version: text,
      uses: ids,
      dependsOn: ids,
      failed: flag,
      stopped: flag,
      claims: v.optional(v.custom<Claim>(isClaim, "Expected a tree of claims")),
      intent: v.optional(v.custom<Intent>(isIntent, "Expected a tree of intents")),
    }),
  ),
});

function placeOf({ at }: Claim | Intent): string {
  return typeof at === "string" ? at : JSON.stringify(at);
}

function byPlace<T extends Claim | Intent>(all: readonly T[]): readonly T[] {
  if (all.length < 2) return all;
  return all
    .map((each) => ({ each, place: placeOf(each) }))
    .sort((a, b) => (a.place < b.place ? -1 : 1))
    .map(({ each }) => each);
}

function compactDigests({ declared, seen }: Digested): Digested {
  return { declared, seen: seen === declared ? undefined : seen };
}

/** In a fixed order, and without what goes without saying. */
function compactClaim(claim: Claim): object {
  const { at, kind, tenure, temporary, dropped, order, share, inside } = claim;
  const stored: Record<string, unknown> = { at, kind, tenure };
  for (const name of FLAGS) if (claim[name]) stored[name] = true;
  return Object.assign(stored, compactDigests(claim), {
    temporary,
    dropped,
    share,
    order: order && compactDigests(order),
    inside: inside && byPlace(inside).map(compactClaim),
  });
}

function compactIntent(intent: Intent): object {
  const { at, action, claim, inside } = intent;
  const evidence = action === "writes" && { before: intent.before, sent: intent.sent };
  return {
    at,
    action,
    claim: claim && compactClaim(claim),
    ...evidence,
    inside: inside && byPlace(inside).map(compactIntent),
  };
}

function compactHolding(holding: Holding): object {
  const { name, subscriptionId, version, uses, dependsOn, failed, stopped, claims, intent } = holding;
  const sorted = (list?: readonly string[]): unknown => (list?.length ? list.toSorted() : undefined);
  return {
    name,
    subscriptionId,
    version,
    uses: sorted(uses),
    dependsOn: sorted(dependsOn),
    failed: failed || undefined,
    stopped: stopped || undefined,
    claims: claims && compactClaim(claims),
    intent: intent && compactIntent(intent),
  };
}

function sortedMap(entries: readonly (readonly [string, string])[]): object | undefined {
  return entries.length > 0
    ? Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : undefined;
}

/** Equal records give equal text. */
export function recordText({ id, salt, stamp, filled, keptRemovals = {}, holdings }: ResourceRecord): string {
  const all = Object.entries(filled);
  const ofKind = (wanted: Filled["kind"]): object | undefined =>
    sortedMap(
      all.filter(([, { kind }]) => kind === wanted).map(([key, { digest = ENTRY }]) => [key, digest]),
    );
  const entry = {
    format: FORMAT,
    id,
    salt,
    stamp,
    filled: Object.fromEntries(FILLED_KINDS.map((kind) => [kind, ofKind(kind)])),
    keptRemovals: sortedMap(Object.entries(keptRemovals)),
    holdings: holdings.map(compactHolding),
  };
  return `${JSON.stringify(entry, undefined, "\t")}\n`;
}

function isSameClaim(a: Claim | undefined, b: Claim | undefined): boolean {
  if (!a || !b || a === b) return a === b;
  if (a.inside?.length !== b.inside?.length || placeOf(a) !== placeOf(b) || !saySame(a, b)) return false;
  const others = byPlace(b.inside ?? []);
  return byPlace(a.inside ?? []).every((each, index) => isSameClaim(each, others[index]));
}

/** Whether two records have the same text. A run asks this of every resource, so the claims are not written out. */
export function isSameRecord(a: ResourceRecord, b: ResourceRecord): boolean {
  if (a === b || a.holdings.length + b.holdings.length === 0) return true;
  const rest = (record: ResourceRecord): string =>
    recordText({ ...record, holdings: record.holdings.map((each) => ({ ...each, claims: undefined })) });
  return (
    a.holdings.every(({ claims }, index) => isSameClaim(claims, b.holdings[index]?.claims)) &&
    rest(a) === rest(b)
  );
}
