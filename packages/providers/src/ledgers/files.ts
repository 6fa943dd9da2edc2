export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** What Windows says while a virus scanner, an indexer or another run has the file open. */
const HELD_OPEN = process.platform === "win32" ? /^(EPERM|EBUSY|EACCES)$/ : /^(EPERM|EBUSY)$/;
/** About five seconds in all. */
const PAUSES_MS = [5, 10, 20, 40, 80, 160, 320, 640, 1280, 2560];

/** Repeats a call on a file that something else holds open. It blocks, so that the caller's steps stay together. */
export function onceReleased<T>(attempt: () => T): T {
  for (const pauseMs of PAUSES_MS) {
    try {
      return attempt();
    } catch (error) {
      if (!HELD_OPEN.test(codeOf(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
  return attempt();
}

/** The result, or `undefined` if the file or folder is not there. */
export function ifThere<T>(attempt: () => T): T | undefined {
  try {
    return onceReleased(attempt);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}
