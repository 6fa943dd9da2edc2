import { GraftError } from "../base/errors.js";
import type { Live } from "../base/provider.js";
import { pause } from "../base/waiting.js";
import type { ResourceRecord } from "../claims/record.js";
import { holdingOf, othersOf } from "../claims/record.js";
import type { Assessment } from "../plan/document/assess.js";
import type { DeclaredDocument } from "../plan/document/declared-document.js";
import type { DocumentMerge } from "../plan/document/merge-document.js";
import { anyInside } from "../tree/declared.js";
import { setsSecret } from "../tree/intent.js";
import type { FieldEdit } from "../tree/merged.js";
import { ignoredEdits } from "./ignored-calls.js";
import type { Retries } from "./retries.js";
/** The reads of a document that a run makes around its writes. None comes from the plan. */
export class FreshReads {
  constructor(
    private readonly document: DeclaredDocument,
    private readonly priority: number,
    private readonly retries: Retries,
    /** The document's record, as the run knows it at the time. */
    private readonly record: () => ResourceRecord,
  ) {}

  /** The document, once no operation is running on it. */
  current({ expected = false } = {}): Promise<Live | undefined> {
    const { target, session } = this.document;
    const { priority } = this;
    const claimedByOthers = othersOf(this.record(), session.stack).length > 0;
    return session.provider.read(target, { settled: true, expected, claimedByOthers, priority });
  }

  /** Reads the document as fully as the merge had it. */
  async last(assessment: Assessment): Promise<Live | undefined> {
    const { target, session } = this.document;
    const live = await this.current();
    return live && assessment.now.live?.revealed ? session.provider.reveal(target, live) : live;
  }

  /** The read after a write. It has the hidden values if the write rested on them, set one, or is to hold them to a `replace`. */
  async #written({ live: before, root, value }: DocumentMerge): Promise<Live | undefined> {
    const { target, session } = this.document;
    if (!value) return undefined;
    const live = await this.current({ expected: true });
    if (!live)
      throw new GraftError("Request", "It was written, and cannot be read back.", {
        id: target.id,
        hint: "Run it again.",
      });
    const hasSecret = setsSecret(holdingOf(this.record(), session.stack)?.intent);
    const isNewAndExclusive =
      !before && root.declared && anyInside(root.declared, ({ exclusive }) => exclusive);
    return before?.revealed || hasSecret || isNewAndExclusive ? session.provider.reveal(target, live) : live;
  }

  /** The read after a write. While it shows an old value it is repeated a few times, since a read can lag behind. */
  async afterWrite(merge: DocumentMerge, edits: readonly FieldEdit[]): Promise<Live | undefined> {
    let live = await this.#written(merge);
    for (const delayMs of this.retries.pausesForLagMs()) {
      if (!live || ignoredEdits(edits, merge.root.withLive(live.value)).length === 0) break;
      await pause(delayMs, this.document.session.options.signal);
      live = await this.#written(merge);
    }
    return live;
  }
}
