import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { GraftError, isRunId, type Ledger, looksLikeReceipt, type ReceiptFile } from "#core";

/* Receipts hold values, so they stay out of the ledger, and out of git. */

const MOST_KEPT = 500;

/** A ledger in memory leaves nothing on disk, so its receipts are in memory too. */
const inMemory = new Map<string, string>();

function isInMemory({ location }: Ledger): boolean {
  return location === "memory";
}

/** The receipts of `--emulator` runs stay beside its ledger, where they cannot push out those of real runs. */
function defaultFolder({ location }: Ledger): string {
  const beside = dirname(location);
  return join(beside.endsWith(`${sep}${join(".graft", "emulator")}`) ? beside : ".graft", "receipts");
}

function fileOf(runId: string, folder: string): string {
  return join(folder, `${runId}.json`);
}

function saveInMemory(runId: string, text: string): void {
  inMemory.set(runId, text);
  for (const old of [...inMemory.keys()].slice(0, -MOST_KEPT)) inMemory.delete(old);
}

function prepareDefaultFolder(folder: string): void {
  if (!existsSync(join(folder, ".gitignore"))) writeFileSync(join(folder, ".gitignore"), "*\n");
  const receipts = readdirSync(folder).filter((name) => isRunId(name.replace(/\.json$/, "")));
  for (const old of receipts.sort().slice(0, 1 - MOST_KEPT)) rmSync(join(folder, old), { force: true });
}

/** Windows PowerShell and some editors save text as UTF-16. */
function textOf(path: string): string {
  const bytes = readFileSync(path);
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}

/** Where a run's receipt is once a later run has taken its file: `receipt.json` becomes `receipt.RUN.json`. */
export function setAsideName(path: string, runId: string): string {
  const { dir, name, ext } = parse(path);
  return join(dir, `${name}.${runId}${ext}`);
}

/** Frees a file for the receipt of the run `runId`. A job that is run again names the same file each time. */
function setAside(path: string, runId: string): void {
  if (!statSync(path, { throwIfNoEntry: false })?.size) return;
  const text = textOf(path);
  // `--receipt infra.ts` is an easy slip.
  if (!looksLikeReceipt(text)) {
    throw new GraftError("Configuration", `${path} exists and is not a receipt.`, {
      hint: "Give the receipt another name, or delete the file.",
    });
  }
  const [, earlier = ""] = /"run":\s*"([^"]*)"/.exec(text) ?? [];
  renameSync(path, setAsideName(path, isRunId(earlier) ? earlier : `before-${runId}`));
}

function isFolder(path: string): boolean {
  return /[/\\]$/.test(path) || (existsSync(path) && statSync(path).isDirectory());
}

/** For a command that runs several stacks. */
export function checkReceiptFolder(named: string | undefined): void {
  if (typeof named !== "string" || isFolder(named)) return;
  throw new GraftError(
    "Configuration",
    `--receipt ${named} is one file, and each stack has a receipt of its own.`,
    {
      hint: "Name a folder, such as --receipt receipts/",
    },
  );
}

/**
 * Joins pieces in one buffer that it uses again, so each result holds only until the next call. A large run saves
 * megabytes hundreds of times, and new buffers for that would take more memory than the run itself.
 */
function joiner(): (pieces: readonly Uint8Array[]) => Buffer {
  let buffer = Buffer.alloc(0);
  return (pieces) => {
    const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
    if (length > buffer.length) buffer = Buffer.allocUnsafeSlow(2 * length);
    let end = 0;
    for (const piece of pieces) {
      buffer.set(piece, end);
      end += piece.length;
    }
    return buffer.subarray(0, end);
  };
}

/** Where a run's receipt goes: the file or folder that `named` gives, else the default folder. */
export function receiptFile(runId: string, ledger: Ledger, named: string | undefined): ReceiptFile {
  if (named === undefined && isInMemory(ledger)) {
    return {
      name: runId,
      isRequired: false,
      save: async (content) => saveInMemory(runId, Buffer.concat(content).toString()),
    };
  }
  const path = resolve(
    named === undefined || isFolder(named) ? fileOf(runId, named ?? defaultFolder(ledger)) : named,
  );
  const fromHere = relative(".", path);
  const name = fromHere.startsWith("..") || isAbsolute(fromHere) ? path : fromHere;
  let isPrepared = false;
  const joined = joiner();
  const save = async (content: readonly Uint8Array[]): Promise<void> => {
    try {
      if (!isPrepared) {
        mkdirSync(dirname(path), { recursive: true });
        if (named === undefined) prepareDefaultFolder(dirname(path));
        else setAside(path, runId);
        isPrepared = true;
      }
      await writeFileAtomic(path, joined(content), {
        mode: 0o600,
      });
    } catch (error) {
      if (GraftError.is(error)) throw error;
      throw new GraftError("Configuration", `Cannot write the receipt ${name} (${Object(error).code}).`, {
        hint: "Give --receipt a file that you may write to, on a disk with room.",
      });
    }
  };
  return { name, isRequired: named !== undefined, save };
}

/** The text of the receipt that a file's path or a run's id names, if it is here. */
export function readReceipt(name: string, ledger: Ledger): string | undefined {
  const path = isRunId(name) ? fileOf(name, defaultFolder(ledger)) : name;
  if (inMemory.has(name) || !existsSync(path)) return inMemory.get(name);
  try {
    return textOf(path);
  } catch (error) {
    throw new GraftError("Configuration", `Cannot read the receipt ${path} (${Object(error).code}).`, {
      hint: "Name a receipt's file, or a run that graft history lists.",
    });
  }
}
