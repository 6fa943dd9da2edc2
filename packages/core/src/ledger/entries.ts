import { hash } from "node:crypto";
import { GraftError } from "../base/errors.js";
import { idKey } from "../base/ids.js";
import type { Json } from "../base/json.js";
import { type StackRef, stackKey } from "../base/stack-ref.js";

/* The entries of a ledger beside the records, and the key under which each entry is stored. */

/** Where to find a stack's holdings. It names each document before the document's record names the stack. */
export interface StackIndex extends StackRef {
  /** The API version of each document, by id. */
  readonly resources: Readonly<Record<string, string | null>>;
  readonly outputs: Readonly<Record<string, Json>>;
  /** See `Plan.literalOutputs`. */
  readonly literalOutputs?: readonly string[] | undefined;
  /** Set while a rename is under way. */
  readonly renaming?: { readonly from: string; readonly to: string } | undefined;
}

export const HEADER_KEY = "ledger.json";
export const INDEX_FOLDER = "stacks/";
export const RECORD_FOLDER = "resources/";

export function indexKey(stack: StackRef): string {
  return `${INDEX_FOLDER}${stackKey(stack).replace("/", "-")}.json`;
}

/** The resource's name, for people who read a diff, then a digest of its id. */
export function recordKey(id: string): string {
  const key = idKey(id);
  const name = key.slice(key.lastIndexOf("/") + 1).replace(/[^a-z0-9]+/g, "-");
  return `${RECORD_FOLDER}${name.slice(0, 40)}-${hash("sha256", key, "hex").slice(0, 24)}.json`;
}

/** Half of a stack's claims would look like another stack's. */
export function checkNotRenaming(index: StackIndex | undefined): void {
  if (!index?.renaming) return;
  const { from, to } = index.renaming;
  throw new GraftError("Ledger", `The rename of stack "${from}" to "${to}" is not finished.`, {
    hint: `Run \`graft stack rename ${from} ${to}\` again.`,
  });
}
