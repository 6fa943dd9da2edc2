import {
  type Context,
  type Declaration,
  type Evaluation,
  evaluate,
  GraftError,
  isList,
  type Json,
  liveOutput,
  memberOf,
  mentionsOf,
  type Provider,
  type Snapshot,
} from "#core";
import { fromPlain, Gap, labelled, Missing, type Question, SECRET, toPlain, type Value } from "#templates";
import { sameId } from "../base/ids.js";
import { QUESTIONS } from "../provider/queries.js";

/* Answers a template's `reference()`, `list*()` and Key Vault references from the run that it is part of. */

type Of<Kind extends Question["kind"]> = Extract<Question, { kind: Kind }>;
export type AboutResource = Exclude<Question, { kind: "given" }>;

/** How the resource that a question is about stands to the stack's declarations. */
export interface Standing {
  readonly id: string | undefined;
  /** The last declaration of that very resource that can come before the question. */
  readonly own: Declaration | undefined;
  /** The same for each resource that it lies in. */
  readonly outer: readonly Declaration[];
  /** All else that comes first, and so may bring it into being. */
  earlier(): readonly Declaration[];
}

/** A declaration that is in no program. Outputs read it as it is now, and it leaves no claim. */
export function undeclared(id: string, version: string | undefined): Declaration {
  return {
    id,
    form: "existing",
    version: version === undefined ? undefined : { name: version, pinned: true },
    body: {},
  };
}

export const isNotFound = (error: unknown): boolean =>
  GraftError.is(error) && (error.code === "NotFound" || error.details.status === 404);

const namesOf = (declarations: readonly Declaration[]): string[] =>
  declarations.flatMap(({ id, label }) => (typeof id === "string" ? id : (label ?? [])));

/** A value of the engine's as the evaluator has it. `sources` are what has to be written if it is unknown. */
export function valueOfEvaluation(result: Evaluation, sources: readonly Declaration[]): Value | Missing {
  const label = result.secret ? SECRET : undefined;
  if (result.state !== "known") return new Gap(result.state, label, namesOf(sources));
  if (result.value === undefined && result.hint) return new Missing(result.hint);
  return labelled(fromPlain(result.value), label);
}

const isNew = ({ pending, current }: Snapshot): boolean => pending && current === undefined;

export class LiveValues {
  constructor(
    private readonly context: Context,
    private readonly provider: Provider,
  ) {}

  async given({ input }: Of<"given">): Promise<Value | Missing> {
    return valueOfEvaluation(await evaluate(input, this.context), mentionsOf(input).sources);
  }

  async about(question: AboutResource, standing: Standing): Promise<Value | Missing> {
    const label = question.kind === "read" ? undefined : SECRET;
    if (question.isIdSecret && standing.id) this.provider.withhold(standing.id);
    try {
      if (question.kind === "read" && standing.own)
        return await this.#readDeclared(question, standing.own, standing);
      const awaited = await this.#awaited(question, standing);
      if (awaited.length > 0) return new Gap("unknown", label, namesOf(awaited));
      const id =
        standing.id ??
        String(memberOf((await this.context.live(standing.own as Declaration, ["id"])).value, "id"));
      if (question.kind === "read")
        return await this.#read(undeclared(id, question.apiVersion), question.path);
      return await (question.kind === "action"
        ? this.#action(question, id)
        : this.#secret(question, id, standing));
    } catch (error) {
      if (!isNotFound(error)) throw error;
      if (question.kind === "read" && question.mayBeAbsent) return null;
      const awaited = await this.#those(standing.earlier(), ({ pending }) => pending);
      if (awaited.length === 0) throw error;
      return new Gap("unknown", label, namesOf(awaited));
    }
  }

  async #those(
    declarations: readonly Declaration[],
    test: (snapshot: Snapshot, declaration: Declaration) => boolean,
  ): Promise<Declaration[]> {
    const snapshots = await Promise.all(declarations.map((each) => this.context.live(each, ["id"])));
    return declarations.filter((each, index) => test(snapshots[index] as Snapshot, each));
  }

  /** The declarations whose planned write could change the answer. A resource's keys stay when it is updated. */
  #awaited(question: AboutResource, { id, own, outer }: Standing): Promise<Declaration[]> {
    const address = id === undefined ? undefined : this.provider.locate(id);
    const isPartOf = ({ id: other }: Declaration): boolean =>
      typeof other === "string" &&
      Boolean(address?.path.length) &&
      sameId(this.provider.locate(other).document, address?.document ?? "");
    const isAbsentForNow = question.kind === "read" && question.mayBeAbsent;
    return this.#those(
      isAbsentForNow ? [] : [...outer, ...(own ? [own] : [])],
      (snapshot, each) => isNew(snapshot) || (snapshot.pending && isPartOf(each)),
    );
  }

  /** A member that the declaration's API version lacks may be in the one that the template asks for. */
  async #readDeclared(
    { path, apiVersion }: Of<"read">,
    own: Declaration,
    { id }: Standing,
  ): Promise<Value | Missing> {
    const value = await this.#read(own, path);
    const isOtherVersion = id !== undefined && apiVersion !== own.version?.name;
    return value instanceof Missing && isOtherVersion
      ? this.#read(undeclared(id, apiVersion), path).catch(() => value)
      : value;
  }

  async #read(declaration: Declaration, path: readonly string[]): Promise<Value | Missing> {
    const value = valueOfEvaluation(await evaluate(liveOutput(declaration, undefined, path), this.context), [
      declaration,
    ]);
    if (!(value instanceof Missing)) return value;
    // To outputs a null is a missing member, and to a template it is a value.
    const snapshot = await this.context.live(declaration, path);
    const { value: body } = (await snapshot.whole?.()) ?? snapshot;
    const found = path.reduce<Json | undefined>(
      (at, name) => (isList(at) ? at[Number(name)] : memberOf(at, name)),
      body,
    );
    return found === null ? null : value;
  }

  async #action({ name, apiVersion, body }: Of<"action">, id: string): Promise<Value | Missing> {
    const request = body === undefined ? undefined : (toPlain(body) as Json);
    return valueOfEvaluation(await this.context.fetch({ id, version: apiVersion }, name, request), []);
  }

  async #secret({ name, version }: Of<"secret">, vault: string, { own }: Standing): Promise<Value | Missing> {
    const query = { id: `${vault}/secrets/${name}`, question: QUESTIONS.secretValue, argument: version };
    return valueOfEvaluation(
      await this.context.query(query, { source: own, secret: true }),
      own ? [own] : [],
    );
  }
}
