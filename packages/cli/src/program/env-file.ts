import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { parse } from "dotenv";
import { GraftError } from "graft-iac";

function readText(file: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new GraftError("Configuration", `Cannot read the env file ${file} (${code}).`, {
      hint: "Give --env-file a file of NAME=value lines.",
    });
  }
  // UTF-16 with no byte order mark passes as UTF-8, but for its zero bytes.
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  throw new GraftError("Configuration", `The env file ${file} is not saved as UTF-8.`, {
    hint: "Save it as UTF-8. In Windows PowerShell, > writes UTF-16: use Set-Content -Encoding utf8.",
  });
}

/**
 * The parser skips what it cannot read, and ends an unquoted value at any `#`, where a shell reads on. Either would
 * deploy a wrong value in silence. No message quotes the line, which may hold a password.
 */
function checkLines(file: string, text: string): void {
  const lines = text.split(/\r\n?|\n/);
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]?.trim() ?? "";
    if (line === "" || line.startsWith("#")) continue;
    const refuse = (problem: string, hint: string): GraftError =>
      new GraftError("Configuration", `Line ${at + 1} of ${file} ${problem}.`, { hint });
    const [, value] = /^(?:export\s+)?[\w.-]+\s*=(.*)$/s.exec(line) ?? [];
    if (value === undefined) throw refuse("is not NAME=value", "Correct it, or start it with #.");
    const [quote] = /^["'`]/.exec(value.trim()) ?? [];
    if (!quote && /^(?:[^#]*[^#\s])?#/.test(value)) {
      throw refuse("has a # in an unquoted value", "Quote the value, or put a space before a comment.");
    }
    if (!quote) continue;
    const rest = [value.trim(), ...lines.slice(at + 1)].join("\n");
    const closed = new RegExp(`^${quote}(?:\\\\${quote}|[^${quote}])*${quote}(?=[ \\t]*(?:#|\\n|$))`);
    const [quoted] = closed.exec(rest) ?? [];
    if (!quoted) throw refuse("has a quote that does not close at the value's end", "Quote the whole value.");
    at += quoted.split("\n").length - 1;
  }
}

/**
 * Sets the variables of env files. A later file wins over an earlier one, and the environment over all of them.
 * Gives the names for which the environment had another value.
 */
export function loadEnvFiles(files: readonly string[], environment: NodeJS.ProcessEnv): string[] {
  const variables = new Map(
    files.flatMap((file) => {
      const text = readText(file);
      checkLines(file, text);
      return Object.entries(parse(text));
    }),
  );
  for (const [name, value] of variables) environment[name] ||= value;
  return [...variables].filter(([name, value]) => environment[name] !== value).map(([name]) => name);
}
