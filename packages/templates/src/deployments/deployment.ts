import { Awaited, Cell } from "../base/cells.js";
import { choices, type ErrorPlace, exceed, fail, listOf, within } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { isFilled, whenKnown } from "../values/deferring.js";
import { checkSize, SECRET, summaryOf } from "../values/labels.js";
import {
  bare,
  boolean,
  get,
  isList,
  isMembers,
  type Label,
  type Members,
  members,
  type Value,
} from "../values/value.js";
import { Directory } from "./directory.js";
import type { Fact, Host, Link, Resource, TemplateFile } from "./host.js";
import type { Instance } from "./instance.js";
import { loopsIn, render, renderLoop } from "./render.js";
import type { Scope } from "./scopes.js";
import type { FrameOf, Site } from "./site.js";
import { conform, isNullable, isSecureType, typeOf } from "./types.js";

/** What all the deployments of one expansion have in common. */
export class Shared {
  readonly #facts = new Map<string, Awaited<Value | undefined>>();
  readonly #files = new Map<TemplateFile, Map<string, Awaited<TemplateFile>>>();

  constructor(
    readonly host: Host,
    readonly frameOf: FrameOf,
    /** Makes the deployment of a module. */
    readonly open: (setup: Setup) => Deployment,
  ) {}

  fact(fact: Fact): Value | undefined {
    const key = JSON.stringify(fact).toLowerCase();
    const awaited = this.#facts.get(key) ?? new Awaited((place) => this.host.fact(fact, place));
    this.#facts.set(key, awaited);
    return awaited.get();
  }

  load(link: Link, from: TemplateFile): TemplateFile {
    const key = JSON.stringify(link);
    const files = this.#files.get(from) ?? new Map<string, Awaited<TemplateFile>>();
    const awaited = files.get(key) ?? new Awaited((place) => this.host.load(link, from, place));
    this.#files.set(from, files.set(key, awaited));
    return awaited.get();
  }
}

export interface Setup {
  readonly shared: Shared;
  readonly place: ErrorPlace;
  /** The file that holds the template, which links are relative to. */
  readonly file: TemplateFile;
  readonly template: Value;
  readonly scope: Scope;
  readonly name: Value;
  readonly location: Value | undefined;
  readonly parameters: Members;
  /** The module that it is the inside of. */
  readonly module?: Instance | undefined;
  /** Set when its expressions see the parameters, variables and loops of the site that it is nested in. */
  readonly outer?: Site | undefined;
}

/** One section of a template, each of whose entries is worked out when it is first wanted. */
class Section {
  readonly #cells = new Map<string, readonly [string, Cell<Value | undefined>]>();

  constructor(
    private readonly place: ErrorPlace,
    private readonly noun: string,
  ) {}

  add(name: string, compute: () => Value | undefined): void {
    const cell = new Cell({ ...this.place, subject: `${this.noun} ${JSON.stringify(name)}` }, compute);
    this.#cells.set(name.toLowerCase(), [name, cell]);
  }

  get entries(): (readonly [string, Cell<Value | undefined>])[] {
    return [...this.#cells.values()];
  }

  cellOf(name: string): Cell<Value | undefined> {
    const found = this.#cells.get(name.toLowerCase());
    if (found) return found[1];
    return fail(
      `The template has no ${this.noun} ${JSON.stringify(name)}.`,
      choices(
        name,
        this.entries.map(([each]) => each),
      ),
    );
  }
}

/** A template with its parameters, at one scope: the one that the user gave, or a module's. */
export class Deployment {
  readonly shared: Shared;
  readonly parameters: Section;
  readonly variables: Section;
  readonly outputs: Section;
  readonly directory: Directory;
  readonly site: Site;

