import type { EmptyPolicy, MissingOutput } from "../tree/declared.js";
import { isPlain } from "../values/evaluation.js";
import { isMarked } from "../values/marked.js";

/* Finds the places where a program seems to declare something, and has no value for it. */

/** The outputs with no value at any depth of an input. They count as standing at the member `name`. */
export function missingIn(input: unknown, name: string | undefined): MissingOutput[] {
  if (isMarked(input))
    return input.mark === "missing" ? [{ name, hint: input.hint }] : missingIn(input.value, name);
  return Array.isArray(input) || isPlain(input)
    ? Object.values(input).flatMap((part) => missingIn(part, name))
    : [];
}

const NEED_A_VALUE = ["merge", "upsert", "replace", "initial", "temporary", "existing"];

/** The policy at a member or an entry if it is around nothing, as `replace(process.env.IMAGE)` is when that is unset. */
export function emptyPolicyAt(input: unknown, name: string | undefined): EmptyPolicy[] {
  if (!isMarked(input) || !NEED_A_VALUE.includes(input.mark)) return [];
  return (input.value ?? undefined) === undefined
    ? [{ name, policy: input.mark }]
    : emptyPolicyAt(input.value, name);
}
