import type { JsonObject } from "#core";
import type { ArmClient } from "../arm/client.js";

type Items = readonly JsonObject[];
type ListOptions = Parameters<ArmClient["list"]>[2];

interface Collection {
  /** By API version and query. */
  readonly answers: Map<string, Promise<Items>>;
  /** By API version: a wider list that has all of this one, unless it comes to nothing. */
  readonly coverings: Map<string, () => Promise<Items | undefined>>;
}

/** The answers of the list calls that profiles have made, for other reads to share. */
export class SharedLists {
  /** By the collection's path in lower case. */
  readonly #collections = new Map<string, Collection>();

  constructor(private readonly client: ArmClient) {}

  /** The earlier answer to a request, or else a new one. It may have more than was asked for. A failure is not kept. */
  get(path: string, apiVersion: string, options: ListOptions): Promise<Items> {
    const { answers, coverings } = this.#collectionAt(path);
    const variant = JSON.stringify([apiVersion, options?.query]);
    const list = async (): Promise<Items> =>
      (await coverings.get(apiVersion)?.()) ?? this.client.list(path, apiVersion, options);
    const items = answers.get(variant) ?? list();
    answers.set(variant, items);
    items.catch(() => answers.delete(variant));
    return items;
  }

  /** Lets a wider list answer for a collection. */
  cover(path: string, apiVersion: string, wider: () => Promise<Items | undefined>): void {
    this.#collectionAt(path).coverings.set(apiVersion, wider);
  }

  /** Forgets the collection that holds a resource, once there is a sign that it has changed. */
  forgetAround(id: string): void {
    this.#collections.delete(id.slice(0, id.lastIndexOf("/")).toLowerCase());
  }

  #collectionAt(path: string): Collection {
    const collection = this.#collections.get(path.toLowerCase()) ?? {
      answers: new Map(),
      coverings: new Map(),
    };
    this.#collections.set(path.toLowerCase(), collection);
    return collection;
  }
}
