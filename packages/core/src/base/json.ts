/** A single JSON value. */
export type Scalar = string | number | boolean | null;
/** Any JSON value. */
export type Json = Scalar | readonly Json[] | JsonObject;
/** A JSON object. */
export interface JsonObject {
  readonly [name: string]: Json;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

/** The name under which an object holds `name`: that spelling, else one that differs only in case. */
export function spellingOf(object: JsonObject, name: string): string | undefined {
  if (Object.hasOwn(object, name)) return name;
  const lower = name.toLowerCase();
  return Object.keys(object).find((key) => key.toLowerCase() === lower);
}

/** Follows property names without regard to case. Inherited names such as `constructor` are not members. */
export function memberOf(value: Json | undefined, ...names: readonly string[]): Json | undefined {
  let current = value;
  for (const name of names) {
    if (!isObject(current)) return undefined;
    const spelling = spellingOf(current, name);
    current = spelling === undefined ? undefined : current[spelling];
  }
  return current;
}

/** JSON text with sorted keys, so that equal values give equal text. */
export function stableText(value: unknown, indent?: string): string {
  if (typeof value !== "object" && typeof value !== "symbol") return JSON.stringify(value) ?? "null";
  const sorted = (_name: string, member: unknown): unknown => {
    // JSON would drop a marker (see markers.ts), and two different values would then give one text.
    if (typeof member === "symbol") return { marker: member.description };
    if (!isObject(member)) return member;
    return Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)));
  };
  return JSON.stringify(value, sorted, indent) ?? "null";
}