  constructor(readonly setup: Setup) {
    const { shared, place, template, outer } = setup;
    this.shared = shared;
    this.site = { home: this, seen: outer?.seen ?? this, loops: outer?.loops ?? [] };
    this.parameters = new Section(place, "parameter");
    this.variables = new Section(place, "variable");
    this.outputs = new Section(place, "output");
    const resources = get(members(template, "A template"), "resources");
    if (!isList(resources) && !isMembers(resources)) {
      fail(
        'This is not a template: it has no "resources".',
        get(template, "parameters") ? "Is it a parameter file?" : undefined,
      );
    }
    if (!setup.module || template === setup.file.content) checkSize(summaryOf(template).size);
    this.directory = new Directory(this, resources);
    this.#addParameters();
    for (const [name, source] of this.#section("variables")) {
      const loops = loopsIn(name, source);
      for (const loop of loops ?? [])
        this.variables.add(String(get(loop, "name")), () => renderLoop(loop, this.site));
      if (!loops) this.variables.add(name, () => render(source, this.site));
    }
    for (const [name, declared] of this.#section("outputs"))
      this.outputs.add(name, () => this.#output(declared));
  }

  /** What is deployed before any of its resources. */
  get after(): readonly Resource[] {
    return this.setup.module?.after.get() ?? [];
  }

  get metadata(): readonly Value[] {
    const { template, module } = this.setup;
    return [get(template, "metadata") ?? null, ...(module?.home.metadata ?? [])];
  }

  /** Raises the faults that no resource would come across. A variable may be there only to call `fail()`. */
  check(): void {
    for (const [, cell] of this.parameters.entries) cell.get();
    for (const [, cell] of this.setup.outer ? [] : this.variables.entries) cell.get();
  }

  #section(name: string): Members {
    return members(get(this.setup.template, name) ?? new Map(), `The template's "${name}"`);
  }

  #addParameters(): void {
    const { parameters: given, template } = this.setup;
    const declared = this.#section("parameters");
    if (declared.size > LIMITS.parameters)
      exceed(`The template has more than ARM's limit of ${LIMITS.parameters} parameters.`);
    for (const [name, type] of declared) this.parameters.add(name, () => this.#parameter(name, type));
    for (const name of given.keys()) this.parameters.cellOf(name);
    const lacking = [...declared].filter(([name, each]) => {
      const type = within({ ...this.setup.place, subject: `parameter ${JSON.stringify(name)}` }, () =>
        typeOf(each, template),
      );
      return (get(given, name) ?? null) === null && !type.has("defaultvalue") && !isNullable(type);
    });
    if (lacking.length === 0 || this.setup.outer) return;
    const names = listOf(lacking.map(([name]) => JSON.stringify(name)));
    fail(
      `No value is given for the parameter${lacking.length > 1 ? "s" : ""} ${names}.`,
      "Pass each one, as with --parameters NAME=VALUE or in a parameter file, or give it a default.",
    );
  }

  #parameter(name: string, declared: Value): Value {
    const { parameters, template, outer } = this.setup;
    const type = typeOf(declared, template);
    const fallback = type.get("defaultvalue");
    const given = get(parameters, name) ?? null;
    const site = { ...this.site, defaultOf: { name, draws: 0 }, isSecure: isSecureType(type) };
    if (given === null && (fallback ?? null) === null && (outer || fallback === null)) return null;
    if (fallback === undefined || isFilled(given)) return conform(given, declared, template);
    const value = whenKnown(given, (known) => known ?? render(fallback, site));
    const isWorkedOut = given === null && site.isSecure && typeof value === "string" && value !== fallback;
    const label: Label = isWorkedOut
      ? { secrecy: "none", draws: [], defaults: [{ isShown: false }] }
      : SECRET;
    return value === null ? null : conform(value, declared, template, label);
  }

  #output(declared: Value): Value | undefined {
    const [condition = true, loop, value = null] = ["condition", "copy", "value"].map((name) =>
      get(declared, name),
    );
    const site = { ...this.site, isSecure: isSecureType(typeOf(declared, this.setup.template)) };
    const holds = render(condition, site);
    if (bare(holds) === false) return undefined;
    const compute = (): Value => (loop ? renderLoop(loop, site, { isDefault: true }) : render(value, site));
    return whenKnown(holds, (known) => {
      const result = boolean(bare(known), "The condition") ? compute() : null;
      return result === null ? null : conform(result, declared, this.setup.template);
    });
  }
}
