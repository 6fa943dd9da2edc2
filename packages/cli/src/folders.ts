import { mkdir, rm, writeFile } from "node:fs/promises";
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

/** A folder under `.graft/` that ignores itself, because the ledger beside it is meant to be committed. */
export async function privateFolder(name: "cache" | "emulator"): Promise<string> {
  const folder = resolve(".graft", name);
  await mkdir(folder, { recursive: true });
  await writeNewFile(join(folder, ".gitignore"), "*\n");
  return folder;
}
