import { GraftError, type JsonObject } from "#core";
import { textAt } from "../arm/answer.js";
import type { ArmClient } from "../arm/client.js";
import { groupId, isAtOrIn, sameId } from "../base/ids.js";
import { type Finding, orFine, quoted } from "./finding.js";
import type { Need } from "./needs.js";

const LOCKS = "/providers/Microsoft.Authorization/locks";
const LOCKS_VERSION = "2020-05-01";

/** A subscription's list has every lock in it. A caller who may read only some groups gets theirs. */
async function locksIn(
  client: ArmClient,
  subscriptionId: string,
  needs: readonly Need[],
): Promise<JsonObject[]> {
  try {
    return await client.list(`/subscriptions/${subscriptionId}${LOCKS}`, LOCKS_VERSION);
  } catch (error) {
    const groups = new Set(
      needs.flatMap(
        (need) => (need.subscriptionId === subscriptionId && need.id.resourceGroup?.toLowerCase()) || [],
      ),
    );
    if (!GraftError.is(error) || error.details.status !== 403 || groups.size === 0) throw error;
    const lists = [...groups].map((name) =>
      client.list(groupId(subscriptionId, name) + LOCKS, LOCKS_VERSION),
    );
    return (await Promise.all(lists)).flat();
  }
}

/** With no program, `needs` is `undefined`, and every lock is reported. */
function findingOf(id: string, lock: JsonObject, needs: readonly Need[] | undefined): Finding[] {
  // A lock that the program declares is meant to be there.
  if (needs?.some((need) => need.writes && sameId(need.id.id, id))) return [];
  const scope = id.slice(0, id.toLowerCase().lastIndexOf(LOCKS.toLowerCase()));
  const written = needs?.filter(({ writes }) => writes).map((need) => need.id.id);
  const isAbove = written?.some((each) => isAtOrIn(each, scope)) ?? false;
  // A lock inside a resource stops that resource's deletion too.
  if (written && !isAbove && !written.some((each) => isAtOrIn(scope, each))) return [];
  const level = textAt(lock, "properties", "level");
  const stopsWrites = level === "ReadOnly" && (isAbove || !written);
  const effect = stopsWrites ? "every change there, and the reading of keys and secrets" : "deletions there";
  return [
    {
      check: "locks",
      status: stopsWrites && written ? "problem" : "warning",
      message: `The ${level} lock "${textAt(lock, "name")}" on ${scope} blocks ${effect}.`,
      fix: `Ask whoever set it. To remove it, run: az lock delete --ids ${quoted(id)}`,
    },
  ];
}

/** The management locks that are in the way of what is declared. */
export async function lockFindings(
  client: ArmClient,
  subscriptions: readonly string[],
  needs: readonly Need[] | undefined,
): Promise<Finding[]> {
  const locks = (await Promise.all(subscriptions.map((each) => locksIn(client, each, needs ?? [])))).flat();
  const byId = new Map(locks.map((lock) => [textAt(lock, "id") ?? "", lock]));
  const findings = [...byId].flatMap(([id, lock]) => findingOf(id, lock, needs));
  return orFine("locks", findings, "No management lock is in the way.");
}
