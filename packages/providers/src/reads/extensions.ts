import { type Contents, GraftError, sharedRead } from "#core";
import type { ArmClient } from "../arm/client.js";
import { groupId, parseId, sameId } from "../base/ids.js";
import { type ChildList, listAll } from "./contents.js";

type Listed = Pick<Contents, "ids" | "unlisted">;

const kind = (type: string, apiVersion: string): ChildList => ({
  segment: `providers/${type}`,
  apiVersion,
  refusal: "meansNone",
});

/** A group's list of these also has those on its resources. */
const LISTED_FROM_ABOVE = [
  kind("Microsoft.Authorization/roleAssignments", "2022-04-01"),
  kind("Microsoft.Authorization/locks", "2020-05-01"),
  kind("Microsoft.Authorization/policyAssignments", "2023-04-01"),
];
const DIAGNOSTICS = kind("Microsoft.Insights/diagnosticSettings", "2021-05-01-preview");
const KINDS = [...LISTED_FROM_ABOVE, DIAGNOSTICS];

/** Finds the role assignments, locks, policy assignments and diagnostic settings on resources. */
export class Extensions {
  /** By group and kind. Deletions in one group that come together share a list, which starts after each has asked. */
  readonly #ofGroups = new Map<string, () => Promise<Listed | undefined>>();

  constructor(private readonly client: ArmClient) {}

  /** Those whose scope is exactly this resource. */
  async on(id: string): Promise<Listed> {
    const { type } = parseId(id);
    // Nothing is attached to an extension itself.
    if (KINDS.some(({ segment }) => sameId(segment, `providers/${type}`))) return { ids: [], unlisted: [] };
    const lists = await Promise.all([
      ...LISTED_FROM_ABOVE.map((each) => this.#fromAbove(id, each)),
      listAll(this.client, id, [DIAGNOSTICS]),
    ]);
    // The lists also hold what the resource inherits, and what is on the others in its group.
    const prefixes = KINDS.map(({ segment }) => `${id}/${segment}/`.toLowerCase());
    const isHere = (each: string): boolean =>
      prefixes.some((prefix) => each.toLowerCase().startsWith(prefix));
    return {
      ids: lists.flatMap(({ ids }) => ids.filter(isHere)),
      unlisted: lists.flatMap(({ unlisted }) => unlisted).sort((a, b) => (a.list < b.list ? -1 : 1)),
    };
  }

  async #fromAbove(id: string, list: ChildList): Promise<Listed> {
    const { subscriptionId, resourceGroup } = parseId(id);
    const group = subscriptionId && resourceGroup && groupId(subscriptionId, resourceGroup);
    const ofGroup = group ? await this.#ofGroup(group, list) : undefined;
    return ofGroup ?? listAll(this.client, id, [{ ...list, query: { $filter: "atScope()" } }]);
  }

  /** `undefined` where Azure refuses it, as it does to a caller whose role is on the resource alone. */
  #ofGroup(group: string, list: ChildList): Promise<Listed | undefined> {
    const key = `${group}/${list.segment}`.toLowerCase();
    const read = (): Promise<Listed | undefined> =>
      listAll(this.client, group, [{ ...list, refusal: undefined }]).catch((error: unknown) => {
        if (GraftError.is(error) && Number(error.details.status) < 500) return undefined;
        throw error;
      });
    const shared = this.#ofGroups.get(key) ?? sharedRead(read);
    this.#ofGroups.set(key, shared);
    return shared();
  }
}
