import { isDeepStrictEqual } from "node:util";
import { GraftError, messageOf, withDetails } from "../base/errors.js";
import { siteOfThrow } from "../base/site.js";
import type { Callback, Known } from "./evaluation.js";
import type { Secrets } from "./secrets.js";

const ownErrors = new WeakSet<object>();

/** Marks an error of one of Graft's own callbacks whose message quotes no input, so that it is shown beside a secret too. */
export function quotingNoInput(error: GraftError): GraftError {
  ownErrors.add(error);
  return error;
}

/** An error of code that was given a secret. Its message, hint and id may quote any part of the secret, in any form. */
export function withoutMessage(error: unknown, site: string | undefined): GraftError {
  const reason = "A callback of apply() failed. Its message is withheld, as it was given a secret.";
  if (!GraftError.is(error)) return new GraftError("InvalidProgram", reason, { site });
  return new GraftError(error.code, reason, { site: error.details.site ?? site });
}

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
      if (input.secret && !ownErrors.has(Object(error))) throw withoutMessage(error, site);
      if (GraftError.is(error)) throw withDetails(secrets.scrubbed(error), { site });
      const reason = `A callback of apply() failed. ${secrets.scrub(messageOf(error))}`;
      throw new GraftError("InvalidProgram", reason, { site });
    }
  }
}
