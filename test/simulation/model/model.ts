import type { Plan } from "graft-iac";
import type { Contents } from "../estate/bodies.js";
import { isCollection, type Place, resourceOf } from "../estate/places.js";
import type { Run } from "../histories/history.js";
import { Borrowed, borrows } from "./borrowed.js";
import { Claims, reachOf } from "./claims.js";
import type { Approval } from "./consent.js";
import { isBorrowedForGood, isLetGo, isRemovable } from "./duties.js";
import { adopts, creates, type Program, wants } from "./program.js";

/** A run, as the model knows it. */
export interface Author extends Run {
  /** What it is to make true. It is empty for `destroy`. */
  readonly program: Program;
  /** The program that it was started with. */
  readonly source: Program;
  /** The plan that it showed at its prompt. */
  plan?: Plan;
  approval?: Approval;
}

export interface Change {
  readonly place: Place;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export const PERSON = "a person";

/** The true state of the estate, and who made it so. It never looks into the ledger. */
export class Model {
  readonly live: Contents = new Map();
  /** Who last wrote each place. A value that a person has set back to what a stack wrote is that stack's: no read can tell. */
  readonly writers = new Map<Place, string>();
  /** The values that a stack wrote and has no claim on, because they are `initial` or it has let go of them. */
  readonly left = new Set<Place>();
  /** What a stack may take to be brought: only that may be removed. */
  readonly brought = new Set<Place>();
  /** What was brought for certain, with no reason since to keep it: it must go once no stack declares it. */
  readonly owed = new Set<Place>();
  readonly borrowed = new Borrowed();
  readonly stacks = new Map<string, Claims>();
  /** Who has changed each resource since the current runs began. */
  readonly touched = new Map<Place, Set<string>>();
  hasLostLedger = false;
  /** Whether, when the current runs began, some resource referred to another by a value that no stack has to remove. */
  hadForeignReference = false;
  /** The keys of the resources that another referred to when the current runs began. */
  wereReferredTo: readonly string[] = [];
  /** What a stack last wrote at each place, whatever people have done there since. */
  readonly #written = new Map<Place, { stack: string; text: string | undefined }>();
  /** The last `initial` value that a stack wrote at each place, whatever anybody has done there since. */
  readonly #initials = new Map<Place, { stack: string; text: string | undefined }>();
  /** The resources whose creator has had no complete run since. */
  readonly #unconfirmed = new Map<Place, Author>();
  /** The resources that have been deleted, so that a ledger may hold an old creation stamp. */
  readonly #deleted = new Set<Place>();
  /** For the program of an unfinished run, the empty places that a person has filled since it began. */
  readonly #filledByHand = new WeakMap<Program, Set<Place>>();
  /** The doubts that the current runs have raised. They outlast the end of those runs. */
  #doubts: { place: Place; except?: string }[] = [];

  claimsOf(stack: string): Claims {
    const claims = this.stacks.get(stack) ?? new Claims();
    this.stacks.set(stack, claims);
    return claims;
  }

  othersOf(stack: string | undefined): [string, Claims][] {
    return [...this.stacks].filter(([name]) => name !== stack);
  }

  anyMay(test: (program: Program) => boolean): boolean {
    return [...this.stacks.values()].some((claims) => claims.may(test));
  }

  mayBeBrought(place: Place): boolean {
    return this.brought.has(place) || this.anyMay((program) => adopts(program, place));
  }

  /** Whether live is the `initial` value that the stack wrote and has kept in its program, whoever has put it back since. */
  holdsInitialOf(stack: string, place: Place): boolean {
    const written = this.#initials.get(place);
    const isKept = this.claimsOf(stack).may((program) => program.get(place.key)?.rule === "initial");
    return written?.stack === stack && written.text === this.live.get(place) && isKept;
  }

