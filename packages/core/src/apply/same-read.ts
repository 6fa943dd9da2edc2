import { isDeepStrictEqual } from "node:util";
import { isList, isObject, type Json } from "../base/json.js";
import type { Live } from "../base/provider.js";
import type { Schema } from "../base/schema.js";

function isSameValue(a: Json | undefined, b: Json | undefined, schema: Schema): boolean {
  if (a === b || schema.readOnly) return true;
  if (isList(a) && isList(b)) {
    return a.length === b.length && a.every((entry, index) => isSameValue(entry, b[index], schema.entry()));
  }
  if (!isObject(a) || !isObject(b)) return isDeepStrictEqual(a, b);
  return Object.keys({ ...a, ...b }).every((name) => isSameValue(a[name], b[name], schema.member(name)));
}

/**
 * Whether a call that was built from one read is just as right for another. Read-only values may differ, since no
 * call carries them. All else that a provider keeps with a read, such as the etag, has to be the same.
 */
export function isSameRead(a: Live | undefined, b: Live | undefined, schema: Schema): boolean {
  if (!a || !b) return a === b;
  return isDeepStrictEqual({ ...a, value: {} }, { ...b, value: {} }) && isSameValue(a.value, b.value, schema);
}
