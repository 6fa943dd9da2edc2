import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Emulator, type EmulatorOptions, startEmulator } from "graft-iac/emulator";
import { generate } from "selfsigned";

export const LATENCY_MS = 50;

type Conditions = Pick<EmulatorOptions, "latencyMs" | "operationMs" | "rateLimits" | "onRequest">;

/** For setting up, which is not measured. */
export const AT_ONCE: Conditions = { latencyMs: 0, operationMs: 0, rateLimits: false };

/** One emulator over HTTPS that both tools run against, in turn. */
export interface Arena {
  emulator: Emulator;
  certificateFile: string;
  /** A new, empty folder. */
  folder(): string;
  /** Changes the conditions for the requests that follow. */
  set(conditions: Conditions): void;
}

/** Runs `use` with a new arena, and removes all of it afterwards. */
export async function withArena<T>(use: (arena: Arena) => Promise<T>): Promise<T> {
  const root = mkdtempSync(join(tmpdir(), "graft-bench-"));
  const { cert, private: key } = await generate([{ name: "commonName", value: "127.0.0.1" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
  });
  const certificateFile = join(root, "cert.pem");
  writeFileSync(certificateFile, cert);
  const options: EmulatorOptions = { ...AT_ONCE, tls: { cert, key } };
  const emulator = await startEmulator(options);
  try {
    return await use({
      emulator,
      certificateFile,
      folder: () => mkdtempSync(join(root, "run-")),
      set: (conditions) => Object.assign(options, conditions),
    });
  } finally {
    await emulator.close();
    rmSync(root, { recursive: true, force: true });
  }
}
