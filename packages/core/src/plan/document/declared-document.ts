import { isDeepStrictEqual } from "node:util";
import { GraftError } from "../../base/errors.js";
import { idKey } from "../../base/ids.js";
import type { Json } from "../../base/json.js";
import type { Path } from "../../base/path.js";
import type { ResourcePlan } from "../../base/plan.js";
import type { DocumentType, RouteRequest, Target } from "../../base/provider.js";
import type { Comparer } from "../../claims/line-up.js";
import { holdingOf } from "../../claims/record.js";
import type { DeclaredPart } from "../../declare/combine.js";
import { blame, nameOf } from "../../graph/nodes.js";
import type { Goal } from "../../rules/goal.js";
import { PROGRAM } from "../../rules/goal.js";
import { isBrought } from "../../tree/claim.js";
import type { ResourceFlags } from "../../tree/declared.js";
import { valueAt } from "../../tree/list-keys.js";
import { type Declaration, knownId } from "../../values/declaration.js";
import { type Context, resolve } from "../../values/evaluation.js";
import { unmarked } from "../../values/marked.js";
import type { Session } from "../session/session.js";

/** A declaration with its outputs resolved, in the REST shape. */
interface Resolved {
  readonly path: Path;
  readonly body: unknown;
  /** Gives a context to resolve its seed in. A context remembers each output that it has evaluated, so none is kept. */
  readonly newContext: () => Context;
  /** It has no outputs, so it resolves to the same in the plan and in the run. */
  readonly isConstant: boolean;
  /**
   * Bodies that count only at creation, such as the default location. They are set once a read finds the resource
   * missing, and count until the run has written all of it, or finds that somebody else has created it.
   */
  seeds?: unknown[];
}

/** The options that keep a resource, as the program has them during a `destroy`. They count on top of the ledger's. */
export interface KeepOptions extends Pick<ResourceFlags, "protect" | "retain" | "createOnly"> {
  readonly path: Path;
  readonly declaresValues: boolean;
}

/**
 * The API version of a document: the one that the user chose, else that of its first class. Where a part gives only
 * the least that it needs, it is the newest, since an older one would drop from each write what it does not know.
 */
export function versionOf(declarations: readonly Declaration[]): string | undefined {
  const pinned = declarations.filter(({ version }) => version?.pinned);
  if (pinned.length === 0 && declarations.some(({ version }) => version?.isLeast)) {
    return declarations
      .flatMap(({ version }) => version?.name ?? [])
      .sort()
      .at(-1);
  }
  const name = (pinned[0] ?? declarations.find(({ version }) => version))?.version?.name;
  const other = pinned.find(({ version }) => version?.name !== name);
  if (!other) return name;
  const reason = `The stack declares it with two API versions, ${name} and ${other.version?.name}.`;
  throw blame(new GraftError("InvalidProgram", reason, { hint: "Give both the same apiVersion." }), other);
}

/** Whether a body has something at a path. Any entry of a list will do for the one that the path selects. */
function mayName(body: unknown, [step, ...rest]: Path): boolean {
  const value = unmarked(body) ?? undefined;
  if (step === undefined || value === undefined) return value !== undefined;
  if (typeof step !== "string") return Array.isArray(value) && value.some((entry) => mayName(entry, rest));
  return Object.entries(value).some(([name, member]) => idKey(name) === idKey(step) && mayName(member, rest));
}

const NONE: readonly string[] = [];

/** One document with all that the stack has declared of it so far, in one walk over the program. */
export class DeclaredDocument implements Comparer {
  readonly session: Session;
  readonly target: Target;
  readonly type: DocumentType;
  uses: readonly string[] = NONE;
  dependsOn: readonly string[] = NONE;
  /** Why the caller may not read some secrets that its declarations use, and what access that takes. */
  denials: readonly string[] = NONE;
  readonly keepOptions: KeepOptions[] = [];
  /** Set once a run holds its lock, so that what is picked from its free values stays free. */
  isLocked = false;
  /** Set once the service has ignored a call of this run, so that the next one writes the whole document. */
  needsWholeWrite = false;
  /** Set once the service has denied a call that stood in for many narrower ones. */
  needsSingleCalls = false;
  isBornInOwn = false;
  goal: Goal = PROGRAM;
  readonly #resolved = new Map<Declaration, Resolved>();

  constructor(session: Session, target: Target) {
    this.session = session;
    this.target = target;
    this.type = session.provider.describe(target);
  }

  get schema(): Comparer["schema"] {
    return this.type.schema;
  }

  get slowDigests(): Session["slowDigests"] {
    return this.session.slowDigests;
  }

