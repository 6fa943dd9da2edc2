import {
  isCollection,
  isGrant,
  isWithin,
  outerOf,
  type Place,
  placeAt,
  RESOURCES,
  resourceOf,
} from "../estate/places.js";
import type { HandEdit, History, Policy, Run, Settings, Statement, Step } from "./history.js";
import { Random } from "./random.js";
import { drawLedgerTrouble, drawTrouble } from "./troubles.js";

const STACKS = ["red", "green", "blue"];
/** The resources that one history is about. Two of one type are read from a list. */
const CASTS = [
  ["main/hub"],
  ["main/nsg"],
  ["main/nsg"],
  ["main/shop"],
  ["main/shop"],
  ["main/site"],
  ["main/site"],
  ["main/files"],
  ["main/widget"],
  ["main/widget"],
  ["main/hub", "main/spoke"],
  ["main/shop", "main/api"],
  ["main/nsg", "main/hub"],
  ["main/nsg", "main/site", "main/widget"],
  ["main/files", "main/files/lifecycle", "main/files/grant"],
  ["main/files", "main/files/user", "main/files/logs"],
  ["subscription", "main", "main/hub"],
  ["team", "team/edge", "team/grant"],
  ["main/nsg", "team", "team/edge", "team/inner"],
];
const FORMS = [
  "new",
  "new",
  "new",
  "new",
  "new",
  "new",
  "existing",
  "existing",
  "tags",
  "onlyIfNotExists",
] as const;

/** How likely some things are. Each history draws its own, so that some are calm and some are about one thing. */
interface Leanings {
  readonly policies: number;
  readonly troubles: number;
  readonly prompts: number;
  readonly outputs: number;
  readonly recreation: number;
}

class Generator {
  readonly steps: Step[] = [];
  readonly settings: Settings;
  readonly #random: Random;
  readonly #stacks: string[];
  readonly #cast: Place[];
  readonly #leanings: Leanings;
  /** The few places of each resource that most steps are about. */
  readonly #hot = new Map<Place, Place[]>();
  #declared: { stack: string; place: string }[] = [];

