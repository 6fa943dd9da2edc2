import { GraftError, messageOf } from "#core";

/** One thing that {@link Estate.doctor} has looked at. It holds no secret. */
export interface Finding {
  readonly check:
    | "program"
    | "sign-in"
    | "subscription"
    | "roles"
    | "ledger"
    | "providers"
    | "versions"
    | "locks";
  /** A `problem` stops `plan` or `up`. A `warning` may, or is something that Graft works around. */
  readonly status: "ok" | "warning" | "problem";
  readonly message: string;
  /** What to do about it. */
  readonly fix?: string | undefined;
}

/** Runs a check, and turns its failure into a finding, so that the other checks still run. */
export async function guarded(
  check: Finding["check"],
  status: "warning" | "problem",
  run: () => Promise<Finding[]>,
): Promise<Finding[]> {
  try {
    return await run();
  } catch (error) {
    if (!GraftError.is(error)) return [{ check, status, message: messageOf(error) }];
    const { hint, id: _id, ...details } = error.details;
    // ARM may refuse a token that the credential gave without complaint.
    const about = details.status === 401 ? "sign-in" : check;
    return [
      { check: about, status, message: new GraftError(error.code, error.reason, details).message, fix: hint },
    ];
  }
}

/** The findings, or if there are none, one that says that all is well. */
export function orFine(check: Finding["check"], findings: readonly Finding[], message: string): Finding[] {
  return findings.length > 0 ? [...findings] : [{ check, status: "ok", message }];
}

const MOST_NAMED = 4;

/** Such as `a, b, c, d and 3 more`. */
export function someOf(names: Iterable<string>): string {
  const all = [...new Set(names)].sort();
  const more = all.length - MOST_NAMED;
  return all.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** An id as one word of a command that the user is to paste into a POSIX shell. */
export function quoted(id: string): string {
  return /^[\w./-]+$/.test(id) ? id : `'${id.replaceAll("'", `'\\''`)}'`;
}
