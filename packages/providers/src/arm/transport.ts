import type { PipelineResponse } from "@azure/core-rest-pipeline";
import { GraftError, type GraftEvent, type Json, messageOf } from "#core";
import { type Answer, parseJson, requestIdOf } from "./answer.js";
import { isLoopback } from "./endpoint.js";
import { ExactNumbers } from "./exact-numbers.js";
import type { Pacer } from "./pacer.js";
import { Slots } from "./queue.js";
import type { SignIn } from "./sign-in.js";

export interface Request {
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** On the endpoint's origin: it gets the token. */
  readonly url: URL;
  /** What errors and events call it. */
  readonly id: string;
  readonly priority: number;
  readonly body?: string | undefined;
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** It is not sent at all once it has waited this long. */
  readonly maxWaitMs?: number;
  /** It is not sent again once it has been throttled. */
  readonly isOptional?: boolean | undefined;
}

/** How one request went. */
export type Exchange =
  /** `renewed`: the token was refused, and there is a new one. */
  | { readonly answer: Answer; readonly renewed: boolean }
  /** `lost`: it may have arrived. `unsent`: it did not. `hopeless`: nor will another. */
  | { readonly answer: undefined; readonly fate: "lost" | "unsent" | "hopeless"; readonly error: GraftError };

type Wire = (request: Request, token: string) => Promise<PipelineResponse>;

/** ARM itself gives up on a provider after 60 seconds. */
const REQUEST_TIMEOUT_MS = 100_000;
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)$/;
const UNTRUSTED = /CERT|^UNABLE_TO_VERIFY|^ERR_SSL_WRONG_VERSION/;
/** A write goes before any read, so that the read it was merged against stays fresh. */
const WRITE_PRECEDENCE = 2 ** 40;

/** The library's default pipeline would resend writes and follow redirects, so this one is composed. */
async function connect(endpoint: string): Promise<Wire> {
  const library = await import("@azure/core-rest-pipeline");
  const pipeline = library.createEmptyPipeline();
  if (!isLoopback(new URL(endpoint))) pipeline.addPolicy(library.proxyPolicy());
  pipeline.addPolicy(library.decompressResponsePolicy());
  pipeline.addPolicy(library.logPolicy());
  const http = library.createDefaultHttpClient();
  return ({ method, url, body, headers }, token) =>
    pipeline.sendRequest(
      http,
      library.createPipelineRequest({
        method,
        url: url.href,
        body,
        headers: library.createHttpHeaders({
          ...headers,
          ...(body !== undefined && { "content-type": "application/json" }),
          accept: "application/json",
          authorization: `Bearer ${token}`,
          "user-agent": "graft-iac",
        }),
        timeout: REQUEST_TIMEOUT_MS,
        allowInsecureConnection: url.protocol === "http:",
      }),
    );
}

function answerOf({ status, headers, bodyAsText }: PipelineResponse, parse: (text: string) => Json): Answer {
  const body = bodyAsText ? parseJson(bodyAsText, parse) : undefined;
  return { status, headers: headers.toJSON(), body, text: (body === undefined && bodyAsText) || undefined };
}

function silence({ url, id }: Request, cause: unknown): Exchange {
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : "";
  const timedOut = cause instanceof Error && cause.name === "AbortError";
  const fate = UNREACHABLE.test(code) ? "unsent" : UNTRUSTED.test(code) ? "hopeless" : "lost";
  const why = timedOut ? "the request timed out" : messageOf(cause) || code;
  const hint =
    fate === "hopeless"
      ? "If the certificate is one that you trust, name its file in NODE_EXTRA_CA_CERTS."
      : "Check the endpoint and the network, then run again.";
  const error = new GraftError("Request", `No answer from ${url.origin}: ${why}.`, { id, hint });
  return { answer: undefined, fate, error };
}

export interface TransportParts {
  readonly endpoint: string;
  readonly signIn: SignIn;
  readonly pacer: Pacer;
  readonly parallel: number;
  readonly onEvent: ((event: GraftEvent) => void) | undefined;
}

/** Sends each request once: signed in, paced, and over kept-alive connections. */
export class Transport {
  /** The long numbers of the answers so far, which a body must repeat digit for digit. */
  readonly numbers: ExactNumbers = new ExactNumbers();
  readonly #slots: Slots;
  #wire: Promise<Wire> | undefined;

  constructor(private readonly parts: TransportParts) {
    this.#slots = new Slots(parts.parallel);
  }

  /** Rejects only when there is no sign-in that Azure takes, and then the request has had no effect. */
  async send(request: Request): Promise<Exchange> {
    const { endpoint, signIn } = this.parts;
    const queuedAt = performance.now();
    this.#wire ??= connect(endpoint);
    const [wire] = await Promise.all([this.#wire, signIn.tokenFor(request.id)]);
    const pass = await this.parts.pacer.pass(request.method, request.url, request.priority);
    const isWrite = request.method !== "GET" && request.method !== "POST";
    await this.#slots.take(request.priority + (isWrite ? WRITE_PRECEDENCE : 0));
    let exchange: Exchange | undefined;
    let token: string;
    try {
      // The wait may have outlasted the first one.
      token = await signIn.tokenFor(request.id);
      if (performance.now() - queuedAt > (request.maxWaitMs ?? Number.POSITIVE_INFINITY)) {
        const error = new GraftError("Request", "The request waited too long for its turn.", {
          id: request.id,
        });
        return { answer: undefined, fate: "unsent", error };
      }
      exchange = await this.#exchange(wire, request, token);
    } finally {
      if (exchange) pass.spend(exchange.answer);
      else pass.refund();
      this.#slots.give();
    }
    if (!exchange.answer) return exchange;
    return { answer: exchange.answer, renewed: await signIn.renewAfter(exchange.answer, request.id, token) };
  }

  async #exchange(wire: Wire, request: Request, token: string): Promise<Exchange> {
    const parse = (text: string): Json => this.numbers.parse(text, request.id);
    const sentAt = performance.now();
    const exchange = await wire(request, token).then(
      (response): Exchange => ({ answer: answerOf(response, parse), renewed: false }),
      (cause: unknown) => silence(request, cause),
    );
    const { answer } = exchange;
    try {
      this.parts.onEvent?.({
        type: "request",
        method: request.method,
        // The query of a polling URL holds a signature.
        path: request.url.pathname,
        status: answer?.status,
        elapsedMs: Math.round(performance.now() - sentAt),
        requestId: answer && requestIdOf(answer),
      });
    } catch {
      // A listener that throws must not cost us the answer to a write.
    }
    return exchange;
  }
}
