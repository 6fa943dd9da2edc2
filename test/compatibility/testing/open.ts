import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startEmulator } from "graft-iac/emulator";
import { onTestFinished } from "vitest";

/** An emulator and a ledger that start as copies of a fixture's, for one test. */
export async function openFixture(fixture: string) {
  const folder = mkdtempSync(join(tmpdir(), "graft ledger "));
  cpSync(fixture, folder, { recursive: true });
  const azure = await startEmulator({ stateFile: join(folder, "azure.json") });
  onTestFinished(async () => {
    await azure.close();
    rmSync(folder, { recursive: true });
  });
  const ledger = join(folder, "ledger");
  const files = () =>
    readdirSync(ledger, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".json") && !name.startsWith("locks"))
      .sort()
      .map((name) => join(ledger, name));
  const options = {
    endpoint: azure.endpoint,
    endpointAlias: "emulator",
    credential: azure.credential,
    ledger,
  };
  return { azure, files, options, texts: () => files().map((file) => readFileSync(file, "utf8")) };
}
