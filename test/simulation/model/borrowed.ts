import type { Place } from "../estate/places.js";
import type { Program } from "./program.js";

export const borrows = (program: Program, { key }: Place): boolean => program.get(key)?.temporary === true;

/** What the model knows of the places that some stack declares with `temporary`. */
export class Borrowed {
  /** The values that a place has had since a stack began to borrow it. Only one of these may be put back. */
  readonly #values = new Map<Place, Set<string | undefined>>();
  /** The places where a `temporary` has overwritten a value, which must be back once no stack declares them. */
  readonly due = new Set<Place>();
  /**
   * The places where an earlier value may be waiting to go back, though the model does not demand it. For example, a
   * person wrote the very `temporary` value that an unfinished run meant to, which may count as that run's write.
   */
  readonly mayBeDue = new Set<Place>();

  begin(program: Program, live: ReadonlyMap<Place, string>): void {
    for (const { place, temporary } of program.values())
      if (temporary) this.#values.set(place, (this.#values.get(place) ?? new Set()).add(live.get(place)));
  }

  noteChange(place: Place, after: string | undefined, program: Program | undefined): void {
    const isTemporary =
      program !== undefined && borrows(program, place) && after === program.get(place.key)?.text;
    // A later `temporary` write may happen to bring the earlier value back.
    const mayBeBack = this.due.has(place) || this.mayBeDue.has(place) || this.mayPutBack(place, after);
    this.#values.get(place)?.add(after);
    this.due.delete(place);
    this.mayBeDue.delete(place);
    if (isTemporary) (mayBeBack ? this.mayBeDue : this.due).add(place);
  }

  mayPutBack(place: Place, text: string | undefined): boolean {
    return this.#values.get(place)?.has(text) === true;
  }
}
