import { hash } from "node:crypto";
import { isSlow, SlowDigests } from "./slow-digests.js";

const LENGTH = 16;

/** Makes and checks the salted digests of one document's values. A secret's digest is slow to compute. */
export class Digests {
  readonly #salt: string;
  readonly #slow: SlowDigests;
  /** What is declared, live and claimed at one place is mostly one text. */
  #lastText: string | undefined;
  #lastDigest = "";

  constructor(salt: string, slow = new SlowDigests()) {
    this.#salt = salt;
    this.#slow = slow;
  }

  of(text: string, secret: boolean): string {
    if (secret) return this.#slow.now({ salt: this.#salt, text });
    if (text !== this.#lastText)
      this.#lastDigest = hash("sha256", `${this.#salt}\n${text}`, "base64url").slice(0, LENGTH);
    this.#lastText = text;
    return this.#lastDigest;
  }

  /** The digest to put in a record. A secret's may be a placeholder until the record is saved. */
  forRecord(text: string, secret: boolean): string {
    return secret ? this.#slow.deferred({ salt: this.#salt, text }) : this.of(text, false);
  }

  matches(digest: string | undefined, text: string): boolean {
    if (digest === undefined) return false;
    return isSlow(digest)
      ? this.#slow.matches(digest, { salt: this.#salt, text })
      : digest === this.of(text, false);
  }
}
