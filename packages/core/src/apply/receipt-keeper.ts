import { messageOf } from "../base/errors.js";
import type { ReceiptFile } from "../base/history.js";
import { idKey } from "../base/ids.js";
import { isList } from "../base/json.js";
import type { SideEffect } from "../base/plan.js";
import type { Live } from "../base/provider.js";
import { sharedRead } from "../base/shared-read.js";
import { holdingOf } from "../claims/record.js";
import type { DocumentMerge } from "../plan/document/merge-document.js";
import type { Session } from "../plan/session/session.js";
import { joinPairs } from "../receipts/earlier-ownership.js";
import { Journal, type JournalCall } from "../receipts/journal.js";
import { type Receipt, type ReceiptResource, receiptBytes } from "../receipts/receipt.js";
import { rootOf } from "../tree/counterparts.js";
import type { FieldEdit } from "../tree/merged.js";

function callOf(
  { root, conflicts: [conflict], value, edits: pending }: DocumentMerge,
  edits: readonly FieldEdit[],
): JournalCall {
  const rootBeforeTakeOver = conflict ? rootOf(conflict.field) : root;
  // A list whose children are deleted one by one is one edit, which goes with the last call. The others change it too.
  const touched = edits.length > 0 ? edits : pending.filter(({ field }) => isList(field.live));
  return { root, rootBeforeTakeOver, value, fields: touched.map(({ field }) => field) };
}

/** Keeps a run's receipt ahead of its calls, so that a run which is killed has a receipt for all that it wrote. */
export class ReceiptKeeper {
  readonly file: ReceiptFile;
  /** The run passes a guard, so the receipt is the only copy of somebody's value. */
  holdsOthersValues = false;
  readonly #session: Session;
  /** By the key of each document, in the order of their last calls. */
  readonly #journals = new Map<string, Journal>();
  /** By the key of each document whose claims the run changes. */
  readonly #ownership = new Map<string, ReceiptResource>();
  readonly #actions: ReceiptResource[] = [];
  #header: Omit<Receipt, "resources">;
  #hasFailed = false;

  /** Calls that come together share one write of the file. */
  readonly save = sharedRead(() => this.#write());

  constructor(session: Session, file: ReceiptFile, header: Omit<Receipt, "resources">) {
    this.#session = session;
    this.file = file;
    this.#header = header;
  }

  /** Whether the file has all that the run has noted. */
  get isWhole(): boolean {
    return !this.#hasFailed;
  }

  /** Saves a call that is about to go. The result takes it out again, if the call certainly changes nothing. */
  async noteSending(merge: DocumentMerge, edits: readonly FieldEdit[]): Promise<() => void> {
    const retract = this.#journalOf(merge).noteSending(callOf(merge, edits));
    await this.save();
    return retract;
  }

  async noteReadBack(
    merge: DocumentMerge,
    edits: readonly FieldEdit[],
    { live, sideEffects }: { live: Live | undefined; sideEffects: readonly SideEffect[] },
  ): Promise<void> {
    this.#journalOf(merge).noteReadBack(
      callOf(merge, edits),
      live,
      sideEffects.map(({ path }) => path),
    );
    // Nothing else has these earlier values, so they do not wait for the next call. A failure shows at the next save.
    if (sideEffects.length > 0) await Promise.allSettled([this.save()]);
  }

  /** Saves changes to the stack's claims that are about to be recorded. */
  noteOwnership(resource: ReceiptResource): Promise<void> {
    const key = idKey(resource.id);
    const [first, second] = [this.#ownership.get(key)?.ownership, resource.ownership];
    const ownership =
      first && second ? { ...second, claims: joinPairs(first.claims, second.claims) } : second;
    this.#ownership.set(key, { ...resource, ownership });
    return this.save();
  }

  /** An action cannot be undone. The receipt names it, so that an undo can say so. */
  noteAction(id: string): Promise<void> {
    this.#actions.push({ id, action: "run", changes: [] });
    return this.save();
  }

  finish(outcome: Receipt["outcome"], outputs: Receipt["outputs"]["after"]): Promise<void> {
    this.#header = { ...this.#header, outcome, outputs: { ...this.#header.outputs, after: outputs } };
    return this.save();
  }

  #journalOf({ document: { target }, record }: DocumentMerge): Journal {
    const { secrets, stack } = this.#session;
    const key = idKey(target.id);
    const journal = this.#journals.get(key) ?? new Journal(target, secrets, holdingOf(record, stack)?.uses);
    this.#journals.delete(key);
    this.#journals.set(key, journal);
    return journal;
  }

  #resources(): ReceiptResource[] {
    const unwritten = [...this.#ownership].filter(([key]) => !this.#journals.get(key)?.resource);
    const written = [...this.#journals].flatMap(([key, { resource }]) => {
      const ownership = resource?.action === "update" && this.#ownership.get(key)?.ownership;
      return ownership ? { ...resource, ownership } : (resource ?? []);
    });
    return [...unwritten.map(([, resource]) => resource), ...written, ...this.#actions];
  }

  /** A folder that cannot be written to, as in a read-only checkout, stops only a run that needs its receipt. */
  async #write(): Promise<void> {
    try {
      await this.file.save(receiptBytes({ ...this.#header, resources: this.#resources() }));
      this.#hasFailed = false;
    } catch (error) {
      if (this.file.isRequired || this.holdsOthersValues) throw error;
      const message = `This run may have no receipt to undo it with. ${messageOf(error)}`;
      if (!this.#hasFailed) this.#session.emit({ type: "warning", message });
      this.#hasFailed = true;
    }
  }
}
