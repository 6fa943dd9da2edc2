import { randomUUID } from "node:crypto";
import type { Json } from "#core";

/** A quick test that lets nearly every answer go straight to `JSON.parse`. */
const MAY_HOLD_LONG_NUMBER = /[:,[]\s*-?(?:[\d.]{16}|[\d.]+[eE])/;
/** A string or a number of a JSON text. Strings match too, so that digits inside them are passed over. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const TOP_LEVEL_ID = /^.*?\/providers\/[^/]+\/[^/]+\/[^/]+/i;

/** Stands before a number's digits while they pass through `JSON` as a string. No data holds it. */
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}([^"]+)"`, "g");

function isLong(token: string): boolean {
  return !token.startsWith('"') && (token.length > 15 || /e/i.test(token)) && String(Number(token)) !== token;
}

/** A whole number that JavaScript would round becomes the text of its digits. A fraction is rounded. */
function standInFor(literal: string): string | number {
  const number = Number(literal);
  return /^-?\d+$/.test(literal) || !Number.isFinite(number) ? literal : number;
}

/** The same digits may stand in one resource as a number and as a string, so the member's name tells them apart. */
function keyOf(name: string, value: unknown): string {
  return `${/^\d+$/.test(name) ? "[]" : name.toLowerCase()} ${typeof value} ${value}`;
}

function resourceOf(path: string): string {
  return (TOP_LEVEL_ID.exec(path)?.[0] ?? path).toLowerCase();
}

/**
 * Sends numbers back as they came. `JSON.parse` turns `1234567890123456789` into `1234567890123456800`, and a PUT
 * would write that over a value that the program never named.
 */
export class ExactNumbers {
  /** The digits that Azure sent, by top-level resource and then by `keyOf`. */
  readonly #literals = new Map<string, Map<string, string>>();

  /** Parses the answer to a request for `path`, and remembers its long numbers. It throws as `JSON.parse` does. */
  parse(text: string, path: string): Json {
    if (!MAY_HOLD_LONG_NUMBER.test(text)) return JSON.parse(text);
    // Only valid JSON can be split into tokens safely.
    JSON.parse(text);
    const literals = this.#literals.get(resourceOf(path)) ?? new Map<string, string>();
    this.#literals.set(resourceOf(path), literals);
    const marked = text.replace(TOKEN, (token) => (isLong(token) ? `"${MARK}${token}"` : token));
    return JSON.parse(marked, (name, value: unknown) => {
      if (typeof value !== "string" || !value.startsWith(MARK)) return value;
      const literal = value.slice(MARK.length);
      const standIn = standInFor(literal);
      literals.set(keyOf(name, standIn), literal);
      return standIn;
    });
  }

  /** The text of a body for `path`, with each long number as Azure sent it. */
  stringify(body: Json, path: string): string {
    const literals = this.#literals.get(resourceOf(path));
    if (!literals?.size) return JSON.stringify(body);
    const marked = JSON.stringify(body, (name, value: unknown) => {
      const literal = typeof value === "object" ? undefined : literals.get(keyOf(name, value));
      return literal === undefined ? value : MARK + literal;
    });
    return marked.replace(MARKED, "$1");
  }
}
