import { UNKNOWN } from "./markers.js";

/** The same text for two spellings of one id. */
export function idKey(id: string): string {
  return id.toLowerCase();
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
