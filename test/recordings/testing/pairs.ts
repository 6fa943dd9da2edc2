import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { JsonObject } from "#core";

/** What a client sent to Azure, and what Azure then showed. */
export interface Pair {
  /** Such as `Microsoft.App.jobs:4`: the file and the line. */
  readonly label: string;
  readonly type: string;
  readonly id: string;
  readonly apiVersion: string;
  readonly put: JsonObject;
  readonly get: JsonObject;
  /** The two differ only in spelling, order and defaults. */
  readonly same: boolean;
}

export const RECORDINGS = process.env.GRAFT_RECORDINGS;

function linesOf(...path: string[]): string[] {
  return readFileSync(join(RECORDINGS ?? "", ...path), "utf8")
    .trim()
    .split("\n");
}

export function loadPairs(): Pair[] {
  const files = new Map<string, string[]>();
  return linesOf("differences.jsonl").map((text) => {
    const { file, line, same } = JSON.parse(text);
    const lines = files.get(file) ?? linesOf("roundtrips", file);
    files.set(file, lines);
    return {
      ...JSON.parse(lines[line - 1] ?? ""),
      label: file.replace(/\.jsonl$/, `:${line}`),
      same,
    };
  });
}

/** Recorded changes to resources that existed. `put` is the body of the PUT or PATCH, and `get` the read before it. */
export function loadUpdates(): (Pair & { readonly method: "PUT" | "PATCH" })[] {
  return linesOf("updates.jsonl").map((text, index) => {
    const { body, before, ...rest } = JSON.parse(text);
    return { ...rest, put: body, get: before, label: `${rest.type}:${index + 1}`, same: false };
  });
}