  constructor(seed: number) {
    const random = new Random(seed);
    this.#random = random;
    this.#stacks = STACKS.slice(0, random.pick([1, 1, 2, 2, 2, 3]));
    this.#cast = random.pick(CASTS).map(placeAt);
    this.#leanings = {
      policies: random.pick([0, 0.25, 0.5]),
      troubles: random.pick([0, 0.3, 0.6]),
      prompts: random.pick([0, 0.2, 0.7]),
      outputs: random.pick([0, 0, 0.3]),
      recreation: random.pick([0, 0, 0.5]),
    };
    this.settings = {
      conditions: random.pick(["contract", "evidence"] as const),
      operationMs: random.pick([2, 2, 15]),
      pageSize: random.pick([1, 100, 100]),
      hasApps: this.#cast.some(({ type }) => type === "Microsoft.App/containerApps"),
      ledger: random.chance(0.01) ? "file" : "memory",
    };
    for (const resource of this.#cast) {
      const changeable = resource.children.filter(({ immutable }) => !immutable);
      const parts = random.some(changeable, 2).map(({ tree }) => tree);
      // The outermost place is where a policy reaches furthest.
      this.#hot.set(resource, [
        ...random.some(parts.flat(), 6),
        ...parts.flatMap((tree) => tree.slice(0, 1)),
      ]);
    }
    for (const resource of RESOURCES) {
      const isNeeded = this.#cast.some((each) => outerOf(each) === resource);
      const isThere = this.#cast.includes(resource) ? random.chance(isNeeded ? 0.6 : 0.4) : isNeeded;
      if (isThere) this.steps.push({ do: "edit", place: resource.key, value: {} });
    }
    for (let rounds = random.between(2, 7); rounds > 0; rounds--) this.#round();
  }

  #round(): void {
    const random = this.#random;
    for (let edits = random.pick([0, 0, 1, 2]); edits > 0; edits--) {
      this.steps.push({ do: "edit", ...this.#edit(random.pick(this.#cast)) });
    }
    if (random.chance(0.03)) this.steps.push({ do: "lose the ledger" });
    if (random.chance(0.05)) {
      const troubles = random.chance(this.#leanings.troubles) ? [drawLedgerTrouble(random)] : undefined;
      this.steps.push({
        do: random.pick(["rename", "forget"] as const),
        stack: random.pick(this.#stacks),
        troubles,
      });
    }
    const stacks = random.some(this.#stacks, random.pick([1, 1, 1, 2, 3]));
    for (const stack of stacks) {
      for (let changes = random.between(this.#own(stack).length > 0 ? 0 : 1, 4); changes > 0; changes--)
        this.#change(stack);
      if (random.chance(this.#leanings.policies / 2)) this.#tighten(stack);
      if (random.chance(this.#leanings.recreation)) this.#changeImmutable(stack);
    }
    const runs = stacks.map((stack) => this.#run(stack));
    const twice = random.chance(0.05) ? runs.slice(0, 1) : [];
    this.steps.push({ do: "run", runs: [...runs, ...twice], again: random.chance(0.25) || undefined });
  }

  #own(stack: string): string[] {
    return this.#declared.filter((each) => each.stack === stack).map(({ place }) => place);
  }

  #placeIn(resource: Place): Place {
    const random = this.#random;
    const places = (random.chance(0.75) && this.#hot.get(resource)) || resource.tree;
    return random.pick(places.filter(({ immutable }) => !immutable));
  }

  #edit(resource: Place): HandEdit {
    const random = this.#random;
    const declared = this.#declared
      .map(({ place }) => placeAt(place))
      .filter((each) => each.parent && !each.immutable && resourceOf(each) === resource);
    // A person often edits what a stack declares, or something beside it.
    const near =
      declared.length > 0 && random.chance(0.5) && random.pick(random.pick(declared).lineage.slice(0, -1));
    const outer = random.chance(resource.segment ? 0.5 : 0.08) ? resource : near || this.#placeIn(resource);
    const place =
      outer === resource ? resource : random.pick(outer.tree.filter((each) => !isCollection(each)));
    const stays = place.required || place.key === "main" || place.key === "subscription";
    const value = stays || random.chance(0.7) ? random.pick(place.values ?? [{}]) : undefined;
    return { place: place.key, value };
  }

  #edits(): HandEdit[] {
    return this.#cast.map((resource) => this.#edit(resource));
  }

  #change(stack: string): void {
    const random = this.#random;
    const own = this.#own(stack);
    if (own.length > 0 && random.chance(0.25)) this.#drop(stack, random.pick(own));
    else this.#declare(stack, this.#placeIn(random.pick(this.#cast)));
  }

  #drop(stack: string, place: string): void {
    this.#declared = this.#declared.filter((each) => each.stack !== stack || !isWithin(each.place, place));
    this.steps.push({ do: "drop", stack, place });
  }

  /** Puts a policy around something that the stack declares already, and may drop a part of it at the same time. */
  #tighten(stack: string): void {
    const random = this.#random;
    const around = this.#own(stack).flatMap((key) =>
      placeAt(key).lineage.filter((each) => isCollection(each) && !each.required),
    );
    if (around.length === 0) return;
    const { key, kind, children } = random.pick(around);
    const inside = children.filter((child) => this.#own(stack).some((each) => isWithin(each, child.key)));
    if (inside.length > 0 && random.chance(0.6)) this.#drop(stack, random.pick(inside).key);
    this.#declared.push({ stack, place: key });
    this.steps.push({
      do: "declare",
      stack,
      place: key,
      policy: kind === "object" || random.chance(0.7) ? "replace" : "upsert",
    });
  }

  #changeImmutable(stack: string): void {
    const places = this.#cast.flatMap(({ children }) => children.filter(({ immutable }) => immutable));
    if (places.length > 0) this.#declare(stack, this.#random.pick(places));
  }

  /** Declares a place, and its resource if the stack does not yet. */
  #declare(stack: string, inner: Place): void {
    const resource = inner.lineage.slice(-1).filter(({ key }) => !this.#own(stack).includes(key));
    for (const place of new Set([...resource, inner])) {
      if (place.byHandOnly) continue;
      this.#declared.push({ stack, place: place.key });
      const statement = this.#statement(place);
      // A run ends at once if something that it takes to exist is missing.
      const isAssumed = statement.form === "existing" || statement.form === "tags";
      if (isAssumed && this.#random.chance(0.8)) this.steps.push({ do: "edit", place: place.key, value: {} });
      this.steps.push({ do: "declare", stack, place: place.key, ...statement });
    }
  }

  #statement(place: Place): Statement {
    const random = this.#random;
    const sometimes = (probability: number): true | undefined => random.chance(probability) || undefined;
    const viaOutput = sometimes(this.#leanings.outputs);
    if (place.kind === "resource") {
      const form = random.pick(formsOf(place));
      const options = { retain: sometimes(0.05), protect: sometimes(0.04), adopt: sometimes(0.08) };
      return { form, ...options, viaOutput: isGrant(place) ? viaOutput : undefined };
    }
    const hasPolicy = random.chance(this.#leanings.policies * (isCollection(place) ? 1.6 : 1));
    return {
      policy: hasPolicy ? random.pick(policiesOf(place)) : undefined,
      value: place.values && random.pick(place.values),
      separate: place.type ? sometimes(0.4) : undefined,
      viaOutput,
    };
  }

  #run(stack: string): Run {
    const random = this.#random;
    const leanings = this.#leanings;
    const count = random.chance(leanings.troubles) ? random.pick([1, 1, 2]) : 0;
    const troubles = Array.from({ length: count }, () => drawTrouble(random, () => this.#edits()));
    // Few runs have a guarded write, so many get the chance of an edit before one.
    if (random.chance(0.4)) troubles.push({ on: "guarded write", at: 1, edits: this.#edits() });
    const edits = random.chance(0.6) ? this.#edits() : [];
    return {
      stack,
      operation: random.chance(0.86) ? "up" : random.pick(["destroy", "destroy", "destroy", "plan"] as const),
      force: random.chance(0.2) ? random.chance(0.7) || random.pick(this.#cast).key : undefined,
      takeOver: random.chance(0.2) || undefined,
      recreate: random.chance(leanings.recreation * 1.8) || undefined,
      prompt: random.chance(leanings.prompts) ? { answer: random.chance(0.9), edits } : undefined,
      troubles: troubles.length > 0 ? troubles : undefined,
    };
  }
}

function formsOf(resource: Place): readonly Statement["form"][] {
  if (!resource.type) return ["tags"];
  if (isGrant(resource)) return ["new"];
  return resource.segment ? FORMS.filter((form) => form !== "tags") : FORMS;
}

function policiesOf(place: Place): Policy[] {
  if (place.required && place.kind !== "value") return ["merge"];
  if (place.kind === "object") return ["replace"];
  if (isCollection(place)) return ["upsert", "upsert", "replace", "replace", "replace", "initial", "absent"];
  if (place.refersTo) return ["replace"];
  return place.required || place.immutable ? ["replace", "initial"] : ["replace", "initial", "absent"];
}

export function generate(seed: number): History {
  const { settings, steps } = new Generator(seed);
  return { seed, settings, steps };
}
