import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { sharedRead } from "./shared-read.js";

it("shares a read between callers, but never one that has begun", async () => {
  let reads = 0;
  const read = sharedRead(() => setImmediate(++reads));
  const early = [read(), read()];
  await Promise.resolve();
  expect(await Promise.all([...early, read(), read()])).toEqual([1, 1, 2, 2]);
});