  /** `stack forget`: what the stack brought passes to the stacks that declare it too, and else counts as found. */
  forget(stack: string): void {
    const wasSettled = this.claimsOf(stack).isSettled;
    this.stacks.delete(stack);
    this.borrowed.due.clear();
    for (const [place, writer] of this.writers)
      if (writer === stack) this.writers.set(place, `${stack}, since forgotten,`);
    for (const writes of [this.#written, this.#initials])
      for (const [place, written] of writes) if (written.stack === stack) writes.delete(place);
    this.#dropUnclaimed();
    const isShared = (place: Place): boolean =>
      [...this.stacks.values()].some((claims) => claims.surely(place, (each) => mayHold(each, place)));
    for (const place of this.owed) if (!wasSettled || !isShared(place)) this.owed.delete(place);
  }

  loseLedger(): void {
    for (const stack of [...this.stacks.keys()]) this.forget(stack);
    this.hasLostLedger = true;
  }

  begin(authors: readonly Author[]): void {
    this.touched.clear();
    this.hadForeignReference = [...this.live.keys()].some((place) => place.refersTo && !this.owed.has(place));
    this.wereReferredTo = [...this.live.keys()].flatMap(({ refersTo }) => refersTo ?? []);
    this.#doubts = [];
    for (const { stack, program } of authors) this.claimsOf(stack).begin(program);
    for (const { stack, source } of authors) {
      const programs = [...this.claimsOf(stack).programs, source];
      for (const [place, writer] of this.writers)
        if (writer === stack && isLetGo(programs, place)) this.left.add(place);
    }
    for (const { program } of authors) this.borrowed.begin(program, this.live);
    for (const claims of this.stacks.values()) claims.noteLive(this.live);
    for (const { stack, program } of authors.filter(({ takeOver }) => takeOver)) {
      const theirs = this.othersOf(stack).flatMap(([, { programs, inherited }]) => [
        ...programs,
        ...inherited,
      ]);
      const claims = this.claimsOf(stack);
      claims.inherited = [...new Set([...claims.inherited, ...theirs])];
      for (const place of reachOf(program)) {
        this.#doubt(place, stack);
        for (const [, loser] of this.othersOf(stack)) loser.taken.add(place);
      }
    }
  }

  /** `idle` are the runs that stopped before they had written anything, to Azure or to the ledger. */
  end(authors: readonly Author[], complete: readonly Author[], idle: readonly Author[]): void {
    for (const { stack, program } of idle.filter((author) => authors.includes(author))) {
      const { programs } = this.claimsOf(stack);
      programs.splice(programs.lastIndexOf(program), 1);
    }
    for (const place of this.live.keys()) if (this.mayBeBrought(place)) this.brought.add(place);
    for (const author of complete) this.#adopt(author);
    for (const { programs } of this.stacks.values()) this.#release(programs);
    for (const { stack, source } of authors) this.#release([...this.claimsOf(stack).programs, source]);
    for (const { stack, program } of complete) this.claimsOf(stack).settle(program);
    for (const [resource, creator] of this.#unconfirmed)
      if (complete.some(({ stack }) => stack === creator.stack)) this.#unconfirmed.delete(resource);
    for (const { place, except } of this.#doubts.splice(0)) this.#doubt(place, except);
    this.#dropUnclaimed();
  }

  changesTo(resource: Place, contents: Contents): Change[] {
    return resource.tree
      .filter((place) => this.live.get(place) !== contents.get(place))
      .map((place) => ({ place, before: this.live.get(place), after: contents.get(place) }));
  }

  /** Takes in what a run, or with no `author` a person, has done. */
  apply(changes: readonly Change[], author: Author | undefined): void {
    const writer = author?.stack ?? PERSON;
    for (const change of changes) {
      const { place, before, after } = change;
      const resource = resourceOf(place);
      this.touched.set(resource, (this.touched.get(resource) ?? new Set()).add(writer));
      this.#noteWriter(change, author);
      if (after === undefined) this.live.delete(place);
      else this.live.set(place, after);
      if (after === undefined) this.owed.delete(place);
      if (after === undefined && place === resource) this.#noteDeletion(resource);
      // What a new resource cannot do without has no earlier value to go back to.
      const mayGoBack = this.live.has(resource) && !(place.indispensable && changes[0]?.place === resource);
      this.borrowed.noteChange(place, after, mayGoBack ? author?.program : undefined);
      this.#noteChangeToUnconfirmed(place, writer);
      this.#noteChangeToUnstamped(place, writer);
      if (!author) this.#noteHandEdit(change);
      else if (before === undefined && wants(author.program, place)) {
        this.brought.add(place);
        // A declared default is written with its resource or entry, though the model sees no value there.
        for (const each of place.tree)
          if (each.default !== undefined && wants(author.program, each)) this.brought.add(each);
        if (place === resource) this.#unconfirmed.set(resource, author);
        if (isRemovable(place) && !this.#mayCountAsFound(place, author)) this.owed.add(place);
      }
    }
    for (const { place, before } of changes) {
      if (before === undefined && this.#deleted.has(place)) this.#noteMadeAgain(place, writer);
      const isNewEntry = before === undefined && place.kind === "entry";
      for (const each of isNewEntry ? place.tree : [])
        if (each.default !== undefined && this.#written.has(each) && !this.live.has(each))
          this.#noteChangeWithoutConflict(each, writer);
      if (author?.program.get(place.key)?.rule === "initial") this.#noteChangeWithoutConflict(place, writer);
    }
    if (changes.length > 0) for (const claims of this.stacks.values()) claims.noteLive(this.live);
  }

  #noteWriter({ place, after }: Change, author: Author | undefined): void {
    if (author) {
      this.#written.set(place, { stack: author.stack, text: after });
      if (author.program.get(place.key)?.rule === "initial") {
        this.left.add(place);
        this.#initials.set(place, { stack: author.stack, text: after });
      } else this.left.delete(place);
    }
    const written = author || place.kind !== "resource" ? this.#written.get(place) : undefined;
    this.writers.set(place, written && written.text === after ? written.stack : PERSON);
  }

  /** Nothing is brought that no stack claims. */
  #dropUnclaimed(): void {
    for (const place of this.brought)
      if (!this.anyMay((each) => mayHold(each, place))) this.brought.delete(place);
  }

  /** What a complete run adopts must go later, as if the run had created it. */
  #adopt(author: Author): void {
    const { stack, program } = author;
    for (const { place, form } of program.values()) {
      const isQuiet = [...(this.touched.get(resourceOf(place)) ?? [])].every((who) => who === stack);
      const isOwnable = place.kind === "resource" ? form === "new" : place.parent?.kind === "map";
      const isAdopted = isQuiet && isOwnable && adopts(program, place) && this.live.has(place);
      if (isAdopted && !this.#mayCountAsFound(place, author)) this.owed.add(place);
    }
  }

  /**
   * On a resource that was made again, tags carry no stamp, and an older claim on a secret has lost its digest.
   * The entry whose value that secret is stays with it. A run that is cut short may never learn that it wrote to a
   * resource which a person had just made again.
   */
  #mayCountAsFound(place: Place, { stack, program, troubles = [] }: Author): boolean {
    const resource = resourceOf(place);
    if (!this.#deleted.has(resource)) return false;
    const isJustMadeAgain =
      this.writers.get(resource) === PERSON && this.#doubts.some((doubt) => doubt.place === resource);
    if (isJustMadeAgain && troubles.some((trouble) => !("edits" in trouble))) return true;
    const isSharedSecret = (value: Place): boolean =>
      program.get(value.key)?.text?.includes("hush-") === true &&
      this.othersOf(stack).some(([, claims]) => claims.may((each) => wants(each, value)));
    const values = place.kind === "entry" ? place.children : [place];
    return program.get(resource.key)?.form === "tags" || values.some(isSharedSecret);
  }

  /**
   * A run that was cut short may not have recorded its creation. If someone then changes a value that it declared, the
   * next run cannot tell the resource from another's, so it need not remove it.
   */
  #noteChangeToUnconfirmed(place: Place, writer: string): void {
    const resource = resourceOf(place);
    const creator = this.#unconfirmed.get(resource);
    if (place === resource || !creator || creator.stack === writer) return;
    const isInAbsent = place.lineage.some(({ key }) => creator.program.get(key)?.rule === "absent");
    if (!creator.program.has(place.key) && !isInAbsent) return;
    for (const each of resource.tree) {
      this.owed.delete(each);
      this.borrowed.due.delete(each);
    }
  }

  /** With no creation stamp, a resource whose declared value someone has changed looks like theirs, and is let go. */
  #noteChangeToUnstamped(place: Place, writer: string): void {
    const resource = resourceOf(place);
    if (!resource.unstamped || place === resource || place.parent?.name === "tags") return;
    const isDeclared = this.othersOf(writer).some(([, claims]) => claims.may((each) => wants(each, place)));
    if (isDeclared) for (const each of resource.tree) this.owed.delete(each);
  }

  /** To a stack that declared a value in the old resource, a new one that lacks the value has been changed there. */
  #noteMadeAgain(resource: Place, writer: string): void {
    for (const place of resource.tree)
      if (!isCollection(place) && !this.live.has(place)) this.#noteChangeToUnstamped(place, writer);
  }

  /**
   * An `initial` value meets no conflict, nor does a value that is left out of an entry that is made again. To a stack
   * that declares another value there, someone has changed the entry.
   */
  #noteChangeWithoutConflict(place: Place, writer: string): void {
    const wantsOther = (program: Program): boolean =>
      wants(program, place) && program.get(place.key)?.text !== this.live.get(place);
    if (!this.othersOf(writer).some(([, claims]) => claims.may(wantsOther))) return;
    for (const entry of place.lineage.filter(({ kind }) => kind === "entry"))
      for (const each of entry.tree) this.owed.delete(each);
  }

  #noteHandEdit(change: Change): void {
    const { place } = change;
    const entry = place.lineage.find(({ kind, required }) => kind === "entry" && !required);
    // A brought entry that someone has changed is let go whole.
    const brought = place.lineage.filter((each) => each.kind === "entry" && this.brought.has(each));
    for (const outer of [entry ?? place, ...brought]) for (const each of outer.tree) this.owed.delete(each);
    this.#noteWriteThatARunMeant(change);
  }

