import type { JsonObject } from "#core";

type Items = Promise<readonly JsonObject[]>;

/** The answers of the list calls that profiles have made, for other reads to share. */
export class SharedLists {
  /** By the collection's path in lower case, then by API version and query. */
  readonly #answers = new Map<string, Map<string, Items>>();

  /** The earlier answer to a request, or else that of `list`. A failure is not kept. */
  get(path: string, variant: string, list: () => Items): Items {
    const variants = this.#answers.get(path.toLowerCase()) ?? new Map<string, Items>();
    this.#answers.set(path.toLowerCase(), variants);
    const earlier = variants.get(variant);
    if (earlier) return earlier;
    const items = list();
    variants.set(variant, items);
    items.catch(() => variants.delete(variant));
    return items;
  }

  /** Forgets the collection that holds a resource, once there is a sign that it has changed. */
  forgetAround(id: string): void {
    this.#answers.delete(id.slice(0, id.lastIndexOf("/")).toLowerCase());
  }
}
