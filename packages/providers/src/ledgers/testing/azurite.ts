import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import {
  AccountSASPermissions,
  generateAccountSASQueryParameters,
  StorageSharedKeyCredential,
} from "@azure/storage-blob";

const ACCOUNT = "graft";

/** Azure Storage's emulator, in memory, on a free port of the loopback address. */
export interface Azurite {
  /** The account's URL. */
  readonly account: string;
  readonly connectionString: string;
  /** The URL, with a SAS, of a container that does not exist yet. `initLedger` makes it. */
  newLedgerUrl(): string;
  /** The same URL with a SAS that has other permissions, such as `rl`. */
  withPermissions(url: string, permissions: string): string;
  /** How many requests it has answered. */
  requestCount(): number;
  close(): Promise<void>;
}

export async function startAzurite(): Promise<Azurite> {
  const key = randomBytes(32).toString("base64");
  const main = createRequire(import.meta.url).resolve("azurite/dist/src/blob/main.js");
  const flags = "--blobPort 0 --inMemoryPersistence --disableTelemetry --skipApiVersionCheck";
  const child = spawn(process.execPath, [main, ...flags.split(" ")], {
    cwd: tmpdir(),
    env: { ...process.env, AZURITE_ACCOUNTS: `${ACCOUNT}:${key}` },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  let origin: string | undefined;
  for await (const line of createInterface(child.stdout)) {
    origin = /listens on (\S+)/.exec(line)?.[1];
    if (origin) break;
  }
  if (!origin) throw new Error("Azurite did not start.");
  // Its access log has a line for each request.
  let requests = 0;
  createInterface(child.stdout).on("line", () => requests++);

  const account = `${origin}/${ACCOUNT}`;
  const withPermissions = (url: string, permissions: string) => {
    const sas = generateAccountSASQueryParameters(
      {
        expiresOn: new Date(Date.now() + 86_400_000),
        permissions: AccountSASPermissions.parse(permissions),
        resourceTypes: "sco",
        services: "b",
      },
      new StorageSharedKeyCredential(ACCOUNT, key),
    );
    return `${url.split("?")[0]}?${sas}`;
  };
  return {
    account,
    connectionString: `DefaultEndpointsProtocol=http;AccountName=${ACCOUNT};AccountKey=${key};BlobEndpoint=${account};`,
    newLedgerUrl: () => withPermissions(`${account}/ledger-${randomBytes(6).toString("hex")}`, "rwdlc"),
    withPermissions,
    requestCount: () => requests,
    async close() {
      process.off("exit", kill);
      kill();
      await exited;
    },
  };
}
