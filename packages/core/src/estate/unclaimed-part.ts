import { isList, isObject, type Json, type JsonObject } from "../base/json.js";
import { claimsOf, contextOf } from "../claims/line-up.js";
import { Book } from "../ledger/book.js";
import type { Services } from "../plan/session/session.js";
import { Field } from "../tree/field.js";
import { declaresSomething, unclaimedIn } from "./inventory.js";
import type { ClaimedBody } from "./secret-values.js";

/** A resource's body less what stacks declare. */
export interface UnclaimedPart {
  readonly body: JsonObject;
  /** Set if a stack declares the resource. It has the entries in `body` that a stack declares, and that hold more. */
  readonly declaredEntries?: ReadonlySet<unknown>;
}

/** `undefined` if stacks declare all of it. */
export function unclaimedPartOf(body: JsonObject, found: ClaimedBody | undefined): UnclaimedPart | undefined {
  if (!found) return { body };
  const { record, live, path } = found;
  const theirs = claimsOf(record.holdings, undefined);
  const resource = Field.root(contextOf(found, record, undefined), { live, theirs }).find(path);
  if (!resource?.theirs.some(declaresSomething)) return { body };
  const unclaimed = new Set(unclaimedIn(resource));
  const declaredEntries = new Set<unknown>();
  const partOf = (field: Field): Json | undefined => {
    if (unclaimed.has(field) || field.isKey) return field.live;
    const members = field.children.flatMap((child) => {
      const value = field.isLeaf ? undefined : partOf(child);
      return value === undefined ? [] : { child, value };
    });
    if (members.every(({ child }) => child.isKey && !unclaimed.has(child))) return undefined;
    if (isList(field.live)) return members.map(({ value }) => value);
    const part = Object.fromEntries(members.map(({ child, value }) => [child.at, value]));
    if (field.isEntry) declaredEntries.add(part);
    return part;
  };
  const part = partOf(resource);
  return isObject(part) ? { body: part, declaredEntries } : undefined;
}

/** Fails on a ledger that belongs to another cloud, whose claims would say nothing of this one's resources. */
export async function checkLedger({ ledger, endpoint }: Services): Promise<void> {
  await Book.open(ledger, endpoint);
}
