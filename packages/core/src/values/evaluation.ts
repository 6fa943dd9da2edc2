import { GraftError, messageOf } from "../base/errors.js";
import type { Json } from "../base/json.js";
import { LIMITS } from "../base/limits.js";
import type { Query, Target } from "../base/provider.js";
import type { Site } from "../base/site.js";
import type { StackRef } from "../base/stack-ref.js";
import type { Declaration } from "./declaration.js";
import type { Expansion } from "./expansion.js";
import { isMarked, mark } from "./marked.js";

export const NODE: unique symbol = Symbol.for("graft.output");
export const KNOWN = "known";

export interface Known {
  readonly state: typeof KNOWN;
  readonly secret: boolean;
  readonly value: unknown;
  /** It is, or was made from, a secret that is the empty text. A CI system gives that for a secret that is not set up. */
  readonly isEmptySecret?: boolean | undefined;
  /** When there is no value because a member does not exist: a sentence that names those which do. */
  readonly hint?: string | undefined;
}

/** One `apply` of a program. */
export interface Callback {
  readonly change: (value: unknown) => unknown;
  /** Where the program passed it. */
  readonly site?: Site | undefined;
}

/** What an output turned out to be. `unset` is a secret that is not set or may not be read. */
export type Evaluation = Known | { readonly state: "unknown" | "unset"; readonly secret: boolean };

/** A resource as outputs see it. */
export interface Snapshot {
  readonly value: Json | undefined;
  /** The same, with its secrets masked. */
  readonly masked: Json | undefined;
  /** A plan expects a write, so `value` is a prediction with gaps. */
  readonly pending: boolean;
  /** With `pending`: what is live now, unless the resource is yet to be created. */
  readonly current?: Json | undefined;
  /** Set when `value` may lack members, as a glance does. It reads the whole resource. */
  readonly whole?: (() => Promise<Snapshot>) | undefined;
}

export interface QueryOptions {
  /** The declared resource that has to be there before the query is asked. */
  readonly source?: Declaration | undefined;
  readonly secret?: boolean | undefined;
}

/** What a run lends to outputs. They keep no state, so one program can run many times. */
export interface Context {
  /** `names` lead to the member that the output reads. */
  live(declaration: Declaration, names: readonly string[]): Promise<Snapshot>;
  lookup(target: Target): Promise<Snapshot>;
  action(declaration: Declaration, name: string): Promise<Evaluation>;
  /** The answer of an action on any resource, at once. The caller waits for what has to come first. */
  fetch(target: Target, name: string, body?: Json): Promise<Evaluation>;
  /** What a declaration that stands for others has given in this run. */
  expansionOf(declaration: Declaration): Expansion | undefined;
  query(query: Query, options: QueryOptions): Promise<Evaluation>;
  stackOutput(stack: StackRef, name: string): Promise<Evaluation>;
  /** Keeps a secret out of all messages from here on. */
  hide(value: unknown): void;
  callProgram(callback: Callback, input: Known): Promise<unknown>;
}

/** The inside of an output. */
export interface Evaluator {
  /** The declaration that it reads. */
  readonly source?: Declaration;
  /** What it is made from, to search for dependencies. */
  readonly inputs?: unknown;
  /** What it reads of its source, or does to its inputs, for a recipe. */
  readonly step?: () => string;
  /** It is a `secret()`. */
  readonly isSecret?: boolean;
  evaluate(context: Context): Promise<Evaluation>;
  member?(name: string): Evaluator;
}

const promised = new WeakMap<Promise<unknown>, Evaluator>();

/** A promise counts as an output of what it resolves to. If it rejects, the plan that waits for it fails. */
function evaluatorOfPromise(promise: Promise<unknown>): Evaluator {
  const known = promised.get(promise);
  if (known) return known;
  const settled = Promise.allSettled([promise]);
  const evaluator: Evaluator = {
    async evaluate(context): Promise<Evaluation> {
      const [result] = await settled;
      if (result.status === "fulfilled") return evaluate(result.value, context);
      if (GraftError.is(result.reason)) throw result.reason;
      throw new GraftError(
        "InvalidProgram",
        `A promise in the program was rejected: ${messageOf(result.reason)}`,
      );
    },
  };
  promised.set(promise, evaluator);
  return evaluator;
}

export function evaluatorOf(value: unknown): Evaluator | undefined {
  if (value instanceof Promise) return evaluatorOfPromise(value);
  return typeof value === "object" && value !== null && NODE in value
    ? (value[NODE] as Evaluator)
    : undefined;
}

