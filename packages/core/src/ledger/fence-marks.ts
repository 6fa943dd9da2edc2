import { randomUUID } from "node:crypto";
import type { Ledger } from "../base/ledger.js";
import type { ResourceRecord } from "../claims/record.js";
import { RECORD_FOLDER, recordKey } from "./entries.js";
import { entryText } from "./format.js";

/*
 * A `share` also holds for the documents inside its resource. So that a plan need not read the record of each
 * document's parent and group, a record with a `share` has a mark in a folder of its own, and one listing finds them.
 * The record decides: a mark is written before it and removed after it, and a mark too many costs only a read.
 */

const FENCE_FOLDER = "fences/";

function markKey(id: string): string {
  return FENCE_FOLDER + recordKey(id).slice(RECORD_FOLDER.length);
}

function hasFence({ holdings }: ResourceRecord): boolean {
  return holdings.some(({ claims }) => claims?.share);
}

const never = (): boolean => false;

/** Gives a test of whether a document's record may have a `share`. */
export async function readFenceMarks(ledger: Ledger): Promise<(id: string) => boolean> {
  const keys = new Set(await ledger.list(FENCE_FOLDER));
  return keys.size > 0 ? (id) => keys.has(markKey(id)) : never;
}

/** Saves a record, and keeps its mark in step. `save` gives `undefined` if it has lost a race. */
export async function withFenceMark<Saved>(
  ledger: Ledger,
  { before, after }: { before: ResourceRecord; after: ResourceRecord },
  save: () => Promise<Saved | undefined>,
): Promise<Saved | undefined> {
  if (hasFence(before) === hasFence(after)) return save();
  const key = markKey(after.id);
  const mark = await ledger.read(key);
  // The text is new each time, so that a run which has just ended an earlier `share` fails to remove this mark.
  const text = entryText({ id: after.id, nonce: randomUUID() });
  if (hasFence(after) && (await ledger.write(key, text, mark?.version)) === undefined) return undefined;
  const saved = await save();
  if (saved && mark && !hasFence(after)) await ledger.remove(key, mark.version);
  return saved;
}
