import { GraftError, type Outcome } from "#core";
import { isAbsent } from "./absence.js";
import { type Answer, textAt } from "./answer.js";
import { hasCode } from "./codes.js";
import { linkWithin } from "./endpoint.js";
import { failureOf } from "./failure.js";
import { ask, type Link } from "./link.js";
import { refusedOutcome } from "./outcome.js";
import type { Request } from "./transport.js";
import { provisioningOf, type State, stateOf, Wait } from "./waiting.js";

export const DONE: Outcome = { status: "done" };

/** A write that Azure has accepted, followed to its end. */
export class Operation {
  readonly #wait: Wait;

  /** Made before the write is sent, which is when its time starts. */
  constructor(
    private readonly link: Link,
    private readonly write: Request,
  ) {
    this.#wait = new Wait(link, write.id);
  }

  async follow(accepted: Answer): Promise<Outcome> {
    try {
      return await this.#follow(accepted);
    } catch (error) {
      if (!GraftError.is(error)) throw error;
      // A poll that fails says nothing of the operation. A fresh read will.
      return { status: error.code === "Request" ? "stale" : "failed", applied: "maybe", error };
    }
  }

  async #follow(accepted: Answer): Promise<Outcome> {
    const { status, headers } = accepted;
    const monitor = headers["azure-asyncoperation"];
    // A finished 201 can have a `Location` too: the resource's own path.
    const location = status === 202 ? headers.location : undefined;
    if (monitor) return this.#byMonitor(monitor, accepted);
    if (location) return this.#byLocation(location, accepted);
    if (status === 202) return this.#byResource(accepted);
    if (this.write.method === "DELETE" || this.write.method === "POST") return DONE;
    const state = provisioningOf(accepted.body);
    return state === "running" ? this.#byResource(accepted) : this.#endedAs(state, accepted);
  }

  async #byMonitor(address: string, accepted: Answer): Promise<Outcome> {
    const url = linkWithin(this.link.endpoint, address);
    if (!url) return this.#withoutResult(accepted);
    const looksOver = /^succeeded$/i.test(textAt(accepted.body, "properties", "provisioningState") ?? "");
    if (!looksOver) await this.#wait.pause(accepted);
    for (;;) {
      const answer = await this.#get(url);
      // Polling needs rights on the group, which a principal with a role on the resource alone lacks.
      if (answer.status === 403) return this.#withoutResult(answer);
      const word = textAt(answer.body, "status");
      if (answer.status >= 300 || (!word && answer.status !== 202)) throw this.#lost(answer);
      const state = word ? stateOf(word) : "running";
      if (state !== "running") return this.#ended(state, answer);
      await this.#wait.pause(answer);
    }
  }

  async #byLocation(address: string, accepted: Answer): Promise<Outcome> {
    let answer = accepted;
    for (let next = address; answer.status === 202; next = answer.headers.location ?? next) {
      const url = linkWithin(this.link.endpoint, next);
      if (!url) return this.#withoutResult(answer);
      await this.#wait.pause(answer);
      answer = await this.#get(url);
    }
    if (answer.status < 300) {
      const state = provisioningOf(answer.body);
      return state === "running" || this.write.method === "DELETE" ? DONE : this.#endedAs(state, answer);
    }
    if (answer.status === 403 && hasCode(answer, /^AuthorizationFailed$/)) return this.#withoutResult(answer);
    if (answer.status < 400 || answer.status === 404 || this.#isOutage(answer)) throw this.#lost(answer);
    return this.#ended("failed", answer);
  }

  /** The operation has a result that this caller cannot read, so the resource has to tell when it is over. */
  async #withoutResult(last: Answer): Promise<Outcome> {
    const outcome = await this.#byResource(last);
    const isUnconfirmed = outcome.status === "done" && this.write.method !== "DELETE";
    return isUnconfirmed ? { status: "done", isUnconfirmed } : outcome;
  }

  async #byResource(accepted: Answer): Promise<Outcome> {
    const isDelete = this.write.method === "DELETE";
    for (let answer = accepted; ; ) {
      await this.#wait.pause(answer);
      answer = await this.#get(this.write.url);
      if (isDelete && isAbsent(answer, this.write.id)) return DONE;
      if (answer.status >= 300 || answer.body === undefined) throw this.#lost(answer);
      const state = provisioningOf(answer.body);
      if (state !== "running" && !(isDelete && state === "succeeded")) return this.#endedAs(state, answer);
    }
  }

  /** The end, as the resource shows it. Its body is no error, and may hold secrets, so none of it is quoted. */
  #endedAs(state: State, answer: Answer): Outcome {
    return this.#ended(state, { ...answer, body: undefined });
  }

  #ended(state: State, answer: Answer): Outcome {
    if (state === "succeeded") return DONE;
    const lead = `The ${this.write.method} was accepted, and then ${state === "canceled" ? "cancelled" : "failed"}.`;
    return refusedOutcome(this.link, this.write, answer, {
      lead,
      applied: "maybe",
      isStale: state === "canceled",
    });
  }

  /** Whether an error at a polling URL is the poll's own, and not the result of the operation. */
  #isOutage(answer: Answer): boolean {
    return this.link.refusals.isTemporary(answer) && !this.link.refusals.isBusy(answer);
  }

  #lost(answer: Answer): GraftError {
    const lead = `The ${this.write.method} was accepted, but its operation could not be followed.`;
    return failureOf(answer, this.write.id, lead);
  }

  /** A busy code at a polling URL is the operation's result, which asking again would not change. */
  #get(url: URL): Promise<Answer> {
    const { id, priority } = this.write;
    return ask(this.link, { method: "GET", url, id, priority }, (answer) =>
      this.link.refusals.isBusy(answer),
    );
  }
}
