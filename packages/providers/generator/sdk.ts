/* What the generator learns from one SDK, whichever way the SDK is built. */

import type { CallOption } from "../src/catalogue/format.js";
import type { Encoding } from "../src/catalogue/shape.js";

export type { Encoding };

export type TypeRef =
  | { readonly kind: "string" | "number" | "boolean" | "date" | "bytes" | "any" | "null" | Encoding }
  | { readonly kind: "literal"; readonly value: number | boolean }
  | {
      readonly kind: "enum";
      readonly name: string;
      readonly values: readonly string[];
      readonly closed: boolean;
    }
  | { readonly kind: "list" | "map"; readonly of: TypeRef }
  | { readonly kind: "union"; readonly name?: string; readonly of: readonly TypeRef[] }
  | { readonly kind: "model"; readonly name: string };

export interface Property {
  readonly name: string;
  readonly type: TypeRef;
  readonly readOnly: boolean;
  readonly required: boolean;
  /** The SDK's description. Facts are derived from it, and it is never committed. */
  readonly doc: string;
}

/** Where a property lies in the REST body. An empty path spreads it into its object. */
export interface Wire {
  readonly path: readonly string[];
  readonly encoding?: Encoding | undefined;
}

export interface Operation {
  readonly method: string;
  /** With `{parameter}` holes and no query. */
  readonly path: string;
  readonly version: string | undefined;
  /** The names of the types of the request's body and of the answer. */
  readonly body: string | undefined;
  readonly result: string | undefined;
  /** It cannot be called without a body or a query. */
  readonly needsInput: boolean;
  /** The values of the path parameters that are enums. */
  readonly choices: ReadonlyMap<string, readonly string[]>;
  /** Its query parameters and headers, less those that every call has. */
  readonly options: readonly CallOption[];
}

/** The types that an SDK declares. */
export interface Types {
  resolve(name: string): TypeRef;
  /** With the inherited ones. An index signature is a property named `*`. */
  properties(model: string): readonly Property[];
  doc(name: string): string;
}

export interface Sdk {
  readonly name: string;
  readonly types: Types;
  readonly operations: readonly Operation[];
  /** By property name. */
  wires(model: string): ReadonlyMap<string, Wire>;
}

/** The query parameters and headers that say nothing about one operation. */
export const isRoutine = (name: string): boolean =>
  /^(api-version|accept(-language)?|content-type|x-ms-client-request-id)$/i.test(name);

export function fail(reason: string): never {
  throw new Error(reason);
}
