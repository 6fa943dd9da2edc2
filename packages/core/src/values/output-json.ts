import { GraftError } from "../base/errors.js";
import type { Json } from "../base/json.js";
import { isPlain } from "./evaluation.js";
import { isMarked } from "./marked.js";

function isJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value === "object") return value === null || Array.isArray(value) || isPlain(value);
  return typeof value === "string" || typeof value === "boolean" || value === undefined;
}

/** A stack's output as the ledger holds it. */
export function outputJson(name: string, value: unknown): Json {
  const checked = (_member: string, part: unknown): unknown => {
    if (isJson(part)) return part;
    const kind = isMarked(part) ? "policy" : Object(part).constructor?.name;
    const what = typeof part === "number" ? String(part) : `a ${kind ?? typeof part}`;
    throw new GraftError("InvalidProgram", `The output "${name}" holds ${what}, which is not JSON.`, {
      hint: "Give plain values or outputs. For a resource, use its id.",
    });
  };
  return JSON.parse(JSON.stringify(value, checked));
}
