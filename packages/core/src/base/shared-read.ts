/** Lets callers that come together share one read. Each gets the answer of a read that began after its call. */
export function sharedRead<T>(read: () => Promise<T>): () => Promise<T> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  return () => {
    next ??= running.then(() => {
      next = undefined;
      return read();
    });
    running = Promise.allSettled([next]);
    return next;
  };
}
