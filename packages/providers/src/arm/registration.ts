import { GraftError, isList, memberOf } from "#core";
import { type Answer, textAt } from "./answer.js";
import { urlOf } from "./endpoint.js";
import { failureOf } from "./failure.js";
import { ask, type Link } from "./link.js";
import { PROVIDERS_VERSION } from "./listed-versions.js";
import { Wait } from "./waiting.js";

/** Registers resource providers, each once, as template deployments do by themselves. */
export class Registrations {
  readonly #started = new Map<string, Promise<void>>();

  constructor(private readonly link: Link) {}

  /** Registers the namespace that a `MissingSubscriptionRegistration` names, and waits until it is ready. */
  async register(path: string, refusal: Answer): Promise<void> {
    const details = memberOf(refusal.body, "error", "details");
    // It need not be the resource's own: an environment can ask for Microsoft.OperationalInsights.
    const named = isList(details) ? textAt(details[0], "target") : undefined;
    const namespace = named?.match(/^\w+(\.\w+)+$/)?.[0] ?? /.*\/providers\/([^/]+)/i.exec(path)?.[1];
    const subscription = /^\/subscriptions\/[^/]+/i.exec(path)?.[0];
    if (!namespace || !subscription) throw failureOf(refusal, path, "A resource provider is not registered.");
    const id = `${subscription}/providers/${namespace}`;
    const started = this.#started.get(id.toLowerCase()) ?? this.#run(id, namespace);
    this.#started.set(id.toLowerCase(), started);
    await started;
  }

  async #run(id: string, namespace: string): Promise<void> {
    const { link } = this;
    const send = (method: "GET" | "POST", path: string): Promise<Answer> =>
      ask(link, { method, url: urlOf(link.endpoint, path, PROVIDERS_VERSION), id, priority: 0 });
    const wait = new Wait(link, id);
    for (let answer = await send("POST", `${id}/register`); ; answer = await send("GET", id)) {
      if (answer.status >= 300) {
        const { code, reason, details } = failureOf(answer, id, `${namespace} could not be registered.`);
        const hint = `Ask an owner of the subscription to run \`az provider register --namespace ${namespace}\`.`;
        throw new GraftError(code, reason, { ...details, hint });
      }
      if (textAt(answer.body, "registrationState") === "Registered") return;
      if (link.signal?.aborted)
        throw new GraftError("Interrupted", `${namespace} is still registering.`, { id });
      await wait.pause(answer);
    }
  }
}
