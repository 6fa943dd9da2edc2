import type * as Crypto from "node:crypto";

/** A secret's digest is slow on purpose, and would take most of a long test's time. Its cost changes no result. */
export function withFastScrypt(crypto: typeof Crypto) {
  const scryptSync = (text: string, salt: string, length: number) =>
    crypto.scryptSync(text, salt, length, { cost: 2 });
  const scrypt = (text: string, salt: string, length: number, done: (error: null, key: Buffer) => void) =>
    done(null, scryptSync(text, salt, length));
  return { ...crypto, scrypt, scryptSync };
}