export function isPlain(value: unknown): value is Readonly<Record<string, unknown>> {
  if (typeof value !== "object" || value === null || NODE in value || isMarked(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Visits every output and every text in an input, map keys included. It does not look inside outputs. */
function scan(input: unknown, visit: (found: Evaluator | string) => void, depth = 0): void {
  if (depth > LIMITS.depth) {
    const reason = `A value is nested more than ${LIMITS.depth} levels deep, or contains itself.`;
    throw new GraftError("LimitExceeded", reason, { hint: "Flatten it, or remove the circular reference." });
  }
  const found = typeof input === "string" ? input : evaluatorOf(input);
  if (found !== undefined) visit(found);
  else if (isMarked(input)) scan(input.value, visit, depth + 1);
  else if (Array.isArray(input)) for (const entry of input) scan(entry, visit, depth + 1);
  else if (isPlain(input)) {
    for (const name of Object.keys(input)) {
      visit(name);
      scan(input[name], visit, depth + 1);
    }
  }
}

/** The declarations that an input reads and the texts in it, inside its outputs too. */
export function mentionsOf(input: unknown): { sources: Declaration[]; texts: string[] } {
  const texts: string[] = [];
  const evaluators = new Set<Evaluator>();
  const visit = (found: Evaluator | string): unknown =>
    typeof found === "string" ? texts.push(found) : evaluators.add(found);
  scan(input, visit);
  // A set's iterator reaches what is added on the way.
  for (const { inputs } of evaluators) scan(inputs, visit);
  return { sources: [...new Set([...evaluators].flatMap(({ source }) => source ?? []))], texts };
}

/** Node ends the process when a promise rejects with no listener, which could happen before a plan waits for it. */
export function listenToPromises(input: unknown): void {
  try {
    mentionsOf(input);
  } catch {
    // The value is too deep. The plan reports that.
  }
}

function substitute(input: unknown, valueFor: (evaluator: Evaluator) => unknown): unknown {
  const evaluator = evaluatorOf(input);
  if (evaluator) return valueFor(evaluator);
  if (isMarked(input)) return { ...input, value: substitute(input.value, valueFor) };
  if (Array.isArray(input)) return input.map((entry) => substitute(entry, valueFor));
  if (!isPlain(input)) return input;
  return Object.fromEntries(
    Object.entries(input).map(([name, member]) => [name, substitute(member, valueFor)]),
  );
}

/** An output that is reached by many ways is evaluated once for each reader. */
const evaluations = new WeakMap<Context, Map<Evaluator, Promise<Evaluation>>>();

/** While an evaluator starts on its inputs: how many outputs are waiting for those, one behind the other. */
let chainLength = 0;

/** Starts an evaluator on a fresh call stack, which a long chain of outputs would otherwise overflow. */
async function start(evaluator: Evaluator, context: Context, length: number): Promise<Evaluation> {
  if (length > LIMITS.chain) {
    const reason = `An output is made through more than ${LIMITS.chain} apply() calls in a row.`;
    throw new GraftError("LimitExceeded", reason, {
      hint: "Gather the values with all(), and loop inside one apply().",
    });
  }
  await Promise.resolve();
  chainLength = length;
  try {
    return evaluator.evaluate(context);
  } finally {
    chainLength = 0;
  }
}

function evaluateOnce(evaluator: Evaluator, context: Context): Promise<Evaluation> {
  const known = evaluations.get(context) ?? new Map<Evaluator, Promise<Evaluation>>();
  const evaluation = known.get(evaluator) ?? start(evaluator, context, chainLength + 1);
  evaluations.set(context, known.set(evaluator, evaluation));
  return evaluation;
}

async function evaluateEach(input: unknown, context: Context): Promise<Map<Evaluator, Evaluation>> {
  const evaluators = new Set<Evaluator>();
  scan(input, (found) => typeof found !== "string" && evaluators.add(found));
  const pairs = [...evaluators].map(async (each) => [each, await evaluateOnce(each, context)] as const);
  return new Map(await Promise.all(pairs));
}

/** Evaluates an input as a whole: one unknown or secret part makes all of it so. */
export async function evaluate(input: unknown, context: Context): Promise<Evaluation> {
  const results = await evaluateEach(input, context);
  const parts = [...results.values()];
  const secret = parts.some((part) => part.secret);
  for (const state of ["unset", "unknown"] as const) {
    if (parts.some((part) => part.state === state)) return { state, secret };
  }
  const value = substitute(input, (evaluator) => {
    const result = results.get(evaluator);
    // A copy, since a callback may sort or change what it is given.
    return result?.state === KNOWN ? substitute(result.value, () => undefined) : undefined;
  });
  const isEmptySecret = parts.some((part) => part.state === KNOWN && part.isEmptySecret);
  const hint = parts.flatMap((part) => (part.state === KNOWN && part.hint) || [])[0];
  return { state: KNOWN, secret, value, isEmptySecret, hint };
}

/** Node puts U+FFFD in place of each letter that is not UTF-8, however the program imports or reads the file. */
function checkIsDecoded(input: unknown): void {
  if (!mentionsOf(input).texts.some((text) => text.includes("\uFFFD"))) return;
  const reason = "A text holds the replacement character U+FFFD, so its file is probably not saved as UTF-8.";
  throw new GraftError("InvalidProgram", reason, {
    hint: "Save the file that the text comes from as UTF-8.",
  });
}

/** Marks the places in an output's value that have no value, as `url` in `apply((all) => ({ url: all.misspelt }))`. */
function withMissingMarked(value: unknown): unknown {
  if (value === undefined || value === null) return mark("missing", value);
  if (isMarked(value))
    return value.mark === "absent" || value.value === undefined
      ? value
      : { ...value, value: withMissingMarked(value.value) };
  if (Array.isArray(value)) return value.map(withMissingMarked);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, withMissingMarked(member)]));
}

/**
 * Replaces each output by its value, and marks the unknown, missing and secret ones where they stand. An input with no
 * output is given back itself.
 */
export async function resolve(input: unknown, context: Context): Promise<unknown> {
  checkIsDecoded(input);
  const results = await evaluateEach(input, context);
  if (results.size === 0) return input;
  return substitute(input, (evaluator) => {
    const result = results.get(evaluator);
    if (result?.state === "unset") return mark("secret");
    if (result?.state !== KNOWN) return result?.secret ? mark("secret", mark("unknown")) : mark("unknown");
    const { secret, hint, isEmptySecret } = result;
    if (result.value === undefined || result.value === null) return { ...mark("missing"), hint };
    const value = withMissingMarked(result.value);
    return secret ? { ...mark("secret", value), isEmptySecret } : value;
  });
}
