import type { PlacesIn } from "#core";
import { GraftError, isObject, type JsonObject, memberOf, type ReadOptions, type Target } from "#core";
import type { ArmClient } from "../arm/client.js";
import { documentOf } from "../arm/read.js";
import { textAt } from "../base/documents.js";
import { parseId, sameId } from "../base/ids.js";
import type { Found, Reader } from "../profiles/profile.js";
import { TAGS_VERSION, tagsPath } from "../routes/tags.js";
import { type ArmLive, liveOf, type Reading, tagsOf } from "../schema/live.js";
import { hasGet, typeOf } from "../schema/resource-type.js";
import { childrenInBody, revealByRules } from "./by-rules.js";
import { canGlanceAt, glanceAt } from "./glances.js";
import { shareGrantLists } from "./grant-lists.js";
import { SharedLists } from "./shared-lists.js";
import type { Wanted } from "./survey.js";
import { survey } from "./survey.js";

function readerFor(
  client: ArmClient,
  target: Target,
  options: ReadOptions,
  lists = new SharedLists(client),
  planLists = lists,
): Reader {
  const apiVersion = target.version ?? TAGS_VERSION;
  const listIn =
    (shared: SharedLists): Reader["list"] =>
    (path, query) =>
      shared.get(path, apiVersion, { query, priority: options.priority });
  return {
    client,
    id: parseId(target.id),
    apiVersion,
    options,
    list: listIn(lists),
    earlierList: planLists === lists ? undefined : listIn(planLists),
  };
}

/** Reads a child that has no GET, such as a site's settings. It is there as soon as its parent is. */
async function readByAction({ client, id, apiVersion, options }: Reader): Promise<Reading | undefined> {
  if (id.parent && !(await client.read(id.parent.id, apiVersion, options))) return undefined;
  const body = await client.action(`${id.id}/list`, apiVersion, options);
  // The Reader role lacks the action, and a ReadOnly lock bars it. A plan then compares nothing, and `up` writes nothing.
  return isObject(body)
    ? { body, etag: undefined }
    : { body: { id: id.id }, etag: undefined, isUnread: true };
}

/** Finds a resource that has no GET in the list of its kind, as API Management's links between things must be found. */
async function readFromList({ id, list }: Reader): Promise<Found | undefined> {
  const items = await list(id.id.slice(0, id.id.lastIndexOf("/")));
  // The item of a link may have the id of what it links to, so only the names are compared.
  const nameOf = (item: JsonObject): string =>
    (textAt(item, "name") ?? textAt(item, "id") ?? "").replace(/.*\//, "");
  const item = items.find((each) => sameId(nameOf(each), id.name));
  return item && documentOf(item);
}

async function readByGet(reader: Reader): Promise<Found | undefined> {
  const { client, id, apiVersion, options } = reader;
  try {
    return await client.read(id.id, apiVersion, options);
  } catch (error) {
    if (GraftError.is(error) && error.details.status === 405) return readFromList(reader);
    throw error;
  }
}

/** One resource by itself. For a target with no version, its tags, where a whole resource has them. */
async function find(target: Target, reader: Reader): Promise<Found | undefined> {
  const { client, id, apiVersion, options } = reader;
  if (target.version !== undefined) {
    const { entry, profile } = typeOf(id);
    if (profile?.read) return profile.read(reader);
    if (hasGet(entry)) return readByGet(reader);
    return entry?.actions.has("list") ? readByAction(reader) : readFromList(reader);
  }
  const found = await client.read(tagsPath(id.id), apiVersion, options);
  return found && { body: { tags: memberOf(found.body, "properties", "tags") ?? {} }, etag: undefined };
}

function toLive(client: ArmClient, { id, version }: Target, found: Found | undefined): ArmLive | undefined {
  if (!found) return undefined;
  if (version === undefined) return tagsOf(memberOf(found.body, "tags"));
  const inUse = client.versionInUse(id, version);
  return { ...liveOf(found, typeOf(parseId(id))), ...(inUse < version && { fallbackVersion: inUse }) };
}

export async function readOne(
  client: ArmClient,
  target: Target,
  options: ReadOptions,
  planLists: SharedLists,
): Promise<ArmLive | undefined> {
  const reader = readerFor(client, target, options, new SharedLists(client), planLists);
  return toLive(client, target, await find(target, reader));
}

export function readMany(
  client: ArmClient,
  targets: readonly Target[],
  lists: SharedLists,
  placesIn?: PlacesIn,
): Promise<ArmLive | undefined>[] {
  const readers = targets.map((target) => readerFor(client, target, {}, lists));
  shareGrantLists(client, readers, lists);
  const wanted = targets.map((target, index): Wanted => {
    const reader = readers[index] as Reader;
    const { entry, profile } = typeOf(reader.id);
    const apiVersion = target.version ?? entry?.version;
    const places = target.version !== undefined && canGlanceAt(reader.id) ? placesIn?.(target) : undefined;
    return {
      id: target.id,
      apiVersion: apiVersion ?? TAGS_VERSION,
      listed: apiVersion !== undefined && profile?.listed === true,
      read: () => find(target, reader),
      glance: places?.then((at) => at && ((item) => glanceAt(at, item, reader))),
    };
  });
  const answers = survey(client, wanted);
  return targets.map(async (target, index) => toLive(client, target, await answers[index]));
}

export async function reveal(client: ArmClient, target: Target, live: ArmLive): Promise<ArmLive> {
  if (live.revealed) return live;
  const reader = readerFor(client, target, {});
  const value = await (typeOf(reader.id).profile?.reveal ?? revealByRules)(live.value, reader);
  return value ? { ...live, value, revealed: true } : live;
}

/** The resources elsewhere that Azure deletes with this one. Only a type that has any costs a request. */
export async function takenAlong(client: ArmClient, target: Target): Promise<readonly string[]> {
  const reader = readerFor(client, target, {});
  const { profile } = typeOf(reader.id);
  const found = profile?.takesAlong && (await find(target, reader));
  return (found && (await profile.takesAlong?.(found.body, reader))) ?? [];
}

/** The children that no list call shows, since they come in their parent's body. */
export function listedChildren(client: ArmClient, target: Target): Promise<string[]> {
  return childrenInBody(readerFor(client, target, {}));
}
