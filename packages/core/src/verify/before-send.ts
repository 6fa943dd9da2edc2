import { GraftError } from "../base/errors.js";
import { isList } from "../base/json.js";
import { MASK } from "../base/markers.js";
import { formatPath, type Path, type Segment, WHOLE_VALUE } from "../base/path.js";
import type { Call, DocumentType, Edit, Live } from "../base/provider.js";
import type { Schema } from "../base/schema.js";
import { type AlignedPart, alignParts, comparableText, isAbsent, type Version } from "../tree/diff.js";
import { intendedDocument } from "./intended.js";

/** A call that is about to be sent. */
export interface PendingCall {
  /** The document's id. */
  readonly id: string;
  readonly type: Pick<DocumentType, "schema" | "effectOf">;
  /** The read that the call was built from. `undefined` for a creation. */
  readonly live: Live | undefined;
  readonly call: Call;
  /**
   * Every edit that the run may make to this document, whichever call carries it. That includes a declared value
   * which the service did not keep last time, and which is sent again along with other changes.
   */
  readonly permitted: readonly Edit[];
}

/** Something that a call would do and may not. It holds no value, since any value may be a secret. */
interface Violation {
  readonly verb: "add" | "change" | "remove" | "overwrite the unread";
  readonly path: Path;
}

const MOST_LISTED = 5;

function isUnset(value: Version, schema: Schema): boolean {
  return value === undefined || isAbsent(value, schema) || schema.isDefault(value);
}

/** A member of a set is its own key, and may be a secret. */
function withoutValue(segment: Segment): Segment {
  return typeof segment === "object" && WHOLE_VALUE in segment ? { [WHOLE_VALUE]: MASK } : segment;
}

/** Finds the places where a call's result is neither what is live nor what is intended. */
class Comparison {
  readonly violations: Violation[] = [];
  readonly #isRevealed: boolean;

  constructor(isRevealed: boolean) {
    this.#isRevealed = isRevealed;
  }

  visit([live, intended, result]: readonly Version[], schema: Schema, path: Path): void {
    // A value that no read shows cannot be compared. The route refuses a call that would wipe one.
    if (result === live || schema.readOnly || schema.hidden === "never") return;
    if (schema.hidden === "fetch" && !this.#isRevealed) {
      if (typeof result === "object") this.violations.push({ verb: "overwrite the unread", path });
      return;
    }
    if (result === intended || (live !== undefined && isAbsent(result, schema) && schema.mayOmit?.(live)))
      return;
    // A list entry, or an object such as an assigned identity, counts by being there, even with nothing in it.
    const isEntry = typeof path.at(-1) === "object" || schema.keepsEmpty === true;
    const [wasThere, isMeant, isThere] = [live, intended, result].map((value) => (value ?? null) !== null);
    if (isEntry && isThere !== wasThere && isThere !== isMeant) {
      const verb = isThere ? "add" : "remove";
      if (!schema.isDefault(result ?? live ?? null)) this.violations.push({ verb, path });
      return;
    }
    if (isEntry && !isThere) return;
    const parts = alignParts([live, intended, result], schema);
    if (parts) this.#visitParts(parts, [live, intended, result], schema, path);
    else if (!this.#matches(live, result, schema) && !this.#isAsIntended(intended, result, schema)) {
      const verb = isAbsent(live, schema) ? "add" : isAbsent(result, schema) ? "remove" : "change";
      this.violations.push({ verb, path });
    }
  }

  #visitParts(
    parts: readonly AlignedPart[],
    [live, intended, result]: readonly Version[],
    schema: Schema,
    path: Path,
  ): void {
    // Leaving out a list or an object that holds only the service's default, or sending one, changes nothing.
    const isDefault = (value: Version): boolean => isUnset(value, schema);
    if (
      path.length > 0 &&
      typeof path.at(-1) === "string" &&
      isDefault(result) &&
      [live, intended].some(isDefault)
    )
      return;
    for (const part of parts) this.visit(part.versions, part.schema, [...path, withoutValue(part.segment)]);
  }

  /** Some types remove a value by sending its default. */
  #isAsIntended(intended: Version, result: Version, schema: Schema): boolean {
    const isReset = isAbsent(intended, schema) && schema.defaultValue !== undefined;
    return (
      this.#matches(intended, result, schema) ||
      (isReset && this.#matches(schema.defaultValue, result, schema))
    );
  }

  /** Whether a scalar, or a list with no key, is the expected one. */
  #matches(expected: Version, result: Version, schema: Schema): boolean {
    if (isUnset(expected, schema) && isUnset(result, schema)) return true;
    if (!isList(expected) || !isList(result))
      return comparableText(expected, schema) === comparableText(result, schema);
    const entries = new Comparison(this.#isRevealed);
    for (const [index, entry] of expected.entries())
      entries.visit([entry, entry, result[index]], schema.entry(), [{ index }]);
    return expected.length === result.length && entries.violations.length === 0;
  }
}

function violationsOf({ type, live, call, permitted }: PendingCall): string[] {
  const intended = intendedDocument(live?.value, permitted, type.schema);
  const result = type.effectOf(call, live);
  if (result === undefined) return intended === undefined ? [] : ["delete the resource"];
  const comparison = new Comparison(live?.revealed ?? true);
  comparison.visit([live?.value ?? {}, intended, result], type.schema, []);
  return comparison.violations.map(({ verb, path }) => `${verb} ${formatPath(path)}`);
}

/**
 * The last check before a call. It throws unless every value that the call leaves behind is either the live one or
 * the one that a permitted edit asks for. A call may do only a part of the edits, as one of several calls does.
 */
export function checkBeforeSend(pending: PendingCall): void {
  const violations = violationsOf(pending);
  if (violations.length === 0) return;
  const more = violations.length > MOST_LISTED ? `, and ${violations.length - MOST_LISTED} more` : "";
  const listed = violations.slice(0, MOST_LISTED).join(", ") + more;
  const reason = `The ${pending.call.method} was not sent, because it would do more than the plan allows: ${listed}.`;
  throw new GraftError("Internal", reason, {
    id: pending.id,
    hint: "This is a bug in Graft, and no flag passes it. Report it with this message.",
  });
}
