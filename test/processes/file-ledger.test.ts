import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { FileLedger } from "../../packages/providers/src/ledgers/file.js";
import { holder, newFolder } from "../../packages/providers/src/ledgers/testing/places.js";

/** A process that has loaded, and starts its task when its input ends. */
async function worker(...args: string[]) {
  const script = fileURLToPath(new URL("testing/ledger-worker.mjs", import.meta.url));
  const child = spawn(process.execPath, [script, ...args], { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = once(child, "exit");
  await once(child.stdout, "data");
  return { child, exited };
}

async function race(folder: string, task: string) {
  const workers = await Promise.all([1, 2, 3, 4, 5].map(() => worker(folder, task, "20")));
  for (const { child } of workers) child.stdin.end();
  expect(await Promise.all(workers.map(({ exited }) => exited))).toEqual(workers.map(() => [0, null]));
  return readFileSync(join(folder, "count"), "utf8");
}

describe("a file ledger between processes", () => {
  it("no conditional write is lost", async () => {
    expect(await race(newFolder(), "add")).toBe("100");
  });

  it("a lock has one holder at a time, also when holders die and the others race to take over", async () => {
    const folder = newFolder();
    await new FileLedger(folder).write("count", "0", undefined);
    expect(await race(folder, "turns")).toBe("100");
  });

  it("a killed holder's lock is free at once", async () => {
    const ledger = new FileLedger(newFolder());
    const { child, exited } = await worker(ledger.location, "hold");
    child.stdin.end();
    await once(child.stdout, "data");
    expect(await ledger.tryLock("x", holder)).toMatchObject({ holder: { who: `${child.pid}` } });
    child.kill("SIGKILL");
    await exited;
    expect(await ledger.locks()).toEqual([]);
    expect(await ledger.tryLock("x", holder)).toHaveProperty("release");
  });
});
