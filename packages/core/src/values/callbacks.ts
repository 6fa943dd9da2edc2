import { isDeepStrictEqual } from "node:util";
import { GraftError, messageOf, withDetails } from "../base/errors.js";
import { siteOfThrow } from "../base/site.js";
import type { Callback, Known } from "./evaluation.js";
import type { Secrets } from "./secrets.js";

/**
 * Runs a program's callbacks for one run. Each keeps its result while its input stays the same, so that all who read
 * it get one value, and the run writes the value that its plan showed.
 */
export class Callbacks {
  readonly #secrets: Secrets;
  readonly #last = new WeakMap<Callback, { readonly input: Known; readonly result: Promise<unknown> }>();

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  /** What the callback throws becomes an error that shows no secret. */
  call(callback: Callback, input: Known): Promise<unknown> {
    const last = this.#last.get(callback);
    if (last && isDeepStrictEqual(last.input, input)) return last.result;
    const result = this.#run(callback, input);
    this.#last.set(callback, { input, result });
    return result;
  }

  async #run({ change, site: passedAt }: Callback, input: Known): Promise<unknown> {
    const secrets = this.#secrets;
    try {
      const result = await change(input.value);
      if (input.secret) secrets.hide(result);
      return result;
    } catch (error) {
      const site = siteOfThrow(error, passedAt?.());
      if (GraftError.is(error)) throw withDetails(secrets.scrubbed(error), { site });
      // The message may quote any part of the secret, in any form.
      const why = input.secret
        ? "Its message is withheld, as it was given a secret."
        : secrets.scrub(messageOf(error));
      throw new GraftError("InvalidProgram", `A callback of apply() failed. ${why}`, { site });
    }
  }
}
