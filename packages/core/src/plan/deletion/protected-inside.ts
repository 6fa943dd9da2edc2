import { ancestorsOf, idKey } from "../../base/ids.js";
import { holdingOf } from "../../claims/record.js";
import { anyClaim } from "../../tree/claim.js";
import type { Session } from "../session/session.js";

/**
 * Of the stack's documents that a run does not plan, those that were deployed with `protect` and lie in something that
 * it deletes. For example, they are outside `only`, or a later run put them in a group whose creation is undone.
 */
export async function protectedInside(
  { book, stack }: Session,
  unplanned: readonly string[],
  deleted: readonly string[],
): Promise<string[]> {
  const outer = new Set(deleted.map(idKey));
  if (outer.size === 0) return [];
  const inside = unplanned.filter((id) => ancestorsOf(id).some((key) => outer.has(key)));
  const records = await Promise.all(inside.map((id) => book.record(id)));
  return records
    .filter(({ value }) => anyClaim(holdingOf(value, stack)?.claims, ({ protect }) => protect === true))
    .map(({ value }) => value.id);
}
