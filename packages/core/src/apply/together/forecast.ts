import { idKey } from "../../base/ids.js";
import type { Ledger, LedgerEntry } from "../../base/ledger.js";
import type { Live, Provider, Target } from "../../base/provider.js";
import { Book } from "../../ledger/book.js";
import { assessDocument } from "../../plan/document/assess.js";
import type { DeclaredDocument } from "../../plan/document/declared-document.js";
import { recordToSave } from "../../plan/document/with-slow-digests.js";
import type { Services } from "../../plan/session/session.js";
import { Gone } from "../gone.js";
import type { Member, MemberPlan } from "./member.js";

/** A ledger whose writes stay in memory, on top of a real one. */
function draftOf(ledger: Ledger): Ledger {
  const written = new Map<string, LedgerEntry | undefined>();
  let writes = 0;
  return {
    location: ledger.location,
    read: async (key) => (written.has(key) ? written.get(key) : ledger.read(key)),
    async list(folder) {
      const keys = new Set([...(await ledger.list(folder)), ...written.keys()]);
      return [...keys].filter((key) => key.startsWith(folder) && (!written.has(key) || written.get(key)));
    },
    async write(key, text) {
      const version = `draft ${++writes}`;
      written.set(key, { text, version });
      return version;
    },
    remove: async (key) => written.set(key, undefined).has(key),
    isOutdated: async (key) => (await ledger.isOutdated?.(key)) ?? false,
    // Nobody else works on a draft, so its locks are always free.
    tryLock: async () => ({ held: async () => true, async release() {} }),
    locks: async () => [],
    async breakLock() {},
  };
}

/**
 * The cloud and the ledgers as they will be once the stacks that are planned so far have run. A later stack is planned
 * against this, so that its plan shows what its run will do: the last of two stacks to drop a tag removes it.
 */
export class Forecast {
  readonly #drafts = new Map<Ledger, Ledger>();
  /** By key. `undefined` stands for a document that will be deleted. */
  readonly #documents = new Map<string, Live | undefined>();
  readonly #gone = new Gone();

  /** A member's services, as they will answer then. Nothing that is written through them reaches the ledger. */
  servicesOf({ services }: Member): Services {
    const ledger = this.#drafts.get(services.ledger) ?? draftOf(services.ledger);
    this.#drafts.set(services.ledger, ledger);
    const real = services.provider;
    const provider: Provider = {
      ...real,
      read: async (target, options) => this.#foresee(target, await real.read(target, options)),
      survey: (targets, placesIn) =>
        real
          .survey(targets, placesIn)
          .map(async (live, at) => this.#foresee(targets[at] as Target, await live)),
    };
    return this.#gone.hiddenFrom({ ...services, ledger, provider });
  }

  /** Counts a plan as carried out. Only the documents that later stacks `mayRead` are worked out. */
  async add(member: Member, planned: MemberPlan, mayRead: (key: string) => boolean): Promise<void> {
    const { session, stackPlan, documents } = planned;
    const { ledger, endpoint } = this.servicesOf(member);
    const book = await Book.open(ledger, endpoint);
    const wanted = [...documents].filter(([key]) => mayRead(key));
    await Promise.all(wanted.map(([, { document }]) => this.#merge(document, planned, book)));
    for (const key of stackPlan.otherDocuments.deleted) this.#documents.set(key, undefined);
    this.#gone.add(stackPlan);
    const index = await book.index(session.stack);
    const resources = Object.fromEntries(stackPlan.otherDocuments.declared.map((id) => [id, null]));
    const versions = Object.entries(index.value?.resources ?? {}).filter(([id]) => id in resources);
    await book.saveIndex(session.stack, index, {
      outputs: {},
      ...index.value,
      ...session.stack,
      resources: { ...resources, ...Object.fromEntries(versions) },
    });
  }

  async #merge(document: DeclaredDocument, planned: MemberPlan, book: Book): Promise<void> {
    const { target } = document;
    const [read, stored] = await Promise.all([planned.read(target), book.record(target.id)]);
    const live = this.#foresee(target, read);
    // What is declared as existing and is yet to come into being, as a child does with its parent, cannot be foreseen.
    if (!live && !document.mayCreate && document.declarations.length > 0) return;
    const { whole, creation } = await assessDocument(
      document,
      { live, record: stored.value, isIncomplete: true },
      "removal",
    );
    const merge = creation?.whole ?? whole;
    await book.saveRecord(stored, await recordToSave(merge));
    if (!merge.writes) return;
    const before = merge.live ?? { revealed: true };
    this.#documents.set(idKey(target.id), merge.value && { ...before, value: merge.value });
  }

  /** A stack that declares only tags reads and writes only that member of a document. */
  #foresee({ id }: Target, read: Live | undefined): Live | undefined {
    if (!this.#documents.has(idKey(id))) return read;
    const coming = this.#documents.get(idKey(id));
    const member = read?.only ?? coming?.only;
    if (!read || !coming || member === undefined) return coming;
    return { ...read, value: { ...read.value, [member]: coming.value[member] ?? {} } };
  }
}
