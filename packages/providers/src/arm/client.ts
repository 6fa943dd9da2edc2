import {
  GraftError,
  type GraftEvent,
  type Json,
  type JsonObject,
  MASK,
  type Observed,
  type Outcome,
  type ReadOptions,
} from "#core";
import type { SignInMethod } from "./credential.js";
import { resolveEndpoint, urlOf } from "./endpoint.js";
import { ask, type Link } from "./link.js";
import { PROVIDERS_VERSION } from "./listed-versions.js";
import { Pacer } from "./pacer.js";
import { action, pages, read } from "./read.js";
import { Rejections } from "./refusals.js";
import type { Knowledge } from "./service-facts.js";
import { SignIn } from "./sign-in.js";
import type { TokenCredential } from "./token-credential.js";
import { type Request, Transport } from "./transport.js";
import { Versions } from "./versions.js";
import { Writer } from "./write.js";

/** How to reach Azure Resource Manager. */
export interface ClientOptions extends Observed {
  /** A sovereign cloud or an emulator. Default: `GRAFT_ENDPOINT`, else the public cloud. */
  readonly endpoint?: string | undefined;
  /** Default: the token in `GRAFT_ACCESS_TOKEN`, else the identity that the environment names. */
  readonly credential?: TokenCredential | undefined;
  /** The most requests in flight at once. Waiting on an operation does not count. Default: 64. */
  readonly parallel?: number | undefined;
  /** How long to follow one operation. Default: 2 hours. */
  readonly operationTimeoutMs?: number | undefined;
  /** The first pause before a failed read is sent again. It doubles, with jitter. Default: 1000. */
  readonly retryDelayMs?: number | undefined;
}

/** What any request may carry. */
interface RequestOptions {
  /** Parameters beside `api-version`, such as `$filter`, not yet encoded. */
  readonly query?: Readonly<Record<string, string>> | undefined;
  /** Requests with a higher priority go first. Default: 0. */
  readonly priority?: number | undefined;
  /** The caller has another way, so a throttled request fails at once, and does not wait to be sent again. */
  readonly isOptional?: boolean | undefined;
}

/** A resource as ARM sent it. */
export interface ArmDocument {
  readonly body: JsonObject;
  /** The `ETag` header, else the body's `etag`, else that of its `properties`. */
  readonly etag: string | undefined;
}

export interface Page {
  readonly items: readonly JsonObject[];
  /** Whether another page follows. */
  readonly more: boolean;
}

