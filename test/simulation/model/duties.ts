import { type Place, resourceOf } from "../estate/places.js";
import { borrows } from "./borrowed.js";
import { forbids, type Program } from "./program.js";

/* When the docs let a stack leave behind what it wrote. `programs` are those that it may have deployed, oldest first. */

const isRetained = (program: Program, place: Place): boolean =>
  program.get(resourceOf(place).key)?.retain === true;

/** A value over a default may count as found, and what an entry needs goes only with the entry. */
export function isRemovable(place: Place): boolean {
  return (
    place.default === undefined && !place.required && !place.indispensable && place.parent?.kind !== "set"
  );
}

/** Whether a brought place is retained, or became `initial`, `temporary`, `existing` or `onlyIfNotExists`. */
export function isLetGo(programs: readonly Program[], place: Place): boolean {
  const forms = programs.flatMap((program) => program.get(place.key)?.form ?? []);
  if (forms.some((form, at) => at > 0 && form !== "new" && form !== forms[at - 1])) return true;
  return programs.some(
    (program) =>
      isRetained(program, place) ||
      borrows(program, place) ||
      program.get(place.key)?.mustExist ||
      place.lineage.some(({ key }) => program.get(key)?.rule === "initial") ||
      (place.parent && program.get(resourceOf(place).key)?.form === "onlyIfNotExists"),
  );
}

/** Whether the value that a `temporary` overwrote need not come back. */
export function isBorrowedForGood(programs: readonly Program[], place: Place): boolean {
  // In an entry, the value may go with the entry, or be let go with it.
  if (place.lineage.some(({ kind }) => kind === "entry")) return true;
  return programs.some(
    (program) =>
      isRetained(program, place) ||
      program.get(resourceOf(place).key)?.form === "onlyIfNotExists" ||
      (program.has(place.key) && !borrows(program, place)) ||
      place.lineage.some(({ key }) => program.get(key)?.rule === "initial") ||
      // A `replace` around the place asks for the default, which the `temporary` may have set already.
      ((place.indispensable || (place.default !== undefined && !place.required)) && forbids(program, place)),
  );
}
