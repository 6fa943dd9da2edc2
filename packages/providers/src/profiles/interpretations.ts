import { isMarked, isPlain, mark, underMarks, unmarked } from "#core";

/* Building blocks for `Field.interpret`. */

/** A declared object with one member under `initial`, unless the program gives that member a policy itself. */
export function asInitial(declared: unknown, name: string): unknown {
  if (!isPlain(declared)) return declared;
  const hasPolicy = (value: unknown): boolean =>
    isMarked(value) && !["unknown", "missing", "secret"].includes(value.mark);
  return Object.fromEntries(
    Object.entries(declared).map(([key, value]) => [
      key,
      key.toLowerCase() === name.toLowerCase() && (value ?? null) !== null && !hasPolicy(value)
        ? mark("initial", value)
        : value,
    ]),
  );
}

/** For a place where one value means "let Azure choose", which is the same as declaring nothing. */
export function unless(sentinel: string | number): (declared: unknown) => unknown {
  return (declared) => (declared === sentinel ? undefined : declared);
}

/** The `properties` of a declared body, with their policies. */
export function propertiesOf(declared: unknown): unknown {
  return isPlain(declared) ? declared.properties : undefined;
}

/** Lets a flat child that is declared in its own shape stand in its parent's list. */
export function flatten(declared: unknown): unknown {
  if (!isPlain(declared) || !isPlain(unmarked(declared.properties))) return declared;
  const { properties, ...rest } = declared;
  return underMarks(properties, (members) => ({ ...rest, ...Object(members) }));
}
