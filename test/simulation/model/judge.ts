import { isGrant, isWithin, type Place, resourceOf } from "../estate/places.js";
import { borrows } from "./borrowed.js";
import type { Claims } from "./claims.js";
import { type Author, type Change, type Model, PERSON } from "./model.js";
import { creates, differences, enforces, forbids, type Line, type Program, wants } from "./program.js";
import type { Violation } from "./promises.js";

/** The rule that is broken, and how. */
type Verdict = readonly [Violation["rule"], string] | undefined;

/** Judges the changes of one write against the state before it. */
class Judge {
  readonly #model: Model;
  readonly #author: Author;
  /** What the write removes, outer places first. */
  readonly #removed: readonly Place[];

  constructor(model: Model, author: Author, changes: readonly Change[]) {
    this.#model = model;
    this.#author = author;
    this.#removed = changes.filter(({ after }) => after === undefined).map(({ place }) => place);
  }

  verdict(change: Change): Verdict {
    const { program } = this.#author;
    const { place, after } = change;
    const top = this.#removed.find(({ key }) => isWithin(place.key, key)) ?? place;
    if (after === undefined && top.kind === "resource" && program.has(top.key))
      return this.#recreation(change, top);
    if (!program.has(place.key) && this.#putsBack(change)) return undefined;
    const isBlanked =
      program.get(place.key)?.value === "" || // Inside an object that `apply()` returns, an output with no value is a plain `undefined`.
      (program.get(place.parent?.key ?? "")?.hollows.includes(place) &&
        !place.lineage.some(({ key }) => program.get(key)?.viaOutput));
    if (isBlanked && top === place && change.before !== undefined && !this.#hasConsent(change))
      return ["asks", "an empty secret or an output with no value took its place, and nobody consented"];
    const line = program.get(place.key);
    if (line?.mustExist) return ["unnamed", "the entry is declared as existing"];
    const resource = resourceOf(place);
    const isTaken = this.#model.live.has(resource) && !this.#model.mayBeBrought(resource);
    if (isTaken && program.get(resource.key)?.mustBeNew)
      return ["unnamed", "the resource must be new, and was found"];
    if (line && line.rule !== "absent") {
      if (after !== line.text) return ["unnamed", "the program declares another value"];
      return line.rule === "initial"
        ? this.#initial(change)
        : (this.#conflict(change) ?? this.#overwrite(change));
    }
    if (after !== undefined) return ["unnamed", "the program does not declare it"];
    // An entry that an enforced policy rules out goes whole, with whatever was `initial` or merged in it.
    if (forbids(program, place))
      return (
        this.#conflict(change) ??
        (top.kind === "entry" && this.#isEnforced(top) ? undefined : this.#overwrite(change))
      );
    const rival = this.#rival(place, (theirs) => wants(theirs, place));
    if (rival) return ["removal", `${rival} declares it`];
    return top === place ? this.#withdrawal(change) : this.#takenAlong(change, top);
  }

  /** Another stack that is sure to hold such a claim. */
  #rival(place: Place, test: (program: Program) => boolean): string | undefined {
    return this.#model.othersOf(this.#author.stack).find(([, claims]) => claims.surely(place, test))?.[0];
  }

  /** Whether the stack wrote the value that was there, or has declared that very value. */
  #isOwn({ place, before }: Change): boolean {
    const { stack } = this.#author;
    const hasDeclared = (program: Program): boolean => program.get(place.key)?.text === before;
    return this.#model.writers.get(place) === stack || this.#model.claimsOf(stack).may(hasDeclared);
  }

  #isBrought(change: Change): boolean {
    const model = this.#model;
    const { place } = change;
    const { stack } = this.#author;
    if (model.writers.get(place) === stack || model.holdsInitialOf(stack, place)) return true;
    return model.mayBeBrought(place) && this.#isOwn(change);
  }

  /** Whether another stack wrote it in an entry that this stack has taken over. An `initial` field goes with its entry. */
  #isTakenOver({ place }: Change): boolean {
    const { inherited } = this.#model.claimsOf(this.#author.stack);
    const entry = place.lineage.find(({ kind }) => kind === "entry");
    const isDeclared = (program: Program): boolean =>
      entry !== undefined && wants(program, entry) && program.has(place.key);
    return this.#model.writers.get(place) !== PERSON && inherited.some(isDeclared);
  }

