import { setImmediate } from "node:timers/promises";
import { idKey } from "../../base/ids.js";
import type { Live, Target } from "../../base/provider.js";
import type { ResourceRecord } from "../../claims/record.js";
import type { Stored } from "../../ledger/book.js";
import { placesToGlanceAt } from "./glance.js";
import type { Session } from "./session.js";

/** A document and its record, as a plan finds them. */
export interface Surveyed {
  readonly live: Live | undefined;
  readonly stored: Stored<ResourceRecord>;
}

/** The reads of one plan, all started at once. */
export class Survey {
  readonly #session: Session;
  readonly #found = new Map<string, Promise<Surveyed>>();

  #lastTurn: Promise<void> = Promise.resolve();

  private constructor(
    session: Session,
    readonly isForRun: boolean,
  ) {
    this.#session = session;
  }

  /**
   * A run records unchanged documents without their lock, on condition that the record has not changed. That is
   * sound only if the record was read before the document, so a run waits for the records first. With `mayGlance`,
   * most documents are expected to stay as they are.
   */
  static async start(
    session: Session,
    targets: readonly Target[],
    { isForRun, mayGlance = false }: { isForRun: boolean; mayGlance?: boolean },
  ): Promise<Survey> {
    const survey = new Survey(session, isForRun);
    const { book } = session;
    const copies = book.snapshot?.current(targets.length);
    const records = targets.map(async ({ id }) => {
      const current = await copies;
      await survey.#turn();
      return book.record(id, current);
    });
    if (isForRun) await Promise.all(records);
    const recordOf = new Map(targets.map((target, index) => [target, records[index]]));
    const lives = session.provider.survey(targets, async (target) => {
      const stored = mayGlance && (await recordOf.get(target)?.catch(() => undefined));
      return stored ? placesToGlanceAt(session, target, stored.value) : undefined;
    });
    for (const [index, target] of targets.entries()) {
      const found = Promise.all([lives[index], records[index] as Promise<Stored<ResourceRecord>>]);
      survey.#found.set(
        keyOf(target),
        found.then(([live, stored]) => ({ live, stored })),
      );
    }
    // Each failure is reported by the step that needs the read, and a plan may end before it gets there.
    void Promise.allSettled(survey.#found.values());
    return survey;
  }

  async of(target: Target): Promise<Surveyed> {
    const found = await (this.#found.get(keyOf(target)) ?? this.#read(target));
    await this.#turn();
    return found;
  }

  /** Reads the whole of a document that a glance did not do for. From then on, `of` gives that read. */
  async wholeOf(target: Target): Promise<Surveyed> {
    const read = async (): Promise<Surveyed> => {
      const { live, stored } = await found;
      return { stored, live: live?.glance ? await this.#session.provider.read(target) : live };
    };
    const found = this.#found.get(keyOf(target)) ?? this.#read(target);
    this.#found.set(keyOf(target), read());
    return this.of(target);
  }

  /**
   * Lets one caller go on at each turn of the event loop. Requests are then sent and answered in between, and one
   * merge is garbage before the next begins.
   */
  #turn(): Promise<void> {
    this.#lastTurn = this.#lastTurn.then(() => setImmediate());
    return this.#lastTurn;
  }

  async #read(target: Target): Promise<Surveyed> {
    const stored = await this.#session.book.record(target.id);
    return { stored, live: await this.#session.provider.read(target) };
  }
}

function keyOf({ id, version }: Target): string {
  return `${idKey(id)} ${version}`;
}