  /** If a person makes the very write that an unfinished run meant to, nothing can tell the two apart. */
  #noteWriteThatARunMeant({ place, before, after }: Change): void {
    const isPending = (claims: Claims): boolean =>
      !claims.isSettled && claims.may((each) => wants(each, place));
    if (before === undefined && [...this.stacks.values()].some(isPending)) this.brought.add(place);
    const meansToBorrow = (program: Program): boolean =>
      borrows(program, place) && program.get(place.key)?.text === after;
    if ([...this.stacks.values()].some(({ unfinished }) => unfinished.some(meansToBorrow)))
      this.borrowed.mayBeDue.add(place);
    const meansToSeed = (program: Program): boolean =>
      program.get(place.key)?.rule === "initial" && program.get(place.key)?.text === after;
    for (const [stack, { unfinished }] of this.stacks) {
      for (const program of before === undefined ? unfinished : [])
        this.#filledByHand.set(program, (this.#filledByHand.get(program) ?? new Set()).add(place));
      if (!unfinished.some((each) => this.#filledByHand.get(each)?.has(place) && meansToSeed(each))) continue;
      this.writers.set(place, stack);
      this.left.add(place);
    }
  }

  /** Whatever is made here later is found, if Azure's creation stamp tells it apart. The Tags API shows no stamp. */
  #noteDeletion(resource: Place): void {
    this.#doubt(resource);
    this.#deleted.add(resource);
    for (const place of resource.tree) this.borrowed.due.delete(place);
    if (resource.unstamped) return;
    const isTagged = this.anyMay((program) => program.get(resource.key)?.form === "tags");
    for (const place of resource.tree.filter((each) => !isTagged || each.parent?.name !== "tags")) {
      this.brought.delete(place);
      this.#written.delete(place);
      this.#initials.delete(place);
    }
  }

