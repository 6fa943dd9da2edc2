import { setImmediate } from "node:timers/promises";
import type { ArmClient, ArmDocument } from "../arm/client.js";
import { GROUP_TYPE, parseId, type ResourceId, topLevelOf } from "../base/ids.js";
import { affordable, type Found, groupBy, Listing, listableOf } from "./listings.js";
import { partialListOf } from "./partial-lists.js";

export const GROUP_API_VERSION = "2021-04-01";

type Reading = Promise<ArmDocument | undefined>;

/** A resource to read for a plan. */
export interface Wanted {
  readonly id: string;
  readonly apiVersion: string;
  /** Whether an item of the type's list is the whole resource. */
  readonly listed: boolean;
  /** Its single read, where that is not a plain GET of the id. */
  readonly read?: (() => Reading) | undefined;
  /** Settles to a way to glance at it, if a glance may do. That takes its item in a partial list, if it has one. */
  readonly glance?: Promise<((item: ArmDocument | undefined) => Reading) | undefined> | undefined;
}

interface Item {
  readonly wanted: Wanted;
  readonly id: ResourceId;
}

/** Once lists have missed this many resources of a group, one read of the group may well answer for them all. */
const MISSES_WORTH_A_PROBE = 3;

function groupOf({ subscriptionId, resourceGroup, type }: ResourceId): string | undefined {
  return subscriptionId && resourceGroup && type !== GROUP_TYPE
    ? `/subscriptions/${subscriptionId}/resourceGroups/${resourceGroup}`
    : undefined;
}

class Survey {
  readonly #listed: ReadonlyMap<Item, Promise<Found>>;
  /** The partial lists start only once it is known which resources a glance may do for. */
  readonly #partlyListed: Promise<ReadonlyMap<Item, Promise<Found>>>;
  readonly #readings = new Map<Item, Reading>();
  readonly #byId: ReadonlyMap<string, readonly Item[]>;
  readonly #probes = new Map<string, { misses: number; reading?: Reading }>();

  constructor(
    private readonly client: ArmClient,
    items: readonly Item[],
  ) {
    this.#byId = groupBy(items, ({ id }) => id.id);
    this.#listed = this.#list(items.filter(({ wanted }) => wanted.listed));
    this.#partlyListed = this.#listPartly(items.filter(({ wanted }) => wanted.glance));
  }

  #list(items: readonly Item[]): Map<Item, Promise<Found>> {
    const all = items.map((item) => ({ item, ...listableOf(item.id) }));
    const batches = groupBy(all, ({ item, wide }) => `${item.wanted.apiVersion} ${wide}`);
    const listed = new Map<Item, Promise<Found>>();
    for (const batch of affordable([...batches.values()].filter(({ length }) => length > 1))) {
      const found = new Listing(this.client, batch[0].item.wanted.apiVersion).find(batch);
      // Each read reports a failure for itself, once it gets that far.
      found.catch(() => undefined);
      for (const { item } of batch) listed.set(item, found);
    }
    return listed;
  }

  async #listPartly(items: readonly Item[]): Promise<Map<Item, Promise<Found>>> {
    const glances = await Promise.all(items.map(({ wanted }) => wanted.glance));
    return this.#list(items.filter(({ id }, index) => glances[index] && partialListOf(id)));
  }

  reading(item: Item): Reading {
    const reading = this.#readings.get(item) ?? this.#read(item);
    this.#readings.set(item, reading);
    // The caller may stop at the first failure, and never look at the others.
    reading.catch(() => undefined);
    return reading;
  }

  async #read(item: Item): Reading {
    const { id, apiVersion, read } = item.wanted;
    // A list can lag, and leaves out what the caller may not see. What it lacks is never taken to be absent.
    const found = (await this.#listed.get(item))?.get(id.toLowerCase());
    if (found) return found;
    const glance = await item.wanted.glance;
    const partial = glance && (await (await this.#partlyListed).get(item))?.get(id.toLowerCase());
    if (!partial && (await this.#isInsideAbsent(item).catch(() => false))) return undefined;
    const glanced = await glance?.(partial);
    if (glanced) return glanced;
    return read ? read() : this.client.read(id, apiVersion);
  }

  /** Whether its parent or its group is not found, by a read that is made anyway or is likely to pay. */
  async #isInsideAbsent(item: Item): Promise<boolean> {
    const group = groupOf(item.id);
    const [outer] = [item.id.parent && topLevelOf(item.id).id, group].flatMap(
      (id) => this.#byId.get(id?.toLowerCase() ?? "") ?? [],
    );
    if (outer) return (await this.reading(outer)) === undefined;
    if (!group || !this.#listed.has(item)) return false;
    const probe = this.#probes.get(group.toLowerCase()) ?? { misses: 0 };
    this.#probes.set(group.toLowerCase(), probe);
    probe.misses += 1;
    // Lets the other misses of the same list be counted.
    await setImmediate();
    if (probe.misses >= MISSES_WORTH_A_PROBE) probe.reading ??= this.client.read(group, GROUP_API_VERSION);
    return probe.reading !== undefined && (await probe.reading) === undefined;
  }
}

/** Reads resources for a plan in few requests: one promise each, in order. Never the base of a write. */
export function survey(client: ArmClient, wanted: readonly Wanted[]): Reading[] {
  const items = wanted.map((each) => ({ wanted: each, id: parseId(each.id) }));
  const reads = new Survey(client, items);
  return items.map((item) => reads.reading(item));
}
