import { type Arena, AT_ONCE, LATENCY_MS } from "../arena.js";
import { graftProject } from "../graft.js";
import { type Measurement, measure, middleOf } from "../measure.js";
import { run } from "../process.js";
import { atMost, type RowResult, type Setting } from "./row.js";

/** Changes the firewall of every account, and times each write from the last read of its account. */
async function changeAccounts(arena: Arena, count: number): Promise<Measurement> {
  const project = graftProject(arena, "accounts", count);
  arena.set(AT_ONCE);
  await run(project.up());
  const lastReads = new Map<string, number>();
  const gaps: number[] = [];
  arena.set({
    latencyMs: LATENCY_MS,
    rateLimits: true,
    onRequest({ method, path }) {
      const readAt = lastReads.get(path);
      if (method === "GET") lastReads.set(path, performance.now());
      else if (readAt !== undefined) gaps.push(Math.round(performance.now() - readAt));
    },
  });
  const variant = count === 1 ? "1 account" : `${count} accounts`;
  const [measurement] = await measure(arena, [{ tool: "Graft", variant, next: project.upWithChange }], 3);
  return { ...measurement, gapMs: { median: middleOf(gaps), longest: Math.max(...gaps) } };
}

/** A storage account has no etag, so another writer's change is lost if it falls between Graft's last read and its write. */
export async function gap({ arena }: Setting): Promise<RowResult> {
  const [one, many] = [await changeAccounts(arena, 1), await changeAccounts(arena, 100)];
  const ratio = (many.gapMs?.median ?? NaN) / (one.gapMs?.median ?? NaN);
  return {
    comparisons: [{ title: "Changing storage accounts, buckets on", measurements: [one, many] }],
    targets: [atMost("From the last read to the write: 100 accounts against 1", ratio, 3, "×")],
  };
}
