import { fstatSync, writeFileSync } from "node:fs";

/** Node writes to a file once, and says nothing when a disk that fills up takes only a part. */
function writeInFull(stream: NodeJS.WriteStream & { fd: number }): void {
  stream._write = (chunk: Buffer, _encoding, done): void => {
    try {
      writeFileSync(stream.fd, chunk);
    } catch (error) {
      done(error as Error);
      return;
    }
    done();
  };
}

function flushed(stream: NodeJS.WriteStream): Promise<void> {
  return new Promise((resolve) => stream.write("", () => setImmediate(resolve)));
}

/**
 * Keeps a failure of stdout or stderr from ending a run between two writes to Azure. The function that it returns
 * waits for the output, and says whether all of it was written. A reader that has gone (`graft up | head`) is no failure.
 */
export function watchOutput(): () => Promise<boolean> {
  let failure: Error | undefined;
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") failure ??= error;
  });
  // With stderr broken there is nowhere left to say so, and the command's result is still whole.
  process.stderr.on("error", () => {});
  // `bigint` keeps the result out of a buffer that Node 20 also uses to resolve imports. With a pipe's stats left there,
  // it stops following symbolic links, and then cannot find the dependencies of a package that pnpm installed.
  if (fstatSync(process.stdout.fd, { bigint: true }).isFile()) writeInFull(process.stdout);
  return async () => {
    await flushed(process.stdout);
    if (failure) {
      process.stderr.write(
        `Error: The output is incomplete, because writing it failed (${failure.message}).\n` +
          "Make room on the disk, or send the output elsewhere, and run the command again.\n",
      );
    }
    await flushed(process.stderr);
    return !failure;
  };
}
