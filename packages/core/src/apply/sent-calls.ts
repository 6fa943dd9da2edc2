import { GraftError } from "../base/errors.js";
import { formatPath } from "../base/path.js";
import type { Call } from "../base/provider.js";
import type { Field } from "../tree/field.js";
import type { FieldEdit } from "../tree/merged.js";

/** A write that changes nothing is tried once more, and its result is remembered. The need for a fourth means a loop. */
const MOST_REPEATS = 3;

function signatureOf({ method, id }: Call, edits: readonly FieldEdit[]): string {
  return [method, id, ...edits.map(({ field }) => field.key)].join(" ");
}

/** The calls that a run has made to one document. */
export class SentCalls {
  readonly #writtenKeys = new Set<string>();
  readonly #counts = new Map<string, number>();

  /** Whether a call has set this field, or an entry around it. */
  hasWritten(field: Field): boolean {
    return this.#writtenKeys.has(field.key) || (field.parent !== undefined && this.hasWritten(field.parent));
  }

  /** Notes a call that the service has carried out. */
  add(call: Call, edits: readonly FieldEdit[]): void {
    for (const { field, after } of edits) if (after !== undefined) this.#writtenKeys.add(field.key);
    const signature = signatureOf(call, edits);
    this.#counts.set(signature, (this.#counts.get(signature) ?? 0) + 1);
  }

  /** Throws if the call that is to be sent next keeps coming round. */
  checkNoLoop(call: Call, edits: readonly FieldEdit[], id: string): void {
    const count = this.#counts.get(signatureOf(call, edits)) ?? 0;
    if (count < MOST_REPEATS) return;
    const paths = edits.map(({ path }) => formatPath(path)).join(", ");
    throw new GraftError(
      "Request",
      `The same write was sent ${count} times, and the resource still differs at ${paths}.`,
      {
        id,
        hint: "Check whether something else undoes it.",
      },
    );
  }
}