export interface ArmWrite {
  readonly method: "PUT" | "PATCH" | "DELETE" | "POST";
  readonly path: string;
  readonly apiVersion: string;
  /** Parameters beside `api-version`, not yet encoded. */
  readonly query?: Readonly<Record<string, string>> | undefined;
  readonly body?: Json | undefined;
  /** `If-Match` or `If-None-Match`. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
}

/**
 * Raw JSON to and from ARM. A path is an id, or an id with more segments, and is not yet encoded. Methods fail with
 * a `GraftError` that has `status`, `serviceCode` and `requestId` where an answer came. The signal ends only
 * the waits that come before a write, since an interrupted run still follows its writes and reads them back.
 */
export interface ArmClient {
  /** The origin, with no trailing slash. */
  readonly endpoint: string;
  /** The run's credential. It loads nothing until it is asked for a token. */
  readonly credential: TokenCredential;
  /** The credential for what lies at this id. It differs where another account of the Azure CLI has that subscription. */
  credentialFor(id: string): TokenCredential;
  /** Where the credential comes from. `undefined` when the caller passed it. */
  readonly signInMethod: SignInMethod | undefined;
  /** Keeps an id that is a secret out of the events of requests. */
  withhold(id: string): void;
  /** The token that requests to this path carry. */
  tokenFor(path: string): Promise<string>;
  /** The API version that requests to this path go with: the one asked for, unless the cloud or region lacks it. */
  versionInUse(path: string, apiVersion: string): string;
  /** Whether this run has granted access to the resource so recently that the grant may not work yet. */
  hasJustGranted(id: string): boolean;
  /** `undefined` only when ARM says that the resource, its parent or its group is not there. */
  read(
    path: string,
    apiVersion: string,
    options?: RequestOptions & ReadOptions,
  ): Promise<ArmDocument | undefined>;
  /** The items of all pages. Empty when the parent or the group is not there. */
  list(path: string, apiVersion: string, options?: RequestOptions): Promise<JsonObject[]>;
  /** Asks for each page only when it is wanted. Gives none when the parent or the group is not there. */
  pages(path: string, apiVersion: string, options?: RequestOptions): AsyncIterable<Page>;
  /**
   * A POST that changes nothing, such as `{id}/listKeys`, so it is retried like a read. `undefined` when the caller
   * may not ask: no role for it, or a `ReadOnly` lock.
   */
  action(
    path: string,
    apiVersion: string,
    options?: RequestOptions & { readonly body?: Json | undefined },
  ): Promise<Json | undefined>;
  /** Reserves room under the rate limits for a write to the id. Call the result when that write is over or given up. */
  turn(id: string, kind: "write" | "delete", priority: number): Promise<() => void>;
  /** Sends the write once and follows its operation to the end. Never rejects. Deleting what is gone is `done`. */
  write(write: ArmWrite, priority?: number): Promise<Outcome>;
}

function checked(name: string, value: number, minimum: number): number {
  if (typeof value === "number" && value >= minimum) return value;
  throw new GraftError("Configuration", `\`${name}\` is ${String(value)}.`, {
    hint: `Give a number of at least ${minimum}.`,
  });
}

/** An event with each text masked that has one of these ids in it. */
function without(ids: ReadonlySet<string>, event: GraftEvent): GraftEvent {
  if (ids.size === 0) return event;
  const isTelling = (text: unknown): boolean =>
    typeof text === "string" &&
    [...ids].some((id) => [id, encodeURI(id)].some((form) => text.toLowerCase().includes(form)));
  return {
    ...event,
    ...Object.fromEntries(
      Object.entries(event).flatMap(([name, text]) => (isTelling(text) ? [[name, MASK]] : [])),
    ),
  };
}

/** A client for the length of one run. It loads nothing and signs in nowhere until its first request. */
export function createArmClient(
  options: ClientOptions,
  { services, isDefaultVersion }: Knowledge,
): ArmClient {
  const { signal } = options;
  const withheld = new Set<string>();
  const onEvent: Observed["onEvent"] =
    options.onEvent && ((event) => options.onEvent?.(without(withheld, event)));
  const endpoint = resolveEndpoint(options.endpoint);
  const signIn = new SignIn(options.credential, endpoint);
  const parallel = Math.floor(checked("parallel", options.parallel ?? 64, 1));
  const pacer = new Pacer(signal, services);
  const readProvider = async (path: string): Promise<Json | undefined> => {
    const answer = await ask(link, request("GET", path, PROVIDERS_VERSION));
    return answer.status === 200 ? answer.body : undefined;
  };
  const link: Link = {
    endpoint,
    signal,
    onEvent,
    signIn,
    refusals: new Rejections(services),
    versions: new Versions({ isDefaultVersion, readProvider, onEvent }),
    transport: new Transport({ endpoint, signIn, pacer, parallel, onEvent }),
    retryDelayMs: checked("retryDelayMs", options.retryDelayMs ?? 1000, 0),
    operationTimeoutMs: checked("operationTimeoutMs", options.operationTimeoutMs ?? 2 * 3_600_000, 1),
  };
  const writer = new Writer(link);
  const request = (
    method: "GET" | "POST",
    id: string,
    apiVersion: string,
    given?: RequestOptions,
  ): Request => ({
    method,
    id,
    url: urlOf(endpoint, id, apiVersion, given?.query),
    priority: given?.priority ?? 0,
    isOptional: given?.isOptional,
  });
  return {
    endpoint,
    credential: signIn.credential,
    credentialFor: (id) => signIn.credentialFor(id),
    signInMethod: signIn.method,
    withhold: (id) => void withheld.add(id.toLowerCase()),
    tokenFor: (path) => signIn.tokenFor(path),
    hasJustGranted: (id) =>
      link.refusals.acts.includes("grantedAccess", request("GET", id, ""), {
        status: 403,
        headers: {},
        body: undefined,
      }),
    versionInUse: (path, apiVersion) => link.versions.inUse(path, apiVersion),
    read: async (path, apiVersion, given) => read(link, request("GET", path, apiVersion, given), given ?? {}),
    pages: (path, apiVersion, given) => pages(link, request("GET", path, apiVersion, given)),
    async list(path, apiVersion, given) {
      const all: (readonly JsonObject[])[] = [];
      for await (const { items } of pages(link, request("GET", path, apiVersion, given))) all.push(items);
      return all.flat();
    },
    action: async (path, apiVersion, given) =>
      action(link, { ...request("POST", path, apiVersion, given), body: JSON.stringify(given?.body) }),
    turn: async (id, kind, priority) =>
      pacer.turn(kind === "write" ? "PUT" : "DELETE", urlOf(endpoint, id, ""), priority),
    write: (write, priority = 0) => writer.write(write, priority),
  };
}
