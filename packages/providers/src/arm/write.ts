import { GraftError, messageOf, type Outcome } from "#core";
import { type Answer, retryAfterMs, serviceErrorOf } from "./answer.js";
import type { ArmWrite } from "./client.js";
import { hasCode, isNotFound, isPassing, isServerFault } from "./codes.js";
import { urlOf } from "./endpoint.js";
import { failureOf } from "./failure.js";
import type { Link } from "./link.js";
import { DONE, Operation } from "./operation.js";
import { Registrations } from "./registration.js";
import type { Request } from "./transport.js";

const MAX_BODY_BYTES = 4 * 1024 * 1024;
/** A write that the rate limits held for longer rests on too old a read. */
const MAX_WAIT_MS = 10_000;

/** Refusals over another resource, which pass if that one has only just been created or has just let go. */
const LAGGING =
  /^InUse|CannotBeDeleted$|^FailedIdentityOperation$|^ManagedEnvironment(HasContainerApps|NotFound)$/;
const GROUP = /^\/subscriptions\/[^/]+\/resourcegroups\/[^/]+/;
const TOP_LEVEL = /\/subscriptions\/[^/]+\/resourcegroups\/[^/]+\/providers\/[^/]+\/[^/]+\/[\w.-]*\w/g;

function topLevelIdsIn(text: string): string[] {
  return text.toLowerCase().match(TOP_LEVEL) ?? [];
}

function failed(cause: unknown, applied: "no" | "maybe", id: string): Outcome {
  const error = GraftError.is(cause) ? cause : new GraftError("Request", messageOf(cause), { id });
  return { status: "failed", applied, error };
}

/** Sends writes, and says of each whether it is done, worth another try from a fresh read, or failed. */
export class Writer {
  readonly #registrations: Registrations;
  /** The groups and top-level resources that this run has written to, in lower case. */
  readonly #written = new Set<string>();

  constructor(private readonly link: Link) {
    this.#registrations = new Registrations(link);
  }

  async write(write: ArmWrite, priority: number): Promise<Outcome> {
    let applied: "no" | "maybe" = "no";
    try {
      const request = this.#requestFor(write, priority);
      const operation = new Operation(this.link, request);
      const exchange = await this.link.transport.send(request);
      const { answer } = exchange;
      if (!answer) {
        const { fate, error } = exchange;
        return {
          status: fate === "hopeless" ? "failed" : "stale",
          applied: fate === "lost" ? "maybe" : "no",
          error,
        };
      }
      if (answer.status >= 300) return await this.#refused(write, answer, exchange.renewed);
      applied = "maybe";
      this.#written.add(topLevelIdsIn(write.path)[0] ?? write.path.toLowerCase());
      return await operation.follow(answer);
    } catch (error) {
      return failed(error, applied, write.path);
    }
  }

  #requestFor({ method, path, apiVersion, query, body, headers }: ArmWrite, priority: number): Request {
    const text = body === undefined ? undefined : JSON.stringify(body);
    const size = Buffer.byteLength(text ?? "");
    if (size > MAX_BODY_BYTES) {
      throw new GraftError(
        "LimitExceeded",
        `The request has ${size} bytes, and Azure takes ${MAX_BODY_BYTES}.`,
        {
          id: path,
          hint: "Make the resource smaller, or split it.",
        },
      );
    }
    const url = urlOf(this.link.endpoint, path, apiVersion, query);
    return { method, url, id: path, priority, body: text, headers, maxWaitMs: MAX_WAIT_MS };
  }

  async #refused(write: ArmWrite, answer: Answer, renewed: boolean): Promise<Outcome> {
    if (write.method === "DELETE" && isNotFound(answer)) return DONE;
    const error = failureOf(answer, write.path, `The ${write.method} failed.`);
    if (hasCode(answer, /^MissingSubscriptionRegistration$/)) {
      await this.#registrations.register(write.path, answer);
      return { status: "stale", applied: "no", error };
    }
    const applied = answer.status >= 500 || isServerFault(answer) ? "maybe" : "no";
    const isStale = renewed || isPassing(answer) || this.#mayDifferAfterRead(write, answer);
    if (!isStale) return { status: "failed", applied, error };
    return { status: "stale", applied, error, retryAfterMs: retryAfterMs(answer) };
  }

  /** A lost race, or a change of this run's that has not reached every part of Azure yet. */
  #mayDifferAfterRead({ path }: ArmWrite, answer: Answer): boolean {
    if (answer.status === 412 || hasCode(answer, /^RoleAssignmentExists$/)) return true;
    if (hasCode(answer, /^ResourceGroupNotFound$/)) {
      return this.#written.has(GROUP.exec(path.toLowerCase())?.[0] ?? "");
    }
    if (!hasCode(answer, LAGGING)) return isNotFound(answer);
    const [own] = topLevelIdsIn(path);
    const named = topLevelIdsIn(serviceErrorOf(answer).messages.join(" "));
    return named.some((id) => id !== own && this.#written.has(id));
  }
}