  get declarations(): Declaration[] {
    return [...this.#resolved.keys()];
  }

  /** Whether the service made the document together with a parent that this very run has created. */
  get isNewborn(): boolean {
    return this.session.created.has(idKey(this.type.bornWith ?? ""));
  }

  /** Looks up whether this stack created the parent that the service made the document with. */
  async lookUpParent(): Promise<void> {
    const { bornWith } = this.type;
    if (bornWith === undefined || this.isBornInOwn) return;
    const { value } = await this.session.book.record(bornWith);
    this.isBornInOwn = isBrought(holdingOf(value, this.session.stack)?.claims);
  }

  /** What a route needs to know beside the values. */
  get routing(): Pick<RouteRequest, "write" | "isNew" | "isOneByOne"> {
    const asked = this.declarations.filter(({ write }) => write);
    const other = asked.find(({ write }) => write !== asked[0]?.write);
    if (other) {
      const reason = 'The stack declares it with both write: "put" and write: "patch".';
      throw blame(new GraftError("InvalidProgram", reason, { hint: "Keep one of them." }), other);
    }
    const write = this.needsWholeWrite ? "put" : asked[0]?.write;
    return {
      write,
      isOneByOne: this.needsSingleCalls,
      isNew: this.session.created.has(idKey(this.target.id)),
    };
  }

  /** The options that shape its requests, as a plan has them. */
  get requestOptions(): Pick<ResourcePlan, "apiVersion" | "write"> {
    const [apiVersion, { write }] = [this.target.version, this.routing];
    return { ...(apiVersion && { apiVersion }), ...(write && { write }) };
  }

  /** Whether the stack creates the document when it is missing. */
  get mayCreate(): boolean {
    return [...this.#resolved].some(([{ form }, { path }]) => form !== "existing" && path.length === 0);
  }

  /** Whether the outputs in its declarations have come out as they did in `other`. */
  isSameAs(other: DeclaredDocument): boolean {
    const bodies = (each: DeclaredDocument): unknown[] =>
      [...each.#resolved.values()].map(({ body }) => body);
    return this.target.id === other.target.id && isDeepStrictEqual(bodies(this), bodies(other));
  }

  /** Resolves more declarations of the document. `planned` is the same document in the plan of this run. */
  async include(
    declarations: readonly Declaration[],
    context: Context,
    {
      newContext,
      planned,
      standInId,
    }: Pick<Resolved, "newContext"> & { planned?: DeclaredDocument | undefined; standInId?: string },
  ): Promise<void> {
    for (const declaration of declarations) {
      if (this.#resolved.has(declaration)) continue;
      const { body, toWire = (same) => same } = declaration;
      const id = knownId(declaration, this.session.resolvedIds) ?? standInId;
      try {
        const path = typeof id === "string" ? this.session.provider.locate(id).path : [];
        const earlier = planned ? planned.#resolved.get(declaration) : undefined;
        const input = earlier?.isConstant ? body : await resolve(body, context);
        const wire = earlier?.isConstant ? earlier.body : toWire(input);
        this.#resolved.set(declaration, { path, newContext, body: wire, isConstant: input === body });
      } catch (error) {
        throw blame(error, declaration);
      }
    }
  }

  /** What is declared, given what is live: a resource that is missing also gets what counts only at creation. */
  async parts(live: Json | undefined): Promise<DeclaredPart[]> {
    const parts: DeclaredPart[] = [];
    for (const [declaration, resolved] of this.#resolved) {
      const { form, seed, protect, retainOnDelete: retain, adopt, mustBeNew, site } = declaration;
      const { path, body, newContext } = resolved;
      const isOnce = form === "onlyIfNotExists";
      const hasSeeds = isOnce || (form === "new" && seed !== undefined);
      if (hasSeeds && !resolved.seeds && valueAt(live, path, this.schema) === undefined) {
        resolved.seeds = [isOnce ? body : {}];
        const isNeeded = seed !== undefined && !this.#declaresAll(seed, path);
        if (isNeeded) {
          resolved.seeds.push(
            await resolve(seed, newContext()).catch((error) => Promise.reject(blame(error, declaration))),
          );
        }
      }
      const flags = {
        existing: form === "existing",
        createOnly: isOnce,
        protect,
        retain,
        adopt,
        mustBeNew,
        share: declaration.share,
        site,
      };
      const ignored = isOnce && !resolved.seeds ? body : undefined;
      const successors = this.#successorsOf(declaration);
      const { policies, allowsTwins } = declaration;
      parts.push({
        path,
        body: isOnce ? {} : body,
        seeds: resolved.seeds,
        ignored,
        policies,
        allowsTwins,
        successors,
        live,
        ...flags,
      });
    }
    return parts;
  }

  /** The declaration that the value at a path comes from: the innermost of those that name it. */
  declarerOf(path: Path): Declaration | undefined {
    const holders = [...this.#resolved]
      .filter(([, part]) => isDeepStrictEqual(part.path, path.slice(0, part.path.length)))
      .toSorted(([, a], [, b]) => a.path.length - b.path.length);
    const naming = holders.findLast(([, part]) => mayName(part.body, path.slice(part.path.length)));
    return (naming ?? holders.at(-1))?.[0];
  }

  #successorsOf(earlier: Declaration): DeclaredPart["successors"] {
    return earlier.supersededBy?.map(({ declaration: later, outline }) => {
      const resolved = this.#resolved.get(later);
      const { path } = this.session.provider.locate(nameOf(later));
      const isSameResource = later.form === "new" && idKey(nameOf(later)) === idKey(nameOf(earlier));
      const listsFrom = isSameResource ? path.length : Number.POSITIVE_INFINITY;
      return { path, body: resolved ? resolved.body : outline, isInStep: resolved !== undefined, listsFrom };
    });
  }

  /** What counts only at creation stops being declared, except for each resource whose creation `goesOn`. */
  dropSeeds(goesOn?: (path: Path) => boolean): void {
    for (const resolved of this.#resolved.values())
      if (resolved.seeds && !goesOn?.(resolved.path)) resolved.seeds = undefined;
  }

  /** A seed that other declarations make needless is not resolved, since that may fail or cost a read. */
  #declaresAll(seed: unknown, path: Path): boolean {
    const bodies = [...this.#resolved.values()].filter((each) => each.path.length === path.length);
    const isDeclared = (name: string): boolean =>
      bodies.some(
        ({ body }) => (unmarked(Reflect.get(Object(unmarked(body)), name)) ?? undefined) !== undefined,
      );
    return path.length === 0 && Object.keys(Object(seed)).every(isDeclared);
  }
}