  #doubt(place: Place, except?: string): void {
    this.#doubts.push({ place, except });
    for (const [, claims] of this.othersOf(except)) claims.doubted.add(place);
  }

  /** Ends the duty to remove or to put back what these programs of one stack leave behind by right. */
  #release(programs: readonly Program[]): void {
    const stacksWith = (place: Place, form: string): number =>
      [...this.stacks.values()].filter((claims) => claims.may((each) => each.get(place.key)?.form === form))
        .length;
    // `onlyIfNotExists` never deletes what another stack created.
    const mayPassToReader = (place: Place): boolean =>
      place.kind === "resource" &&
      stacksWith(place, "onlyIfNotExists") > (stacksWith(place, "new") > 0 ? 0 : 1);
    const isOthersEntry = (each: Place): boolean =>
      each.kind === "entry" &&
      this.live.has(each) &&
      (!this.brought.has(each) ||
        isLetGo(programs, each) ||
        this.anyMay((program) => wants(program, each) && !creates(program.get(resourceOf(each).key))));
    for (const place of this.borrowed.due) {
      if (!isBorrowedForGood(programs, place)) continue;
      this.borrowed.due.delete(place);
      this.borrowed.mayBeDue.add(place);
    }
    for (const place of this.owed)
      if (
        isLetGo(programs, place) ||
        mayPassToReader(place) ||
        (place.settingsOnly && place.tree.some(isOthersEntry))
      )
        this.owed.delete(place);
  }
}

/** Whether a program can hold the place as brought. One that declares it as `existing` cannot. */
function mayHold(program: Program, place: Place): boolean {
  return place.kind === "resource"
    ? creates(program.get(place.key))
    : wants(program, place) && !program.get(place.key)?.mustExist;
}
