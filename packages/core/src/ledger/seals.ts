import * as v from "valibot";
import { idKey } from "../base/ids.js";
import type { Ledger } from "../base/ledger.js";
import type { StackRef } from "../base/stack-ref.js";
import { holdingOf, type ResourceRecord } from "../claims/record.js";
import type { Claim } from "../tree/claim.js";
import { normalText } from "../tree/compare.js";
import type { Field } from "../tree/field.js";
import { isSlow, type Salted, type SlowDigests } from "../tree/slow-digests.js";
import { readSideEntry, SEALS_FOLDER, sideKey, writeSideEntry } from "./side-entries.js";

/*
 * A seal is one slow digest of all the secrets that a stack claims in a document, each paired with its own digest.
 * If a site's 100 settings give the stored seal, their 100 digests are right, and none has to be computed. Testing a
 * guess against a seal takes the same scrypt as against a single digest, and all the other secrets besides.
 *
 * Seals only save time. One that is missing, damaged or out of date costs the single digests.
 */

const SEALS = v.object({ seals: v.record(v.string(), v.string()) });

/** A text for each digest. */
type Pairs = Map<string, string | undefined>;

function secretDigest(claim: Claim | undefined): string | undefined {
  return claim?.kind === "value" && claim.declared && isSlow(claim.declared) ? claim.declared : undefined;
}

function secretDigestsIn(claim: Claim | undefined): string[] {
  return claim?.inside ? claim.inside.flatMap(secretDigestsIn) : [secretDigest(claim) ?? []].flat();
}

function claimedSecrets(field: Field): Field[] {
  if (secretDigest(field.mine)) return [field];
  return field.mine?.inside ? field.children.flatMap(claimedSecrets) : [];
}

/** The pairs are in the order of the digests, which says nothing about the secrets. */
function sealSource({ salt }: ResourceRecord, pairs: Pairs): Salted | undefined {
  if ([...pairs.values()].includes(undefined)) return undefined;
  return { salt: `${salt}:seal`, text: JSON.stringify([...pairs].sort(([a], [b]) => (a < b ? -1 : 1))) };
}

const declaredValue = ({ declared }: Field): Field["live"] => (declared?.state ? undefined : declared?.value);
const liveValue = ({ live, writeOnly }: Field): Field["live"] => (writeOnly ? undefined : live);

/** One stack's seals, by document. */
export class Seals {
  readonly #ledger: Ledger;
  readonly #stack: StackRef;
  readonly #slow: SlowDigests;
  #stored: Promise<Readonly<Record<string, string>>> | undefined;
  /** What each document's seal is to be taken of, for the records that this run has finished. */
  readonly #finished = new Map<string, Salted>();

  constructor(ledger: Ledger, stack: StackRef, slow: SlowDigests) {
    this.#ledger = ledger;
    this.#stack = stack;
    this.#slow = slow;
  }

  /**
   * Tries to learn the digests of a record's secrets from its seal, and says whether it did. Live has the sealed values
   * if only the program has changed, and the program has them if only live has.
   */
  async open(record: ResourceRecord, lineUp: () => Field): Promise<boolean> {
    const digests = new Set(secretDigestsIn(holdingOf(record, this.#stack)?.claims));
    if ([...digests].filter((digest) => !this.#slow.sourceOf(digest)).length < 2) return false;
    const seal = (await this.#read())[idKey(record.id)];
    if (!seal) return false;
    const fields = claimedSecrets(lineUp());
    for (const [first, second] of [
      [liveValue, declaredValue],
      [declaredValue, liveValue],
    ] as const) {
      const pairs: Pairs = new Map();
      for (const field of fields) {
        const value = first(field) ?? second(field);
        pairs.set(field.mine?.declared ?? "", value === undefined ? value : normalText(value, field.schema));
      }
      const source = sealSource(record, pairs);
      if (!source || (await this.#slow.compute(source)) !== seal) continue;
      const news = [...pairs].filter(([digest]) => !this.#slow.sourceOf(digest));
      for (const [digest, text = ""] of news) this.#slow.learn({ salt: record.salt, text }, digest);
      return news.length > 0;
    }
    return false;
  }

  /** Takes note of a document's final record. It gets a seal if this run knows what each of its digests stands for. */
  note(record: ResourceRecord): void {
    const digests = secretDigestsIn(holdingOf(record, this.#stack)?.claims);
    const pairs: Pairs = new Map(digests.map((digest) => [digest, this.#slow.sourceOf(digest)?.text]));
    const source = pairs.size > 1 ? sealSource(record, pairs) : undefined;
    if (source) this.#finished.set(idKey(record.id), source);
  }

  /** Saves the seals of the documents with these ids. The caller holds the stack's lock. */
  async save(ids: () => Promise<readonly string[]>): Promise<void> {
    if (this.#finished.size === 0 && !this.#stored) return;
    const stored = await this.#read();
    const entries = await Promise.all(
      (await ids()).map(idKey).map(async (key) => {
        const source = this.#finished.get(key);
        return [key, source ? await this.#slow.compute(source) : stored[key]] as const;
      }),
    );
    const kept = entries.filter(([, seal]) => seal !== undefined);
    if (kept.length === Object.keys(stored).length && kept.every(([key, seal]) => stored[key] === seal))
      return;
    const value = kept.length > 0 ? { seals: Object.fromEntries(kept) } : undefined;
    await writeSideEntry(this.#ledger, sideKey(SEALS_FOLDER, this.#stack), value);
  }

  #read(): Promise<Readonly<Record<string, string>>> {
    this.#stored ??= readSideEntry(this.#ledger, sideKey(SEALS_FOLDER, this.#stack), SEALS).then(
      (entry) => entry?.seals ?? {},
      () => ({}),
    );
    return this.#stored;
  }
}