  /** Whether `force`, `takeOver` or a typed yes lets the run lose the value. */
  #hasConsent(change: Change): boolean {
    const { place, before } = change;
    const { force, approval } = this.#author;
    if (typeof force === "string" ? isWithin(place.key, force) : force) return true;
    return this.#isTakenOver(change) || approval?.covers(place, before) === true;
  }

  #unasked({ place }: Change, how = ""): Verdict {
    return ["asks", `${how}${this.#model.writers.get(place)} wrote it, and nobody consented`];
  }

  /** Whether every program that the stack may have deployed gives the resource this option, or its `destroy` does. */
  #has(place: Place, test: (line: Line) => boolean | undefined): boolean {
    const { stack, source, operation } = this.#author;
    const { programs } = this.#model.claimsOf(stack);
    const lines = programs.flatMap((each) => each.get(place.key) ?? []);
    // A run that was cut short may never have come to a resource that is new in its program.
    const isDeployed = programs[0]?.has(place.key) || this.#model.writers.get(place) === stack;
    const current = operation === "destroy" ? source.get(place.key) : undefined;
    return (
      (isDeployed && lines.length > 0 && lines.every(test)) ||
      (current !== undefined && !current.viaOutput && test(current) === true)
    );
  }

  /** Whether the stack ends its `temporary`: live is still its value, and no other stack declares the place. */
  #putsBack({ place, before, after }: Change): boolean {
    const model = this.#model;
    const hasSet = (program: Program): boolean =>
      borrows(program, place) && program.get(place.key)?.text === before;
    return (
      model.claimsOf(this.#author.stack).may(hasSet) &&
      model.borrowed.mayPutBack(place, after) &&
      !this.#rival(place, (theirs) => wants(theirs, place))
    );
  }

  #initial({ place, before }: Change): Verdict {
    if (before !== undefined) return ["unnamed", "it is declared as initial"];
    const resource = resourceOf(place);
    const onlyReads =
      this.#author.program.get(resource.key)?.form === "onlyIfNotExists" && this.#model.live.has(resource);
    return onlyReads ? ["unnamed", "the resource is onlyIfNotExists, and was there"] : undefined;
  }

  #conflict({ place, before, after }: Change): Verdict {
    const wantsOther = (theirs: Program): boolean =>
      wants(theirs, place) && theirs.get(place.key)?.text !== after;
    const wantsNone = (theirs: Program): boolean => after !== undefined && forbids(theirs, place);
    // A run that is cut short may have ended an old claim or policy there, and does not enforce the new policy yet.
    const objects = ([stack, claims]: [string, Claims]): boolean =>
      claims.surely(place, (theirs) => wantsOther(theirs) || wantsNone(theirs)) &&
      (claims.surely(place, wantsOther) ||
        (claims.surely(place, wantsNone) && claims.keepsPoliciesAround(place)) ||
        (before !== undefined && this.#model.writers.get(place) === stack));
    const [rival] = this.#model.othersOf(this.#author.stack).find(objects) ?? [];
    return rival ? ["asks", `${rival} claims otherwise, and there was no takeOver`] : undefined;
  }

  #isEnforced(place: Place): boolean {
    const { stack, program } = this.#author;
    if (place.kind === "value" && program.get(place.key)?.policy === "replace") return true;
    if (borrows(program, place)) return true;
    return enforces(program, place) && this.#model.claimsOf(stack).mayEnforce(place, program);
  }

  #overwrite(change: Change): Verdict {
    const { place, before } = change;
    // To have declared a value that it found lets a stack change the value, but not remove it with a new policy.
    const isOwn = forbids(this.#author.program, place) ? this.#isBrought(change) : this.#isOwn(change);
    const isAllowed = before === undefined || isOwn || this.#isEnforced(place) || this.#hasConsent(change);
    return isAllowed ? undefined : this.#unasked(change);
  }

  #withdrawal(change: Change): Verdict {
    const model = this.#model;
    const { place } = change;
    const claims = model.claimsOf(this.#author.stack);
    if (!claims.may((each) => wants(each, place))) return ["unnamed", "the stack holds no claim on it"];
    if (!model.mayBeBrought(place)) return [model.hasLostLedger ? "ledger" : "removal", "it was found there"];
    if (!this.#isOwn(change)) return ["removal", `${model.writers.get(place)} has changed it since`];
    if (place.kind !== "resource") return undefined;
    // With no creation stamp, only the values that it still claims tell a person's new resource from the stack's old one.
    const differs = (each: Place): boolean =>
      each.kind === "value" &&
      each.parent?.kind !== "map" &&
      !each.lineage.some(({ kind }) => kind === "entry") &&
      claims.programs.every((program, at) => wants(program, each) || (at > 0 && program.size === 0)) &&
      !each.lineage.some((outer) => claims.taken.has(outer)) &&
      !claims.may((program) => program.get(each.key)?.text === model.live.get(each) && program.size > 0);
    if (model.writers.get(place) === PERSON && place.unstamped && place.tree.some(differs))
      return ["removal", "a person made it again, with other values"];
    if (!claims.may((each) => creates(each.get(place.key)))) return ["removal", "it is declared as existing"];
    return this.#has(place, ({ retain, protect }) => retain || protect)
      ? ["removal", "it is retained or protected"]
      : undefined;
  }

  /**
   * A deleted resource takes its settings and its role assignments with it. Its children, and the settings of a deleted
   * entry, need consent unless a stack brought them.
   */
  #takenAlong(change: Change, top: Place): Verdict {
    const model = this.#model;
    const { place } = change;
    if (place.kind === "resource" && this.#has(place, ({ protect }) => protect))
      return ["removal", "it is protected"];
    const isChild = place.type !== undefined || (top.settingsOnly === true && place.kind === "entry");
    if (top.kind === "resource" && (!isChild || isGrant(place))) return undefined;
    const writer = model.writers.get(place);
    const isBrought =
      place.kind === "resource"
        ? model.mayBeBrought(place) && !this.#has(place, ({ retain }) => retain)
        : writer === this.#author.stack ||
          (isChild ? model.mayBeBrought(place) : this.#isOwn(change)) ||
          (!isChild && writer !== PERSON && model.left.has(place)) ||
          // What an entry needs stays when the stack that wrote it leaves the entry to another.
          (writer !== PERSON && (place.required || place.parent?.kind === "set"));
    return isBrought || this.#hasConsent(change)
      ? undefined
      : this.#unasked(change, `it went with ${top.key}, `);
  }

  /** `recreate` consents to a new resource and to its new immutable values, and to the loss of nothing else. */
  #recreation(change: Change, top: Place): Verdict {
    const model = this.#model;
    const { program, recreate } = this.#author;
    const { place, before } = change;
    if (place === top) {
      if (!recreate || program.get(top.key)?.form !== "new") return ["removal", "the program declares it"];
      const isNeeded = differences(program, top, model.live).some(({ immutable }) => immutable);
      if (!isNeeded) return ["idle", "nothing immutable differs"];
    }
    if (place.kind === "resource" && program.get(place.key)?.protect) return ["removal", "it is protected"];
    const rival = this.#rival(place, (theirs) => wants(theirs, place));
    if (rival) return ["removal", `${rival} declares it`];
    const isMadeAgain =
      creates(program.get(resourceOf(place).key)) && program.get(place.key)?.text === before;
    if (isMadeAgain || (place.immutable && program.has(place.key)) || this.#isEnforced(place))
      return undefined;
    // A resource that goes for good takes its settings with it, as in any deletion.
    if (!program.has(resourceOf(place).key) && !isGrant(place)) return this.#takenAlong(change, top);
    const isChanged = wants(program, place) && this.#isOwn(change);
    return isChanged || this.#isBrought(change) || this.#hasConsent(change)
      ? undefined
      : this.#unasked(change, `${top.key} is recreated, `);
  }
}

/** The promises that one write breaks. */
export function checkWrite(model: Model, author: Author, changes: readonly Change[]): Violation[] {
  const judge = new Judge(model, author, changes);
  return changes.flatMap((change) => {
    const [rule, why] = judge.verdict(change) ?? [];
    const { place, before = "nothing", after = "nothing" } = change;
    return rule
      ? { rule, detail: `${author.stack} changed ${place.key} from ${before} to ${after}: ${why}.` }
      : [];
  });
}
