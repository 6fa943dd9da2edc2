import { GraftError } from "../base/errors.js";
import type { Scalar } from "../base/json.js";
import type { Path, Segment } from "../base/path.js";
import type { Schema } from "../base/schema.js";
import type { Declared } from "../tree/declared.js";
import type { PlacedPolicy } from "../values/declaration.js";

type Rule = "merge" | "upsert" | "replace" | "initial";

/** What a place inherits from those above it. */
export interface Position {
  readonly path: Path;
  readonly schema: Schema;
  readonly rule: Rule;
  readonly secret: boolean;
  readonly isEmptySecret?: boolean | undefined;
  readonly adopt: boolean;
  /** It counts at creation only, where every policy means `initial` and nothing has to be made absent. */
  readonly once?: boolean;
  /** Inside a list that is one value. */
  readonly atomic?: boolean;
  /** A list whose usual key does not tell its entries apart is one value, and no mistake. */
  readonly allowsTwins?: boolean | undefined;
  /** Those whose pattern has not matched a place above. */
  readonly policies?: readonly PlacedPolicy[] | undefined;
  /** The paths, from here, of the entry's key fields. */
  readonly keyFields?: readonly (readonly string[])[] | undefined;
}

export function invalid(path: Path, reason: string, hint: string): GraftError {
  return new GraftError("InvalidProgram", reason, { path, hint });
}

/** Only objects and lists are ever added to. */
const NOTHING_INSIDE = new Map<string, Declared>();

export function node(place: Position, kind: Declared["kind"], rest: Partial<Declared> = {}): Declared {
  const { rule, secret, adopt, path } = place;
  const exclusive = rule === "replace" || (rule === "upsert" && kind === "value");
  const initial = rule === "initial" && kind !== "absent";
  return {
    at: path.at(-1) ?? "",
    kind,
    value: rest.value,
    state: rest.state,
    inside: rest.inside ?? (kind === "object" || kind === "list" ? new Map() : NOTHING_INSIDE),
    exclusive,
    isSingleReplace: rest.isSingleReplace ?? false,
    initial,
    secret: rest.secret ?? secret,
    adopt,
    isKey: rest.isKey,
    hasUnsetEntry: rest.hasUnsetEntry,
    isEmptySecret: rest.isEmptySecret ?? (place.isEmptySecret || (secret && rest.value === "")),
    pattern: rest.pattern,
    missingOutputs: rest.missingOutputs,
    emptyPolicies: rest.emptyPolicies,
  };
}

function keyFieldsIn(at: Segment, paths: readonly (readonly string[])[]): Position["keyFields"] {
  const name = typeof at === "string" ? at.toLowerCase() : undefined;
  const inside = paths.filter((path) => path[0]?.toLowerCase() === name);
  return inside.length > 0 ? inside.map((path) => path.slice(1)) : undefined;
}

export function below(place: Position, at: Segment, schema: Schema): Position {
  const rule = place.rule === "upsert" && !schema.envelope ? "replace" : place.rule;
  const keyFields = place.keyFields && keyFieldsIn(at, place.keyFields);
  const { secret, isEmptySecret, adopt, once, atomic, policies, allowsTwins } = place;
  return {
    path: [...place.path, at],
    schema,
    rule,
    secret,
    isEmptySecret,
    adopt,
    once,
    atomic,
    keyFields,
    policies,
    allowsTwins,
  };
}

export function scalar(input: unknown, path: Path): Scalar {
  if (input === null || typeof input === "string" || typeof input === "boolean") return input;
  if (typeof input === "number" && Number.isFinite(input)) return input;
  if (input instanceof Date && !Number.isNaN(input.getTime())) return input.toISOString();
  const what =
    typeof input === "number" ? String(input) : `a ${Object(input).constructor?.name ?? typeof input}`;
  throw invalid(path, `The value is ${what}, which is not JSON.`, "For a resource, use its id.");
}
