import type { Contents } from "../estate/bodies.js";
import { isWithin, type Place } from "../estate/places.js";
import { differences, enforcedRoots, enforces, NO_PROGRAM, type Program } from "./program.js";

type Test = (program: Program) => boolean;

/** What one stack holds, worked out from its programs alone. A run that is cut short leaves that uncertain. */
export class Claims {
  /** That of its last complete run, then those of the runs that it has started since. */
  programs: Program[] = [NO_PROGRAM];
  /** The programs of the stacks from which it may have taken claims over. */
  inherited: Program[] = [];
  /** Where it may have lost its claims, to a take-over or with the resource. */
  doubted = new Set<Place>();
  /** Those of them that another stack may have taken over. */
  taken = new Set<Place>();
  /** For each program, the places where its `replace`, `upsert` or `absent` may be recorded as enforced. */
  readonly #enforced = new WeakMap<Program, Set<Place>>();

  get isSettled(): boolean {
    return this.programs.length === 1;
  }

  /** The programs of the runs that it has started since its last complete one. */
  get unfinished(): Program[] {
    return this.programs.slice(1);
  }

  may(test: Test): boolean {
    return this.programs.some(test) || this.inherited.some(test);
  }

  surely(place: Place, test: Test): boolean {
    return this.programs.every(test) && ![...this.doubted].some(({ key }) => isWithin(place.key, key));
  }

  /** Whether each `replace`, `upsert` and `absent` at or around the place is in all of its programs. */
  keepsPoliciesAround({ lineage }: Place): boolean {
    const policiesOf = (program: Program): string =>
      enforcedRoots(program)
        .filter((root) => lineage.includes(root))
        .map(({ key }) => `${key} ${program.get(key)?.rule}`)
        .join();
    return new Set(this.programs.map(policiesOf)).size === 1;
  }

  begin(program: Program): void {
    const earlier = this.programs.flatMap((each) => [...(this.#enforced.get(each) ?? [])]);
    this.#enforced.set(program, new Set(earlier.filter((place) => enforces(program, place))));
    this.programs.push(program);
  }

  /** A policy may be recorded as enforced only once live has been just as it says, all the way down. */
  noteLive(live: Contents): void {
    for (const program of this.unfinished) {
      for (const root of enforcedRoots(program)) {
        if (differences(program, root, live).length > 0) continue;
        for (const place of root.tree) if (enforces(program, place)) this.#enforced.get(program)?.add(place);
      }
    }
  }

  /** Whether a run other than that of `program` may have recorded the place as enforced. A run cannot widen its own authority. */
  mayEnforce(place: Place, program: Program): boolean {
    return this.programs.some((each) => each !== program && this.#enforced.get(each)?.has(place));
  }

  settle(program: Program): void {
    this.programs = [program];
    this.inherited = [];
    this.doubted = new Set();
    this.taken = new Set();
  }
}

/** The outermost lists, maps and settings of a program, which is as far as its take-over can reach. */
export function reachOf(program: Program): Place[] {
  return [...program.values()].map(({ place }) => place).filter(({ lineage }) => lineage.length === 2);
}
