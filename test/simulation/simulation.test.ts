import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const SOAK = [path("../../node_modules/jiti/lib/jiti-cli.mjs"), path("main.ts")];

/** What the soak prints, whether it passes or not. */
async function soak(...args) {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [...SOAK, ...args]).catch((e) => e);
  return stdout + stderr;
}

it("keeps the promises in 15 histories", {
  timeout: 600_000,
}, async () => {
  const output = await soak("15", "--seed", "7");
  expect(output).toMatch(/^15 histories passed and 0 failed/);
  for (const what of ["hand edits", "list reads", "runs at the same time"]) {
    expect(output).toMatch(new RegExp(`^ *[1-9]\\d+ ${what}$`, "m"));
  }
});

it("replays a history from its seed, whatever was played before it", async () => {
  const [alone, last] = await Promise.all([
    soak("1", "--seed", "4", "--trace"),
    soak("4", "--jobs", "1", "--trace"),
  ]);
  const traceOf = (output) => /^Seed 4:\n.+?\n\n/ms.exec(output.replace(/request id [\w-]+/g, ""))?.[0];
  expect(traceOf(alone)).toContain(" sends ");
  expect(traceOf(last)).toBe(traceOf(alone));
});
