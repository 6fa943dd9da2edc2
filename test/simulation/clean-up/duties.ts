import { type Place, resourceOf } from "../estate/places.js";
import type { Change, ObservedRun, Violation } from "../histories/observed.js";
import { adopts, borrows, canOwn, creates, forbids, type Program, wants } from "../histories/program.js";
import type { Facts } from "../safety/facts.js";

/*
 * The clean-up oracle: what a stack brought goes once no stack declares it, and what `temporary` overwrote comes back.
 * A duty ends in the cases of "The withdrawal table" in docs/reference/rule-tables.md. It makes no allowance for a crash, a fault or a race.
 */

const isTag = ({ parent }: Place): boolean => parent?.name === "tags";
const entriesAround = ({ lineage }: Place): Place[] => lineage.filter(({ kind }) => kind === "entry");

/** A value over a default may count as found, and what an entry needs goes only with the entry. */
const isRemovable = (place: Place): boolean =>
  place.default === undefined && !place.required && !place.indispensable && place.parent?.kind !== "set";

/** Whether the program only reads the place, or writes it once. */
const isWrittenOnce = (program: Program, place: Place): boolean =>
  place.lineage.some(({ key }) => program.get(key)?.rule === "initial") ||
  (place.parent !== undefined && program.get(resourceOf(place).key)?.form === "onlyIfNotExists");

/** Whether one stack's programs make a `temporary` value the lasting one. */
function endsLoan(programs: readonly Program[], place: Place): boolean {
  const isBorrower = programs.some((program) => borrows(program, place));
  return programs.some(
    (program) =>
      (isBorrower && program.has(place.key) && !borrows(program, place)) ||
      isWrittenOnce(program, place) ||
      // A `replace` around the place asks for the default, which the `temporary` may have set already.
      (place.default !== undefined && forbids(program, place)),
  );
}

export class Duties {
  /** What has to go. */
  readonly #brought = new Set<Place>();
  /** Where an earlier value has to come back. */
  readonly #borrowed = new Set<Place>();
  readonly #deleted = new Set<Place>();

  constructor(private readonly facts: Facts) {}

  /** Takes in one write, before the facts do. */
  note(changes: readonly Change[], run: ObservedRun | undefined): void {
    for (const { place, before, after } of changes) {
      this.#borrowed.delete(place);
      if (after === undefined) this.#brought.delete(place);

      if (!run || run.undoes) this.#letGoAround(place, run);
      else if (before === undefined && wants(run.program, place)) this.#bring(place, run);
      // In an entry, the value may go with the entry. What a new resource cannot do without has no earlier value.
      const canGoBack =
        !entriesAround(place).length && (!place.indispensable || this.facts.live.has(resourceOf(place)));
      const isNew =
        !this.facts.loans.get(place)?.held.has(after) && after === run?.program.get(place.key)?.text;
      if (run && borrows(run.program, place) && canGoBack && isNew) this.#borrowed.add(place);
    }
    for (const { place } of changes.filter(({ place, after }) => place.kind === "resource" && !after)) {
      this.#deleted.add(place);
      for (const each of place.tree) this.#borrowed.delete(each);
    }
    if (run) this.#noteDisagreements(changes, run);
  }

