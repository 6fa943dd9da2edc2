import { GraftError, type JsonObject, type Path } from "#core";
import type { ArmDocument } from "../arm/client.js";
import { withMember } from "../base/documents.js";
import type { Reader } from "../profiles/profile.js";
import type { Reading } from "../schema/live.js";
import { typeOf } from "../schema/resource-type.js";
import { partialListOf } from "./partial-lists.js";

/** Whether a plan can look at this type more cheaply than by its whole read. */
export function canGlanceAt(id: Reader["id"]): boolean {
  return partialListOf(id) !== undefined || typeOf(id).profile?.glance !== undefined;
}

/**
 * A glance at these places of a resource, from its item in a list if there is one. `undefined` where that would cost
 * no less than its whole read, or where a part of it is not found.
 */
export async function glanceAt(
  places: readonly Path[],
  item: ArmDocument | undefined,
  reader: Reader,
): Promise<Reading | undefined> {
  const { doubted = [] } = partialListOf(reader.id) ?? {};
  const without = (body: JsonObject, place: string): JsonObject =>
    withMember(body, place.split("."), undefined);
  const listed = item && { ...item, body: doubted.reduce(without, item.body) };
  const { glance } = typeOf(reader.id).profile ?? {};
  if (!glance) return listed && { ...listed, glance: { whole: [] } };
  // A list can still have what was deleted. Only the resource's own read can tell that it is gone.
  return glance(places, listed, reader).catch((error: unknown) => {
    if (GraftError.is(error) && error.details.status === 404) return undefined;
    throw error;
  });
}
