import { ancestorsOf, idKey } from "../base/ids.js";
import type { Holding } from "../claims/record.js";
import { inOrder, type Waits } from "./cycles.js";

/** A document that a stack takes something out of, or deletes. */
export interface Removal extends Pick<Holding, "uses" | "dependsOn"> {
  readonly id: string;
  /** The ids that it holds in Azure, whoever put them there. In a circle they give way to what the ledger says. */
  readonly refersTo: readonly string[];
}

/** For each removal, in order, those that must end before it: what lies inside it, holds its id or waited for it. */
export function removalOrder<T extends Removal>(removals: readonly T[]): Map<T, T[]> {
  const byKey = new Map(removals.map((removal) => [idKey(removal.id), removal]));
  const waits: Waits<T> = new Map(removals.map((removal) => [removal, new Map()]));
  for (const removal of removals) {
    const later = [removal.refersTo, removal.dependsOn ?? [], removal.uses ?? [], ancestorsOf(removal.id)];
    for (const [weight, ids] of later.entries()) {
      for (const id of ids) {
        const other = byKey.get(idKey(id));
        if (other && other !== removal) waits.get(other)?.set(removal, weight);
      }
    }
  }
  return new Map(inOrder(waits).map((removal) => [removal, [...(waits.get(removal)?.keys() ?? [])]]));
}