  /** The runs are over, and the facts have yet to hear of it. */
  end(runs: readonly ObservedRun[], complete: readonly ObservedRun[]): void {
    for (const run of complete)
      for (const { place, form } of run.program.values()) {
        const isOwnable = place.kind === "resource" ? form === "new" : place.parent?.kind === "map";
        if (isOwnable && adopts(run.program, place) && this.facts.live.has(place)) this.#bring(place, run);
      }
    for (const { program, changes } of runs.flatMap(({ undoes }) => undoes ?? []))
      for (const place of this.#brought)
        if (adopts(program, place) || changes.some((each) => each.place === place))
          this.#brought.delete(place);
    for (const [stack, { programs }] of this.facts.stacks) {
      const all = [...programs, ...runs.filter((run) => run.stack === stack).map(({ source }) => source)];
      for (const place of this.#brought) if (this.#mayStay(place, all)) this.#brought.delete(place);
      for (const place of this.#borrowed) if (endsLoan(all, place)) this.#borrowed.delete(place);
    }
  }

  /** `stack forget`, before the facts hear of it. Only what another stack declares too is still owed. */
  forget(stack: string): void {
    const isSettled = this.facts.claimsOf(stack).unfinished.length === 0;
    const isShared = (place: Place): boolean =>
      this.facts.othersOf(stack).some(([, claims]) => claims.surely(place, (each) => canOwn(each, place)));
    for (const place of this.#brought) if (!isSettled || !isShared(place)) this.#brought.delete(place);
    this.#borrowed.clear();
  }

  /** What no stack declares any more, and is still as a stack wrote it. Each is told of once. */
  takeOrphans(): Violation[] {
    const owed = new Set([...this.#brought, ...this.#borrowed]);
    const orphans = [...owed].filter(({ key }) => !this.facts.anyMay((program) => program.has(key)));
    for (const place of orphans) for (const duties of [this.#brought, this.#borrowed]) duties.delete(place);
    return orphans.map(({ key }) => ({
      rule: "orphan",
      detail: `${key} is as a stack wrote it, and no stack declares it.`,
    }));
  }

  /** On a resource that was made again, tags carry no stamp, and an older claim on a secret has lost its digest. */
  #bring(place: Place, { stack, program }: ObservedRun): void {
    const resource = resourceOf(place);
    const isSharedSecret = (value: Place): boolean =>
      value.secret !== undefined &&
      this.facts.othersOf(stack).some(([, claims]) => claims.may((each) => wants(each, value)));
    const values = place.kind === "entry" ? place.children : [place];
    const isObscured = program.get(resource.key)?.form === "tags" || values.some(isSharedSecret);
    if (isRemovable(place) && !(this.#deleted.has(resource) && isObscured)) this.#brought.add(place);
  }

  /** What someone has changed stays, with the entry around it. So does a resource that has no creation stamp. */
  #letGoAround(place: Place, run: ObservedRun | undefined): void {
    const resource = resourceOf(place);
    const isDeclared = this.facts
      .othersOf(run?.stack)
      .some(([, claims]) => claims.may((each) => wants(each, place)));
    const looksRemade = resource.unstamped && isDeclared && !isTag(place);
    for (const outer of looksRemade ? [resource] : [place, ...entriesAround(place)])
      for (const each of outer.tree) this.#brought.delete(each);
  }

  /** To a stack that declares a value, another's write that leaves something else there is someone's change. */
  #noteDisagreements(changes: readonly Change[], run: ObservedRun): void {
    const textAt = (place: Place): string | undefined => changes.find((each) => each.place === place)?.after;
    for (const place of new Set(changes.flatMap((each) => each.place.tree))) {
      const wantsOther = (each: Program): boolean =>
        wants(each, place) && each.get(place.key)?.text !== textAt(place);
      if (place.kind !== "value" && !resourceOf(place).unstamped) continue;
      if (!this.facts.othersOf(run.stack).some(([, claims]) => claims.may(wantsOther))) continue;
      // A value that the run declares has met a conflict, and a take-over moves the claim with the duty.
      if (!wants(run.program, place) || resourceOf(place).unstamped) this.#letGoAround(place, run);
    }
  }

  /** `programs` are those that one stack may have deployed, oldest first. */
  #mayStay(place: Place, programs: readonly Program[]): boolean {
    const { facts } = this;
    const forms = programs.flatMap((program) => program.get(place.key)?.form ?? []);
    const stacksWith = (form: string): number =>
      [...facts.stacks.values()].filter((claims) => claims.may((each) => each.get(place.key)?.form === form))
        .length;
    const isShared =
      [...facts.stacks.values()].filter((claims) => claims.may((each) => each.has(place.key))).length > 1;
    const isKept = (program: Program): boolean | undefined =>
      program.get(resourceOf(place).key)?.retain ||
      (program.get(resourceOf(place).key)?.protect && isShared) ||
      program.get(place.key)?.mustExist ||
      borrows(program, place) ||
      isWrittenOnce(program, place);
    const isOthersEntry = (entry: Place): boolean =>
      entry.kind === "entry" &&
      facts.live.has(entry) &&
      (!facts.titleOf(entry).isBrought ||
        this.#mayStay(entry, programs) ||
        facts.anyMay((each) => wants(each, entry) && !creates(each.get(place.key))));
    return (
      programs.some(isKept) ||
      forms.some((form, at) => at > 0 && form !== "new" && form !== forms[at - 1]) ||
      // `onlyIfNotExists` never deletes what another stack created.
      stacksWith("onlyIfNotExists") > (stacksWith("new") > 0 ? 0 : 1) ||
      (place.settingsOnly === true && place.tree.some(isOthersEntry))
    );
  }
}
