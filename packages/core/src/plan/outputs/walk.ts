import { GraftError } from "../../base/errors.js";
import { idKey } from "../../base/ids.js";
import type { Json } from "../../base/json.js";
import { MASK, UNKNOWN } from "../../base/markers.js";
import type { Path } from "../../base/path.js";
import type { Plan } from "../../base/plan.js";
import type { Target } from "../../base/provider.js";
import { blame, nameOf } from "../../graph/nodes.js";
import { cycleError, type Graph, type Step } from "../../graph/steps.js";
import { type Declaration, knownId, type Program } from "../../values/declaration.js";
import { type Context, type Evaluation, evaluate, KNOWN, type Snapshot } from "../../values/evaluation.js";
import { outputJson } from "../../values/output-json.js";
import { DeclaredDocument, versionOf } from "../document/declared-document.js";
import type { Reading } from "../document/reading.js";
import type { Session } from "../session/session.js";
import { Outside } from "./outside.js";
import { evaluateQuery } from "./queries.js";

const NOT_YET: Snapshot = { value: undefined, masked: undefined, pending: true };

/** The chain of needs from one step to another, if there is one. */
function chainBetween(from: Step, to: Step): Step[] | undefined {
  const cameFrom = new Map<Step, Step | undefined>([[from, undefined]]);
  for (const step of cameFrom.keys()) {
    for (const need of step.needs) if (!cameFrom.has(need)) cameFrom.set(need, step);
  }
  const chain: Step[] = [];
  for (let step = cameFrom.has(to) ? to : undefined; step; step = cameFrom.get(step)) chain.unshift(step);
  return chain.length > 0 ? chain : undefined;
}

/** What a walk does at each step. It gives no reading while the step's id is unknown. */
type Work = (step: Step) => Promise<Reading | undefined>;

/** A stack's outputs, as a plan and the ledger hold them. */
export type StackOutputs = Pick<Plan, "outputs" | "literalOutputs">;

function overlaps(a: readonly string[], b: readonly string[]): boolean {
  return a.every((name, index) => index >= b.length || name.toLowerCase() === b[index]?.toLowerCase());
}

function union(a: readonly string[], b: readonly string[]): readonly string[] {
  return b.length > 0 ? [...new Set([...a, ...b])] : a;
}

/** One pass over a program's steps, to plan or to apply. It resolves outputs from the steps that are over. */
export class Walk {
  readonly outside: Outside;
  /** By the key of each document that a step has reached. */
  readonly documents = new Map<string, DeclaredDocument>();
  /** The latest reading of each document, by its key. */
  readonly readings = new Map<string, Reading>();
  readonly #session: Session;
  readonly #graph: Graph;
  readonly #targets: ReadonlyMap<string, Target>;
  /** The keys of the documents that are declared under a known id. */
  readonly #declared: ReadonlySet<string>;
  /** The same for the ids from outputs that this walk has come to. */
  readonly #placed = new Set<string>();
  /** The ids of the declarations that outputs read and that no step has, such as those of another stack. */
  readonly #outsideIds = new Map<Declaration, string>();
  readonly #work: Work;
  readonly #started = new Map<Step, Promise<Reading | undefined>>();
  /** The members of each declaration that steps have read. */
  readonly #readBySteps = new Map<Declaration, Map<string, readonly string[]>>();
  readonly #answers = new Map<string, Promise<Json | undefined>>();

  constructor(session: Session, graph: Graph, targets: ReadonlyMap<string, Target>, work: Work) {
    this.outside = new Outside(session);
    this.#session = session;
    this.#graph = graph;
    this.#targets = targets;
    this.#declared = new Set(graph.steps.flatMap(({ document }) => (document ? idKey(document) : [])));
    this.#work = work;
  }

  /** Starts every step, the longest chains first. */
  start(): Promise<unknown>[] {
    return this.#graph.steps.toSorted((a, b) => b.priority - a.priority).map((step) => this.#finish(step));
  }

