const TIME = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)?$/i;

/** Far less than it takes to delete a resource and create it again. */
const CLOCKS_DIFFER_MS = 2000;

/**
 * Whether two creation stamps stand for one creation. A time may come back in another spelling: `Z` as `+00:00` or
 * left out, or with fewer decimals. So times are compared as instants, to the decimals that both have.
 *
 * A service may also keep the time twice, and show the other one after an update: `36.747` becomes `37.2652689`. So a
 * time in milliseconds and a finer one need only be close.
 */
export function isSameStamp(a: string, b: string): boolean {
  const [first, second] = [TIME.exec(a), TIME.exec(b)];
  if (!first || !second) return a.toLowerCase() === b.toLowerCase();
  const wholeSeconds = ([, time, , zone = "Z"]: RegExpExecArray): number =>
    Date.parse(`${time}${zone}`.toUpperCase());
  const [one, other] = [first[2] ?? "", second[2] ?? ""];
  if (one.length > 3 !== other.length > 3) {
    const apartMs =
      wholeSeconds(first) - wholeSeconds(second) + (Number(`0.${one}`) - Number(`0.${other}`)) * 1000;
    return Math.abs(apartMs) < CLOCKS_DIFFER_MS;
  }
  return wholeSeconds(first) === wholeSeconds(second) && (one.startsWith(other) || other.startsWith(one));
}
