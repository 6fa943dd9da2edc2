const TIME = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)?$/i;

/**
 * Whether two creation stamps stand for one creation. A time may come back in another spelling: `Z` as `+00:00` or
 * left out, or with fewer decimals. So times are compared as instants, to the decimals that both have.
 */
export function isSameStamp(a: string, b: string): boolean {
  const [first, second] = [TIME.exec(a), TIME.exec(b)];
  if (!first || !second) return a.toLowerCase() === b.toLowerCase();
  const wholeSeconds = ([, time, , zone = "Z"]: RegExpExecArray): number =>
    Date.parse(`${time}${zone}`.toUpperCase());
  const [one, other] = [first[2] ?? "", second[2] ?? ""];
  return wholeSeconds(first) === wholeSeconds(second) && (one.startsWith(other) || other.startsWith(one));
}
