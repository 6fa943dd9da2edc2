import { GraftError } from "../base/errors.js";
import { MASK } from "../base/markers.js";
import { isMarked } from "./marked.js";

/** Masking anything shorter would garble a message, and give the secret away by where it did. */
const SHORTEST = 4;

function textsIn(value: unknown): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (isMarked(value)) return textsIn(value.value);
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The secrets that a run has seen, to keep them out of messages that others wrote. */
export class Secrets {
  readonly #texts = new Set<string>();
  readonly #fetched = new Set<unknown>();
  readonly #storedAt = new Map<unknown, number>();

  hide(value: unknown): void {
    for (const text of textsIn(value)) {
      if (text.length < SHORTEST) continue;
      this.#texts.add(text).add(JSON.stringify(text).slice(1, -1));
      this.#texts.add(new URLSearchParams({ _: text }).toString().slice(2));
    }
  }

  /** Notes the answer of an action such as `listKeys`. */
  noteFetched(answer: unknown): void {
    for (const text of textsIn(answer)) this.#fetched.add(text);
    this.hide(answer);
  }

  /** Notes a secret from a store, such as a vault, which has held it since `storedAt` if that is known. */
  noteStored(value: unknown, storedAt: number | undefined): void {
    if (storedAt !== undefined) this.#storedAt.set(value, storedAt);
    this.hide(value);
  }

  /** Whether a resource that was created at this time can have been created with the stored value. */
  wasStoredBy(value: unknown, time: number | undefined): boolean {
    return time !== undefined && (this.#storedAt.get(value) ?? Number.POSITIVE_INFINITY) <= time;
  }

  isFetched(value: unknown): boolean {
    return this.#fetched.has(value);
  }

  scrub(message: string): string {
    const longestFirst = [...this.#texts].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((text, secret) => text.replaceAll(secret, MASK), message);
  }

  scrubbed(error: GraftError): GraftError {
    const reason = this.scrub(error.reason);
    const hint = error.details.hint && this.scrub(error.details.hint);
    const isClean = reason === error.reason && hint === error.details.hint;
    return isClean ? error : new GraftError(error.code, reason, { ...error.details, hint });
  }
}
