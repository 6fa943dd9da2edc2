import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { GraftError } from "graft-iac";

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && "code" in error && error.code === code;
}

/** Writes a file unless it exists, and says whether it did. */
export async function writeNewFile(path: string, text: string): Promise<boolean> {
  try {
    await writeFile(path, text, { flag: "wx" });
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    // A full disk leaves half a file, which the next try would take for the user's own.
    if (["ENOSPC", "EDQUOT", "EFBIG"].some((code) => hasCode(error, code))) await rm(path, { force: true });
    throw new GraftError(
      "Configuration",
      `Cannot write ${path} (${(error as NodeJS.ErrnoException).code}).`,
      {
        hint: "Check that its folder exists, that you may write to it, and that the disk has room.",
      },
    );
  }
}

/** Replaces an earlier file of the same kind or an empty one, and nothing else: `--out infra.ts` is an easy slip. */
export async function replaceOwnFile(
  file: string,
  text: string,
  { flag, what, isOwn }: { flag: string; what: string; isOwn(bytes: Buffer): boolean },
): Promise<void> {
  const existing = await readFile(file).catch(() => undefined);
  if (existing?.length && !isOwn(existing)) {
    throw new GraftError("Configuration", `${file} exists and is not ${what}.`, {
      hint: `Give ${flag} another name, or delete the file.`,
    });
  }
  const { default: writeFileAtomic } = await import("write-file-atomic");
  await writeFileAtomic(file, text).catch((error: NodeJS.ErrnoException) => {
    throw new GraftError("Configuration", `Cannot write ${file} (${error.code}).`, {
      hint: `Give ${flag} a file in a folder that exists and that you may write to, on a disk with room.`,
    });
  });
}

/** A folder under `.graft/` that ignores itself, because the ledger beside it is meant to be committed. */
export async function privateFolder(name: "cache" | "emulator", home = "."): Promise<string> {
  const folder = resolve(home, ".graft", name);
  await mkdir(folder, { recursive: true });
  await writeNewFile(join(folder, ".gitignore"), "*\n");
  return folder;
}
