import { hash, scryptSync } from "node:crypto";

const SLOW = "$";
const LENGTH = 16;

/** Makes and checks the salted digests of one document's values. A secret's digest is slow to compute. */
export class Digests {
  readonly #salt: string;
  readonly #slow: Map<string, string>;
  /** What is declared, live and claimed at one place is mostly one text. */
  #lastText: string | undefined;
  #lastDigest = "";

  /** `memo` keeps slow digests for the length of a run. */
  constructor(salt: string, memo: Map<string, string> = new Map()) {
    this.#salt = salt;
    this.#slow = memo;
  }

  of(text: string, secret: boolean): string {
    const salted = `${this.#salt}\n${text}`;
    if (!secret) {
      if (text !== this.#lastText) this.#lastDigest = hash("sha256", salted, "base64url").slice(0, LENGTH);
      this.#lastText = text;
      return this.#lastDigest;
    }
    const digest =
      this.#slow.get(salted) ?? SLOW + scryptSync(text, this.#salt, LENGTH).toString("base64url");
    this.#slow.set(salted, digest);
    return digest;
  }

  matches(digest: string | undefined, text: string): boolean {
    return digest !== undefined && digest === this.of(text, isSlow(digest));
  }
}

export function isSlow(digest: string): boolean {
  return digest.startsWith(SLOW);
}
