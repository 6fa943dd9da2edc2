import { readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type ConnectionOptions, GraftError } from "graft-iac";
import type { Emulator, EmulatorOptions } from "graft-iac/emulator";
import { hasCode, privateFolder } from "../folders.js";
import { line } from "../terminal/lines.js";
import type { Screen } from "../terminal/screen.js";

/** How to reach an emulator. Its token is no secret: any will do. */
export type Address = Pick<Emulator, "endpoint" | "subscriptionId" | "token">;

/** The emulator that a command uses: this process's own, or one that `graft emulator` serves. */
export interface LocalEmulator extends Address {
  /** Nothing in it leads to Azure, the real ledger or the real credential. */
  readonly connection: ConnectionOptions;
  close(): Promise<void>;
}

const SERVER_FILE = "server.json";
const DAY_MS = 86_400_000;
const PROBE_MS = 5000;

/** Where the state and the ledger are. Projects share them by naming one home. */
async function emulatorFolder(): Promise<string> {
  const home = process.env.GRAFT_EMULATOR_HOME || ".";
  const found = await stat(home).catch(() => undefined);
  if (found?.isDirectory()) return privateFolder("emulator", home);
  throw new GraftError("Configuration", `GRAFT_EMULATOR_HOME names ${home}, which is not a folder.`, {
    hint: "Name the folder whose emulator you want to share, or unset the variable.",
  });
}

/** The address of a running `graft emulator`. One that was killed leaves its file behind. */
async function served(folder: string): Promise<Address | undefined> {
  try {
    const server: Address & { pid: number } = JSON.parse(await readFile(join(folder, SERVER_FILE), "utf8"));
    if (new URL(server.endpoint).hostname !== "127.0.0.1") return undefined;
    process.kill(server.pid, 0);
    const { headers } = await fetch(server.endpoint, {
      method: "HEAD",
      signal: AbortSignal.timeout(PROBE_MS),
    });
    return headers.has("x-graft-emulator") ? server : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Joins the served emulator, else starts one. Only one process at a time may hold the state, and a run's own
 * emulator ends with that run, so runs take turns.
 */
async function joinOrStart(
  folder: string,
  screen: Screen,
  options: EmulatorOptions,
): Promise<Address | Emulator> {
  for (let attempt = 0; ; attempt++) {
    const address = await served(folder);
    if (address) return address;
    const { startEmulator } = await import("graft-iac/emulator");
    try {
      const emulator = await startEmulator({ ...options, stateFile: join(folder, "state.jsonl") });
      await rm(join(folder, SERVER_FILE), { force: true });
      return emulator;
    } catch (error) {
      if (!hasCode(error, "StateFileInUse")) throw error;
      if (attempt > 0) continue;
      screen.print([
        line(
          0,
          "Waiting for another run that uses this folder's emulator. With graft emulator running, runs share it.",
        ),
      ]);
    }
  }
}

export async function useEmulator(screen: Screen): Promise<LocalEmulator> {
  const folder = await emulatorFolder();
  const found = await joinOrStart(folder, screen, {});
  const { endpoint, subscriptionId, token } = found;
  const ledger = join(folder, "ledger");
  process.env.AZURE_SUBSCRIPTION_ID ||= subscriptionId;
  // For a program that calls `stack.up()` itself.
  Object.assign(process.env, { GRAFT_ENDPOINT: endpoint, GRAFT_ACCESS_TOKEN: token, GRAFT_LEDGER: ledger });
  const credential = { getToken: async () => ({ token, expiresOnTimestamp: Date.now() + DAY_MS }) };
  return {
    endpoint,
    subscriptionId,
    token,
    connection: { endpoint, endpointAlias: "emulator", ledger, credential },
    close: async () => ("close" in found ? found.close() : undefined),
  };
}

/** Starts an emulator that other commands join. If one is served already, gives its address and no `close`. */
export async function serveEmulator(
  screen: Screen,
  options: EmulatorOptions,
): Promise<Address & { close?(): Promise<void> }> {
  const folder = await emulatorFolder();
  const found = await joinOrStart(folder, screen, options);
  if (!("close" in found)) return found;
  const { endpoint, subscriptionId, token } = found;
  const file = join(folder, SERVER_FILE);
  await writeFile(file, JSON.stringify({ endpoint, subscriptionId, token, pid: process.pid }));
  const close = (): Promise<void> => rm(file, { force: true }).finally(() => found.close());
  return { endpoint, subscriptionId, token, close };
}
