import { isList, type Json, memberOf } from "#core";

/** What came back. */
export interface Answer {
  readonly status: number;
  /** By name in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  /** `undefined` when there is none, or it is not JSON. */
  readonly body: Json | undefined;
  /** The body, when it is not JSON. */
  readonly text?: string | undefined;
}

/** An error as Azure describes it. */
export interface ServiceError {
  /** The outermost first, then those of its details. */
  readonly codes: readonly string[];
  /** In the same order. */
  readonly messages: readonly string[];
}

/** The longest wait that ARM's contract lets a service ask for. */
const MAX_RETRY_AFTER_MS = 600_000;
const MAX_ERROR_DEPTH = 8;

export function parseJson(text: string, parse: (text: string) => Json = JSON.parse): Json | undefined {
  try {
    return parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}

/** The text at a path, unless it is empty. */
export function textAt(value: Json | undefined, ...names: readonly string[]): string | undefined {
  const member = memberOf(value, ...names);
  return (typeof member === "string" && member) || undefined;
}

/** ARM stamps all its answers with an id. A proxy or another server does not. */
export function requestIdOf({ headers }: Answer): string | undefined {
  return headers["x-ms-request-id"] ?? headers["x-ms-correlation-request-id"];
}

export function retryAfterMs({ headers }: Answer): number | undefined {
  const text = headers["retry-after"] ?? "";
  const ms = /^\d+(\.\d+)?$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.min(Math.max(ms, 0), MAX_RETRY_AFTER_MS);
}

/** AKS, DNS and Web leave out the `error` wrapper, Web capitalises, the Tags API nests JSON in the message, and a problem document has `detail` or `title`. */
export function serviceErrorOf({ body }: Answer): ServiceError {
  const codes = new Set<string>();
  const messages = new Set<string>();
  const visit = (value: Json | undefined, depth: number): void => {
    if (value === undefined || depth > MAX_ERROR_DEPTH) return;
    const code = memberOf(value, "code");
    if ((typeof code === "string" && code) || typeof code === "number") codes.add(String(code));
    const message = textAt(value, "message") ?? textAt(value, "detail") ?? textAt(value, "title");
    const nested = message?.startsWith("{") ? parseJson(message) : undefined;
    if (message && nested === undefined) messages.add(message);
    const inner = ["error", "details", "innerError", "errorEntity"].map((name) => memberOf(value, name));
    for (const each of isList(value) ? value : [nested, ...inner]) visit(each, depth + 1);
  };
  visit(body, 0);
  return { codes: [...codes], messages: [...messages] };
}