  needsOf(step: Step): Promise<(Reading | undefined)[]> {
    return Promise.all([...step.needs].map((need) => this.#finish(need)));
  }

  /** A step's document, with the step's declarations resolved. There is none while its id is unknown. */
  async documentOf(step: Step, planned?: DeclaredDocument): Promise<DeclaredDocument | undefined> {
    const denials = new Set<string>();
    const context = this.#contextFor(step, denials);
    await this.#checkResolvedIds(step, context);
    const id = step.document ?? (await this.#place(step.declarations[0], context));
    if (id === undefined) return undefined;
    const key = idKey(id);
    const known = this.#declared.has(key) ? this.#targets.get(key) : undefined;
    const document =
      this.documents.get(key) ??
      new DeclaredDocument(this.#session, known ?? { id, version: versionOf(step.declarations) });
    this.documents.set(key, document);
    await document.include(step.declarations, context, {
      planned,
      newContext: this.#contextFor.bind(this, step),
    });
    document.denials = union(document.denials, [...denials]);
    const uses = new Set([...document.uses, ...step.uses]);
    const needed = (await this.needsOf(step)).flatMap((need) => need?.target.id ?? []);
    const isImplied = (other: string): boolean => uses.has(other) || `${key}/`.startsWith(`${idKey(other)}/`);
    document.uses = union(document.uses, [...step.uses]);
    document.dependsOn = union(
      document.dependsOn,
      needed.filter((other) => !isImplied(other)),
    );
    return document;
  }

  /** A document to plan with in place of one whose id is unknown. No other step sees it. */
  async standInOf(step: Step): Promise<DeclaredDocument> {
    const { provider } = this.#session;
    const standInId = provider.standInFor(nameOf(step.declarations[0]));
    const target = { id: provider.locate(standInId).document, version: versionOf(step.declarations) };
    const document = new DeclaredDocument(this.#session, target);
    const newContext = this.#contextFor.bind(this, step);
    await document.include(step.declarations, newContext(), { newContext, standInId });
    return document;
  }

  /** Whether a step's id, from an output, has turned out to be in a document that other steps may declare too. */
  isMisplaced({ document, declarations }: Step): boolean {
    return document === undefined && this.#session.resolvedIds.has(declarations[0]);
  }

  /** The document that an id from an output lies in. */
  async #place(declaration: Declaration, context: Context): Promise<string | undefined> {
    const id = await this.#idOf(declaration, context);
    if (id === undefined) return undefined;
    const { provider, resolvedIds } = this.#session;
    const { document, path } = provider.locate(id);
    const key = idKey(document);
    if (path.length > 0 || this.#declared.has(key) || this.#placed.has(key)) resolvedIds.set(declaration, id);
    this.#placed.add(key);
    return document;
  }

  /** An id that the plan resolved has to come out the same once the steps before it are written. */
  async #checkResolvedIds({ declarations }: Step, context: Context): Promise<void> {
    const { resolvedIds } = this.#session;
    for (const declaration of declarations.filter((each) => resolvedIds.has(each))) {
      const [planned = "", now] = [resolvedIds.get(declaration), await this.#idOf(declaration, context)];
      if (now === undefined || idKey(now) === idKey(planned)) continue;
      const hint = "Run again, to plan with the new id.";
      throw blame(
        new GraftError("PlanChanged", `Its id was ${planned} in the plan, and is now ${now}.`, { hint }),
        declaration,
      );
    }
  }

  /** Any input, once the steps are over. */
  evaluate(input: unknown): Promise<Evaluation> {
    return evaluate(input, this.#contextFor(undefined));
  }

  /** The stack's outputs, once the steps are over. One that has no value is left out. */
  async outputs({ outputs }: Program): Promise<StackOutputs> {
    const context = this.#contextFor(undefined);
    const literal: string[] = [];
    const entries = [...outputs].map(async ([name, input]): Promise<[string, Json][]> => {
      const result = await evaluate(input, context);
      if (result.secret) return [[name, MASK]];
      if (result.state !== KNOWN) return [[name, UNKNOWN]];
      if (result.value === MASK || result.value === UNKNOWN) literal.push(name);
      if (result.value !== undefined) return [[name, outputJson(name, result.value)]];
      const message = `The output "${name}" has no value, and is left out. ${result.hint}`;
      if (result.hint) this.#session.emit({ type: "warning", message });
      return [];
    });
    const values = Object.fromEntries((await Promise.all(entries)).flat());
    return { outputs: values, ...(literal.length > 0 && { literalOutputs: literal.sort() }) };
  }

  #finish(step: Step): Promise<Reading | undefined> {
    const run = async (): Promise<Reading | undefined> => {
      const reading = await this.#work(step);
      if (reading) this.readings.set(idKey(reading.target.id), reading);
      return reading;
    };
    const started = this.#started.get(step) ?? run();
    this.#started.set(step, started);
    return started;
  }

  async #idOf(declaration: Declaration, context: Context): Promise<string | undefined> {
    try {
      const result = await evaluate(declaration.id, context);
      if (!result.secret) return result.state === KNOWN ? String(result.value) : undefined;
      throw new GraftError(
        "InvalidProgram",
        "Its id would be made from a secret, and ids are shown in plans.",
        {
          hint: "Identify it by plain values.",
        },
      );
    } catch (error) {
      throw blame(error, declaration);
    }
  }

  /** The document of a declaration, for `reader` to read. A callback may turn up one that the graph does not show. */
  async #readingOf(declaration: Declaration, reader: Step | undefined): Promise<Reading | undefined> {
    const step = this.#graph.stepOf.get(declaration);
    if (!step) {
      const id = await this.#idOf(declaration, this.#contextFor(reader));
      if (id !== undefined) this.#outsideIds.set(declaration, id);
      const version = declaration.version?.name;
      return id === undefined
        ? undefined
        : this.outside.read({ id: this.#session.provider.locate(id).document, version });
    }
    if (reader && !reader.needs.has(step)) {
      const chain = chainBetween(step, reader);
      if (chain) throw cycleError(chain.map(({ declarations }) => declarations[0]));
      reader.needs.add(step);
    }
    return this.#finish(step);
  }

  /**
   * A step reads a resource as it was after that resource's own step. A stack's outputs read it as the run leaves it,
   * unless a step has read the same member: an output has one value in a run. So if a subnet takes its range from
   * `network.subnets`, an output made from `network.subnets` does not see that subnet.
   */
  async #snapshot(
    declaration: Declaration,
    names: readonly string[],
    reader: Step | undefined,
  ): Promise<Snapshot> {
    const own = await this.#readingOf(declaration, reader);
    const read = this.#readBySteps.get(declaration) ?? new Map<string, readonly string[]>();
    if (reader) this.#readBySteps.set(declaration, read.set(names.join("."), names));
    const isFixed =
      reader ||
      !this.#graph.stepOf.has(declaration) ||
      [...read.values()].some((other) => overlaps(names, other));
    const reading = own && !isFixed ? this.readings.get(idKey(own.target.id)) : own;
    return reading?.snapshot(this.#pathOf(declaration)) ?? NOT_YET;
  }

  #knownId(declaration: Declaration): string | undefined {
    return knownId(declaration, this.#session.resolvedIds) ?? this.#outsideIds.get(declaration);
  }

  #pathOf(declaration: Declaration): Path {
    const id = this.#knownId(declaration);
    return typeof id === "string" ? this.#session.provider.locate(id).path : [];
  }

  async #action(declaration: Declaration, name: string, reader: Step | undefined): Promise<Evaluation> {
    const reading = await this.#readingOf(declaration, reader);
    const isChild = this.#pathOf(declaration).length > 0;
    if (!reading || (reading.pending && (reading.isNew || isChild)))
      return { state: "unknown", secret: true };
    return this.#fetch({ ...reading.target, id: this.#knownId(declaration) ?? reading.target.id }, name);
  }

  async #fetch(target: Target, name: string, body?: Json): Promise<Evaluation> {
    const { provider, secrets } = this.#session;
    const key = JSON.stringify([idKey(target.id), target.version, name, body]);
    const answer = this.#answers.get(key) ?? provider.action(target, name, body);
    this.#answers.set(key, answer);
    const value = await answer;
    secrets.noteFetched(value);
    return value === undefined ? { state: "unset", secret: true } : { state: KNOWN, secret: true, value };
  }

  #contextFor(reader: Step | undefined, denials?: Set<string>): Context {
    const { secrets, callbacks } = this.#session;
    return {
      live: (declaration, names) => this.#snapshot(declaration, names, reader),
      lookup: async (target) => {
        const own = this.readings.get(idKey(target.id));
        return (own?.target.version ? own : await this.outside.read(target)).snapshot([]);
      },
      action: (declaration, name) => this.#action(declaration, name, reader),
      fetch: (target, name, body) => this.#fetch(target, name, body),
      expansionOf: (declaration) => this.#session.expansions.get(declaration),
      query: (query, options) =>
        evaluateQuery(query, options, {
          session: this.#session,
          outside: this.outside,
          readings: this.readings,
          readers: reader?.declarations ?? [],
          readingOf: (declaration) => this.#readingOf(declaration, reader),
          onDenied: (reason) => denials?.add(reason),
        }),
      stackOutput: (stack, name) => this.outside.output(stack, name),
      hide: (value) => secrets.hide(value),
      callProgram: (callback, input) => callbacks.call(callback, input),
    };
  }
}
