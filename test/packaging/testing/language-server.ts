import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "./folders.js";

const CURSOR = "|>";

/** TypeScript's language server, asked as an editor asks it, about one unsaved file in `folder`. */
export function startLanguageServer(folder: string) {
  const main = join(ROOT, "node_modules/typescript6/lib/tsserver.js");
  const server = spawn(process.execPath, [main, "--disableAutomaticTypingAcquisition"], { cwd: folder });
  const waiting = new Map();
  let sent = 0;
  createInterface(server.stdout).on("line", (line) => {
    const message = line.startsWith("{") && JSON.parse(line);
    if (message.type === "response") waiting.get(message.request_seq)?.(message);
  });

  async function ask(command: string, args: object) {
    const seq = ++sent;
    server.stdin.write(`${JSON.stringify({ seq, type: "request", command, arguments: args })}\n`);
    const { success, body, message } = await new Promise((resolve) => waiting.set(seq, resolve));
    if (!success) throw new Error(`${command}: ${message}`);
    return body;
  }

  /** Puts `source` in the file, and asks about the place marked with `|>`. */
  async function askAbout(source: string, command: string) {
    const file = join(folder, "infra.ts");
    await ask("updateOpen", { openFiles: [{ file, fileContent: source.replace(CURSOR, "") }] });
    const before = source.split(CURSOR)[0].split("\n");
    return ask(command, { file, line: before.length, offset: before.at(-1).length + 1 });
  }

  return {
    errors: async (source: string) =>
      (await askAbout(source, "semanticDiagnosticsSync")).map(({ text }) => text),
    completions: async (source: string) =>
      (await askAbout(source, "completionInfo")).entries.map(({ name }) => name),
    hover: async (source: string) => (await askAbout(source, "quickinfo")).documentation,
    close: () => server.kill(),
  };
}
