import { execFile } from "node:child_process";
import { realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { GraftError, joinErrors, MASK } from "#core";
import { hasExtension, isFile, nameOf } from "../files.js";

/* Finds and runs the user's own Bicep. */

export interface Compiler {
  readonly path: string;
  /** Changes when it is upgraded. Asking for its version would take as long as a small build. */
  readonly identity: string;
}

/** One run of the compiler. */
export interface Build {
  readonly command: "build" | "build-params";
  readonly file: string;
  readonly env: NodeJS.ProcessEnv;
}

const MOST_OUTPUT_BYTES = 256 * 1024 * 1024;
const MOST_LISTED = 10;
/** Such as `/shop/main.bicep(3,11) : Error BCP033: Expected a value … [https://aka.ms/…]`. */
const DIAGNOSTIC =
  /^(?<path>.+?)\((?<row>\d+),(?<column>\d+)\) : (?<level>Error|Warning|Info) (?<code>[\w-]+): (?<message>.*)$/;
/** Those that only follow from another error: a declaration or a module that is not valid. */
const FOLLOWING_CODES = ["BCP062", "BCP104"];
/** Those of a module that cannot be restored. */
const RESTORE_CODES = ["BCP190", "BCP191", "BCP192"];
const RESTORE_HINT = "Bicep fetches a registry's modules itself. Check the network and `az login`.";
const UNSET_VARIABLE = /environment variable "[^"]*" does not exist/i;
const VARIABLE_HINT = "Set the variable, or load it with --env-file FILE.";
const SOURCE_HINT = "Correct the file. If it was written for a newer Bicep, run `az bicep upgrade`.";

/** The `PATH`, and then where `az bicep install` and azd put theirs. A relative folder would run a checkout's file. */
function folders(): string[] {
  const { PATH = "", AZURE_CONFIG_DIR, AZD_CONFIG_DIR } = process.env;
  return [
    ...PATH.split(delimiter).filter((folder) => isAbsolute(folder)),
    join(AZURE_CONFIG_DIR || join(homedir(), ".azure"), "bin"),
    join(AZD_CONFIG_DIR || join(homedir(), ".azd"), "bin"),
  ];
}

export async function findCompiler(file: string): Promise<Compiler> {
  for (const folder of folders()) {
    const path = join(folder, process.platform === "win32" ? "bicep.exe" : "bicep");
    if (!(await isFile(path))) continue;
    const { size, mtimeMs } = await stat(path);
    return { path, identity: `${await realpath(path)} ${size} ${mtimeMs}` };
  }
  throw new GraftError("Configuration", `${nameOf(file)} needs the Bicep compiler, and none is installed.`, {
    hint:
      "Run `az bicep install`, or put `bicep` on the PATH: see https://aka.ms/bicep-install. " +
      "A template that is compiled to JSON needs no compiler.",
  });
}

/** Bicep quotes the value that it refuses in a parameter file, and that may be a password or be made from one. */
function withoutValues(message: string, values: readonly string[]): string {
  const masked = message.replace(/(\bprovided [^']*)'.*'/, `$1${MASK}`);
  const quoted = (value: string): string => (value.length < 4 ? `'${value}'` : value);
  return values.reduce((text, value) => text.replaceAll(quoted(value), MASK), masked);
}

function hintFor(errors: readonly Record<string, string>[]): string {
  if (errors.some(({ code = "" }) => RESTORE_CODES.includes(code))) return RESTORE_HINT;
  return errors.every(({ message = "" }) => UNSET_VARIABLE.test(message)) ? VARIABLE_HINT : SOURCE_HINT;
}

function failure(compiler: Compiler, file: string, log: string, values: readonly string[]): GraftError {
  const lines = log.split(/\r?\n/).filter((line) => line.trim() !== "");
  const all = lines
    .map((line): Record<string, string> => DIAGNOSTIC.exec(line)?.groups ?? {})
    .filter(({ level }) => level === "Error");
  const causes = all.filter(({ code = "" }) => !FOLLOWING_CODES.includes(code));
  const found = causes.length > 0 ? causes : all;
  const more = found.length > MOST_LISTED ? `Bicep found ${found.length - MOST_LISTED} more. ` : "";
  const hint = more + hintFor(found);
  const errors = found
    .slice(0, MOST_LISTED)
    .map(({ path = "", row, column, code, message = "" }, index, { length }) => {
      const text = hasExtension(path, ".bicepparam") ? withoutValues(message, values) : message;
      const reason = `${nameOf(path)}:${row}:${column}: Bicep error ${code}: ${text}`;
      return new GraftError("InvalidProgram", reason, index === length - 1 ? { hint } : {});
    });
  const [first, ...others] = errors;
  if (first) return joinErrors(first, others);
  const said = lines.filter((line) => !DIAGNOSTIC.test(line)).slice(0, 3);
  const reason = `${compiler.path} failed on ${nameOf(file)}. ${withoutValues(said.join(" "), values)}`;
  return new GraftError("Configuration", reason.trim(), { hint: "Check that `bicep --version` works." });
}

/** What the compiler prints. Its warnings are left out. No error quotes any of `values`. */
export function runCompiler(compiler: Compiler, build: Build, values: readonly string[]): Promise<string> {
  const { command, file, env } = build;
  return new Promise((resolve, reject) => {
    const args = [command, file, "--stdout"];
    execFile(compiler.path, args, { env, maxBuffer: MOST_OUTPUT_BYTES }, (error, stdout, stderr) => {
      if (error)
        reject(failure(compiler, file, stderr || `It ended with ${error.code ?? error.signal}.`, values));
      else resolve(stdout);
    });
  });
}
