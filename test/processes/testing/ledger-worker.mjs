// One process on a file ledger: `node ledger-worker.mjs FOLDER hold|add|turns [COUNT]`.
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createJiti } from "jiti";
import * as core from "#core";

// The built core loads much faster than its source compiles.
const jiti = createJiti(import.meta.url, { virtualModules: { "#core": core } });
const { FileLedger } = await jiti.import("../../../packages/providers/src/ledgers/file.ts");
const [folder, task, count] = process.argv.slice(2);
const ledger = new FileLedger(folder);

async function lock() {
  for (;;) {
    const lease = await ledger.tryLock("x", { stack: "s", who: `${process.pid}`, since: "now" });
    if ("release" in lease) return lease;
    await sleep(1);
  }
}

const tasks = {
  /** Keeps the lock until it is killed. */
  async hold() {
    await lock();
    console.log("holding");
    await sleep(600_000);
  },
  /** Counts up by conditional writes. */
  async add() {
    for (let added = 0; added < count; ) {
      const entry = await ledger.read("count");
      if (await ledger.write("count", `${Number(entry?.text ?? 0) + 1}`, entry?.version)) added += 1;
    }
  },
  /** Counts up in a way that only the lock makes safe, and dies holding it. */
  async turns() {
    for (let turn = 1; turn <= count; turn++) {
      const lease = await lock();
      const before = Number(readFileSync(`${folder}/count`, "utf8"));
      await sleep(1);
      writeFileSync(`${folder}/count`, `${before + 1}`);
      if (turn < count) await lease.release();
    }
  },
};

console.log("ready");
await new Promise((resolve) => process.stdin.on("end", resolve).resume());
await tasks[task]();
