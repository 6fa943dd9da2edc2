import type { OutputMethods } from "./output.js";

declare const governs: unique symbol;

/** A value under `merge`, `upsert`, `replace`, `initial` or `absent`. */
export interface Policy<T> {
  /** Only for the type checker. */
  readonly [governs]: T;
}

/** An object whose members may be outputs and policies. It has a name so that the compiler's errors are short. */
export type Fields<T> = { readonly [Name in keyof T]?: Input<T[Name]> };

/**
 * A `T` whose members and entries may be outputs and policies, at any depth. Text comes first, since an enum's
 * `string & {}` also counts as an object. `NoInfer` keeps a generic caller from taking an output itself for the `T`.
 */
export type Shape<T> = T extends string
  ? NoInfer<T>
  : T extends Date | Uint8Array
    ? NoInfer<T> | string
    : T extends readonly (infer Entry)[]
      ? readonly Input<Entry>[]
      : T extends object
        ? Fields<T>
        : T;

type IsUnion<T, Whole = T> = T extends unknown ? ([Whole] extends [T] ? false : true) : never;

/**
 * `Fields<T>` where `T` is one object type with named properties. For a misspelt property, the compiler suggests only
 * names that every member of a union has, so the output and the policy in an `Input` are given those names too.
 */
type Spelling<T> = [T] extends [string | number | boolean | Date | Uint8Array | readonly unknown[]]
  ? unknown
  : [keyof T] extends [never]
    ? unknown
    : string extends keyof T
      ? unknown
      : true extends IsUnion<T>
        ? unknown
        : Fields<T>;

/** An output of a `T`. */
export type OutputOf<T> = OutputMethods<T | undefined> & Spelling<Exclude<T, null | undefined>>;

/** A promise of a `T`, which counts as an output. */
export type PromiseOf<T> = Promise<T | undefined> & Spelling<Exclude<T, null | undefined>>;

/** A policy on a `T`. */
export type PolicyOn<T> = Policy<T> & Spelling<Exclude<T, null | undefined>>;

/** `Value` while `T` is a type parameter, whose names the compiler cannot know, and `never` once it is a real type. */
export type WhileGeneric<T, Value> = { value: Value }[[T] extends [never] ? "value" : never];

/** What may be declared where a `T` is wanted. `undefined` and `null` mean not declared. */
export type Input<T> =
  | Shape<T>
  | OutputOf<T>
  | PromiseOf<T>
  | PolicyOn<T>
  | WhileGeneric<T, OutputMethods<T | undefined> | Policy<NonNullable<T>>>
  | undefined
  | null;
