import { GraftError } from "#core";
import { textAt } from "../arm/answer.js";
import type { ArmClient, ArmDocument } from "../arm/client.js";
import { documentOf } from "../arm/read.js";
import { GROUP_TYPE, type ResourceId } from "../base/ids.js";
import { partialListOf } from "./partial-lists.js";

/** A resource that a list could give. */
export interface Listable {
  /** Its id in lower case. */
  readonly key: string;
  /** The narrowest list that has it: of its type in its group, or under its parent. */
  readonly near: string;
  /** The list of its type in the whole subscription, where there is one. Else the same as `near`. */
  readonly wide: string;
  /** Its service allows far fewer lists than reads. */
  readonly isScarce: boolean;
}

/** What lists gave, by id in lower case. */
export type Found = Map<string, ArmDocument>;

/** With this many wanted from each group, their lists cost about as many requests as one wide list, and run at once. */
const FULL_PAGE = 50;
/** Pages come one after another and are large, so one that brings nothing costs about as much as this many reads. */
const IDLE_PAGE_COST = 4;

/** Storage allows a subscription 100 lists and 800 reads in five minutes. A plan and its `up` must both fit. */
const SCARCE_LISTS = { perPlan: 40, worthInReads: 8 };

export function listableOf(resource: ResourceId): Listable {
  const { id, type, parent, scope, subscriptionId } = resource;
  const near = id.slice(0, id.lastIndexOf("/"));
  const isInGroup = !parent && scope?.type === GROUP_TYPE;
  const wide = isInGroup ? `/subscriptions/${subscriptionId}/providers/${type}` : near;
  return { key: id.toLowerCase(), near, wide, isScarce: partialListOf(resource)?.isScarce === true };
}

/** Those of some batches, each wanted from one list, that a plan may list. Scarce lists go to the largest. */
export function affordable<Batch extends readonly [Listable, ...Listable[]]>(
  batches: readonly Batch[],
): Batch[] {
  const scarce = batches.filter(([{ isScarce }]) => isScarce).sort((a, b) => b.length - a.length);
  return [
    ...batches.filter(([{ isScarce }]) => !isScarce),
    ...scarce.filter(
      ({ length }, rank) => rank < SCARCE_LISTS.perPlan || length >= SCARCE_LISTS.worthInReads,
    ),
  ];
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item).toLowerCase();
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Resources of one type and API version, and the lists that are read to find them. */
export class Listing {
  readonly #found: Found = new Map();

  constructor(
    private readonly client: ArmClient,
    private readonly apiVersion: string,
  ) {}

  /** Gives those that were cheaper to find in a list than to read one by one. All share their `wide` list. */
  async find(wanted: readonly [Listable, ...Listable[]]): Promise<Found> {
    const nearLists = (items: Iterable<Listable>): number => groupBy(items, ({ near }) => near).size;
    const lists = nearLists(wanted);
    const isSpread = lists > 1 && wanted.length / lists < FULL_PAGE;
    if (isSpread && (await this.#scan(wanted[0].wide, wanted, nearLists))) return this.#found;
    const rest = groupBy(
      wanted.filter(({ key }) => !this.#found.has(key)),
      ({ near }) => near,
    );
    await Promise.all(
      [...rest.values()].map((items) => this.#scan(items[0].near, items, (left) => left.length)),
    );
    return this.#found;
  }

  /**
   * Reads pages for as long as that beats the next best way, which takes `costOf` requests for what is left.
   * True if it read them all.
   */
  async #scan(
    path: string,
    wanted: readonly Listable[],
    costOf: (left: readonly Listable[]) => number,
  ): Promise<boolean> {
    const left = new Map(wanted.map((each) => [each.key, each]));
    if (left.size < 2) return false;
    let idlePages = 0;
    try {
      const isOptional = wanted.some(({ isScarce }) => isScarce);
      for await (const { items, more } of this.client.pages(path, this.apiVersion, { isOptional })) {
        const before = left.size;
        for (const item of items) {
          const key = textAt(item, "id")?.toLowerCase() ?? "";
          if (left.delete(key)) this.#found.set(key, documentOf(item));
        }
        if (before - left.size < 2) idlePages += 1;
        if (more && costOf([...left.values()]) <= Math.max(1, idlePages * IDLE_PAGE_COST)) return false;
      }
      return true;
    } catch (error) {
      // A role on the resources alone does not allow their list. Whatever else is wrong, their own reads will say.
      if (GraftError.is(error) && error.code === "Request") return false;
      throw error;
    }
  }
}
