import { GraftError, type JsonObject } from "#core";
import type { ArmClient } from "../arm/client.js";
import type { ResourceId } from "../base/ids.js";
import { sameId, subscriptionScope } from "../base/ids.js";
import { roleAssignment } from "../profiles/role-assignments.js";
import { groupBy } from "./listings.js";
import type { SharedLists } from "./shared-lists.js";

/*
 * A role assignment is found in the list of its scope. The list of a group or a subscription also has the assignments
 * below it, so it can stand in for the lists of many scopes.
 */

const ASSIGNMENTS = `/providers/${roleAssignment.type}`;

/** A subscription may have thousands of other teams' assignments, so its list has to save this many others. */
const GROUPS_WORTH_A_SUBSCRIPTION = 4;

/** All assignments at, above and below a scope; `undefined` if the caller may not list there, or it takes too many pages. */
type Covering = Promise<readonly JsonObject[] | undefined>;

interface Grant {
  readonly id: ResourceId;
  readonly apiVersion: string;
}

async function listAround(client: ArmClient, scope: string, apiVersion: string, mostPages: number): Covering {
  const pages: (readonly JsonObject[])[] = [];
  try {
    for await (const { items, more } of client.pages(scope + ASSIGNMENTS, apiVersion)) {
      if (pages.push(items) >= mostPages && more) return undefined;
    }
    return pages.flat();
  } catch (error) {
    if (GraftError.is(error) && error.code === "Request") return undefined;
    throw error;
  }
}

const collectionOf = ({ id }: Grant): string => id.id.slice(0, id.id.lastIndexOf("/"));

function once(list: () => Covering): () => Covering {
  let answer: Covering | undefined;
  return () => (answer ??= list());
}

/** Gives each scope the list that covers it. All the grants are in one subscription. */
function cover(client: ArmClient, grants: readonly [Grant, ...Grant[]], lists: SharedLists): void {
  const [{ id, apiVersion }] = grants;
  const subscription = subscriptionScope(id.subscriptionId ?? "");
  const groups = groupBy(grants, (grant) => grant.id.resourceGroup ?? "");
  const ofSubscription = once(async () =>
    groups.size >= GROUPS_WORTH_A_SUBSCRIPTION
      ? listAround(client, subscription, apiVersion, groups.size / 2)
      : undefined,
  );
  for (const [group, inGroup] of groups) {
    const paths = [...groupBy(inGroup, collectionOf).keys()];
    const ofGroup = async (): Covering =>
      group && paths.length > 1
        ? listAround(
            client,
            `${subscription}/resourceGroups/${inGroup[0].id.resourceGroup}`,
            apiVersion,
            paths.length,
          )
        : undefined;
    const covering = once(async () => (await ofSubscription()) ?? ofGroup());
    for (const path of paths) lists.cover(path, apiVersion, covering);
  }
}

/** Lets the reads of the role assignments among a plan's resources share as few lists as will do. */
export function shareGrantLists(client: ArmClient, resources: readonly Grant[], lists: SharedLists): void {
  const grants = resources.filter(({ id }) => id.subscriptionId && sameId(id.type, roleAssignment.type));
  for (const batch of groupBy(
    grants,
    ({ id, apiVersion }) => `${id.subscriptionId} ${apiVersion}`,
  ).values()) {
    cover(client, batch, lists);
  }
}
