import { EventEmitter } from "node:events";
import http from "node:http";
import { Readable } from "node:stream";

/* HTTP without sockets, because a seed cannot decide a socket's timing. Graft's client and the emulator are the real ones. */

export interface Request {
  readonly method: string;
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | undefined;
}

export interface Response {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
}

/** Takes a request to the emulator. No response is a dropped connection. */
export type Carrier = (request: Request) => Promise<Response | undefined>;

const PORT = 1;
/** By bearer token, which tells the runs apart. */
export const carriers = new Map<string, Carrier>();
let serve: ((request: unknown, response: unknown) => void) | undefined;

/** Hands a request to the emulator that was started last. No time passes. */
export const deliver: Carrier = ({ method, url, headers, body }) =>
  new Promise((resolve) => {
    const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
    const incoming = Object.assign(new EventEmitter(), {
      method,
      url,
      headers: { ...Object.fromEntries(named), host: `127.0.0.1:${PORT}` },
    });
    let head = { status: 0, headers: {} };
    serve?.(incoming, {
      writeHead(status: number, sent: Response["headers"]) {
        head = { status, headers: sent };
      },
      end: (text: string) => resolve({ ...head, body: text }),
      destroy: () => resolve(undefined),
    });
    if (body) incoming.emit("data", Buffer.from(body));
    incoming.emit("end");
  });

/** Resolves once each delivered request has had its effect. Some answers come only at the end of the write's operation. */
export function deliveredEffects(): Promise<void> {
  return new Promise((resolve) => process.nextTick(resolve));
}

function request(
  { method, path, headers }: { method: string; path: string; headers: Request["headers"] },
  onResponse: (response: EventEmitter) => void,
): EventEmitter {
  const outgoing = new EventEmitter();
  const end = async (body?: string): Promise<void> => {
    const carrier = carriers.get(headers.authorization?.replace("Bearer ", "") ?? "");
    const response = await carrier?.({ method, url: path, headers, body });
    outgoing.emit("finish");
    if (!response) {
      outgoing.emit("error", Object.assign(new Error("socket hang up"), { code: "ECONNRESET" }));
      return;
    }
    const incoming = new Readable({ read: () => undefined });
    incoming.push(response.body);
    incoming.push(null);
    onResponse(Object.assign(incoming, { statusCode: response.status, headers: response.headers }));
  };
  return Object.assign(outgoing, { end, destroy: () => outgoing });
}

function createServer(listener: typeof serve): EventEmitter {
  serve = listener;
  const server = new EventEmitter();
  const announce = (event: string) => (): EventEmitter => {
    queueMicrotask(() => server.emit(event));
    return server;
  };
  return Object.assign(server, {
    listen: announce("listening"),
    close: announce("close"),
    closeAllConnections: () => undefined,
    address: () => ({ port: PORT }),
  });
}

export function installNetwork(): void {
  Object.assign(http, { request, createServer });
}
