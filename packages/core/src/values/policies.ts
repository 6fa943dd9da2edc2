import { GraftError } from "../base/errors.js";
import type { OutputOf, Policy, PromiseOf, Shape, WhileGeneric } from "./input.js";
import { type Choice, type Mark, mark } from "./marked.js";
import type { OutputMethods } from "./output.js";

/** Options of `merge` and `upsert` on a list. */
export interface ListOptions {
  /**
   * The field or fields that tell entries apart. With `[]`, the list is one value. Default: the type's own key, else
   * `name`, else `id`.
   */
  readonly key?: string | readonly string[];
  /** The list is a set of plain values, such as addresses: each is an entry, and order means nothing. Default: `false`. */
  readonly set?: boolean;
}

// biome-ignore lint/suspicious/noExplicitAny: a policy kept in a variable has no context to infer from, and must fit anywhere
type Anything = any;
/** Like `NoInfer`, but gone once `T` is known, so that an error points at the misspelt property inside a list. */
type FromContext<T, Value> = [Value][T extends unknown ? 0 : never];
type Governed<T> = FromContext<
  T,
  Shape<T> | OutputOf<T> | PromiseOf<T> | WhileGeneric<T, OutputMethods<T | undefined>> | undefined | null
>;

function policy<T>(kind: Mark, value: unknown, options?: ListOptions): Policy<T> {
  const unknown = Object.keys(Object(options ?? {})).find((name) => name !== "key" && name !== "set");
  if (unknown !== undefined) {
    const what =
      typeof options === "object" ? `no option ${JSON.stringify(unknown)}` : "an object for its options";
    throw new GraftError("InvalidProgram", `${kind}() takes ${what}.`, { hint: 'Write { key: "name" }.' });
  }
  const key = typeof options?.key === "string" ? [options.key] : options?.key;
  if (
    key !== undefined &&
    !(Array.isArray(key) && key.every((field) => field && typeof field === "string"))
  ) {
    throw new GraftError("InvalidProgram", `The \`key\` of ${kind}() names no fields.`, {
      hint: 'Give a field such as "name", a list of fields, or [] for a list that is one value.',
    });
  }
  if (options?.set !== undefined && (typeof options.set !== "boolean" || (options.set && key))) {
    throw new GraftError(
      "InvalidProgram",
      `The \`set\` of ${kind}() must be true or false, and cannot go with a \`key\`.`,
      {
        hint: "Give { set: true } for a list of plain values, or { key } for a list of objects.",
      },
    );
  }
  return { ...mark(kind, value, key), isSet: options?.set } as unknown as Policy<T>;
}

/** Sets what it names, at every depth, and keeps the rest. This is the default. */
export function merge<T = Anything>(value: Governed<T>, options?: ListOptions): Policy<T> {
  return policy("merge", value, options);
}

/** Each entry that it names is wholly this stack's. The other entries stay. */
export function upsert<T = Anything>(value: Governed<T>, options?: ListOptions): Policy<T> {
  return policy("upsert", value, options);
}

/** Exactly this: everything else under it is removed. It never recreates the resource. */
export function replace<T = Anything>(value: Governed<T>): Policy<T> {
  return policy("replace", value);
}

/** Written once, if absent. After that it is never changed and never removed. */
export function initial<T = Anything>(value: Governed<T>): Policy<T> {
  return policy("initial", value);
}

/** This property must not be there. In a list, `absent({ name: "b" })` names an entry. */
export function absent<T = Anything>(entry?: Governed<T>): Policy<T> {
  return policy("absent", entry);
}

/**
 * Sets a single value with no overwrite guard, and puts the earlier one back when it leaves the program, unless someone
 * has changed it since. Of several stacks that declare it, the last to leave does that. It cannot be a secret.
 */
export function temporary<T = Anything>(value: Governed<T>): Policy<T> {
  return policy("temporary", value);
}

/** In a list: this entry must be there already, so a mistyped name fails the plan and adds nothing. */
export function existing<T = Anything>(entry: Governed<T>): Policy<T> {
  return policy("existing", entry);
}

/** A value that is picked from what the live document has free, under its lock, and is kept from then on. */
export function chosen<T>(name: string, choose: Choice["choose"]): Policy<T> {
  return { ...mark("chosen"), choice: { name, choose } } as unknown as Policy<T>;
}
