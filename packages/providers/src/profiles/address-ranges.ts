import { isIP } from "node:net";
import type { Span } from "./profile.js";

function ipv4Value(address: string): bigint {
  return address.split(".").reduce((sum, part) => (sum << 8n) + BigInt(part), 0n);
}

function ipv6Value(address: string): bigint {
  // The URL parser writes an embedded IPv4 address as groups.
  const groups = new URL(`http://[${address}]`).hostname.slice(1, -1);
  const [head = [], tail = []] = groups.split("::").map((half) => half.split(":").filter(Boolean));
  const all = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return all.reduce((sum, group) => (sum << 16n) + BigInt(`0x${group}`), 0n);
}

/** The addresses of a prefix such as `10.0.0.0/24`, or `undefined` if the text is not one. */
export function rangeOf(prefix: string): Required<Span> | undefined {
  const [, address = "", length = ""] = /^([\da-f.:]+)\/(\d{1,3})$/i.exec(prefix) ?? [];
  const family = isIP(address);
  const hostBits = BigInt((family === 4 ? 32 : 128) - Number(length));
  if (family === 0 || hostBits < 0n) return undefined;
  const first = ((family === 4 ? ipv4Value(address) : ipv6Value(address)) >> hostBits) << hostBits;
  return { space: `IPv${family}`, first, last: first + (1n << hostBits) - 1n, label: prefix };
}

/** The prefix of this length that starts at an address, in its shortest spelling. */
export function formatPrefix(first: bigint, length: number, family: "IPv4" | "IPv6"): string {
  if (family === "IPv4")
    return `${[24n, 16n, 8n, 0n].map((shift) => (first >> shift) & 255n).join(".")}/${length}`;
  const groups = first.toString(16).padStart(32, "0").match(/.{4}/g) ?? [];
  return `${new URL(`http://[${groups.join(":")}]`).hostname.slice(1, -1)}/${length}`;
}
