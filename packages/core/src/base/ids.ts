import { UNKNOWN } from "./markers.js";

/** A run keeps each resource in a dozen maps. With one text for all of them, it is stored and hashed once. */
const keys = new Map<string, string>();
const MOST_KEYS = 100_000;

/** The same text for two spellings of one id. */
export function idKey(id: string): string {
  const known = keys.get(id);
  if (known !== undefined) return known;
  if (keys.size >= MOST_KEYS) keys.clear();
  const key = id.toLowerCase();
  keys.set(id, key);
  return key;
}

/** The keys of all that an id may lie inside, nearest first. */
export function ancestorsOf(id: string): string[] {
  const key = idKey(id);
  const found: string[] = [];
  for (let end = key.lastIndexOf("/"); end > 0; end = key.lastIndexOf("/", end - 1)) {
    found.push(key.slice(0, end));
  }
  return found;
}

export function isInside(id: string, outer: string): boolean {
  return idKey(id).startsWith(`${idKey(outer)}/`);
}

/** The label of a resource whose whole id comes from an output, so that not even its type is known. */
export const ANY_RESOURCE = "a resource whose id is not known yet";

/** Whether a plan names a resource by a label, because its id was unknown. No real id has spaces and brackets like that. */
export function isLabel(id: string): boolean {
  return id === ANY_RESOURCE || id.includes(UNKNOWN);
}

/** Whether an id could turn out to be the one that a plan shows as `label`, with `UNKNOWN` for the parts that it lacks. */
export function fitsLabel(id: string, label: string): boolean {
  return label === ANY_RESOURCE || label.split(UNKNOWN).every((part) => idKey(id).includes(idKey(part)));
}
