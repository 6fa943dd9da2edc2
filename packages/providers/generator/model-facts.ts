/* The files under generated/models, one per SDK: all that the build needs to write classes and their types. */

/** A word such as `string` or `date`, or the name of a model, an enum or a union. Otherwise a type that has no name. */
export type ModelType =
  | string
  | { readonly list: ModelType }
  | { readonly map: ModelType }
  | { readonly oneOf: readonly ModelType[] }
  | { readonly value: string | number | boolean };

/** The class of one ARM type. */
export interface ClassFacts {
  readonly type: string;
  readonly fixedName?: string | undefined;
  readonly version: string;
  readonly placement: string;
  /** The PUT model, and those of its properties that follow from the id. */
  readonly put?: ModelType | undefined;
  readonly own?: readonly string[] | undefined;
  readonly get: ModelType;
  readonly actions?: Readonly<Record<string, ModelType>> | undefined;
}

export interface ModelsFile {
  readonly sdk: { readonly name: string; readonly version: string };
  /** By `module/ClassName`. */
  readonly classes: Readonly<Record<string, ClassFacts>>;
  /** A property's key is written as in TypeScript: `readonly fqdn?`. `*` stands for any other member. */
  readonly models: Readonly<Record<string, Readonly<Record<string, ModelType>>>>;
  readonly unions: Readonly<Record<string, readonly ModelType[]>>;
  /** The known values of text that may have others too. */
  readonly enums: Readonly<Record<string, readonly string[]>>;
}

/** `@azure/arm-mysql-flexible` has the file `mysql-flexible.json`. */
export const shortName = (sdk: string): string => sdk.replace(/^.*?arm-/, "");
