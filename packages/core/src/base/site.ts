import { fileURLToPath } from "node:url";

/** A constructor or a function that a program calls. */
export type Entrance = CallableFunction | NewableFunction;

/** Gives a place in the program, as `file:line:column`. */
export type Site = () => string | undefined;

const FRAME = /^\s*at (?:.*? \((.+:\d+:\d+)\)|(.+:\d+:\d+))$/m;

/** Notes where `entrance` was called from. V8 formats the trace only when it is read, which keeps this cheap. */
export function captureSite(entrance: Entrance): Site {
  const holder: { stack?: string } = {};
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 1;
  Error.captureStackTrace(holder, entrance);
  Error.stackTraceLimit = limit;
  return () => {
    const [, named, bare] = FRAME.exec(holder.stack ?? "") ?? [];
    const place = named ?? bare;
    return place?.startsWith("file:") ? fileURLToPath(place) : place;
  };
}

/** Where a callback threw: the innermost frame in the file that passed it, else the place where it was passed. */
export function siteOfThrow(thrown: unknown, passedAt: string | undefined): string | undefined {
  const file = passedAt?.replace(/\d+:\d+$/, "");
  if (!file || !(thrown instanceof Error)) return passedAt;
  const position = /^\d+:\d+/.exec(thrown.stack?.split(file)[1] ?? "");
  return position ? file + position[0] : passedAt;
}
