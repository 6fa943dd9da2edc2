import { AT_ONCE, LATENCY_MS } from "../arena.js";
import type { ProgramName } from "../graft.js";
import { type Contender, measure } from "../measure.js";
import { run } from "../process.js";
import { atMost, projectsOf, type RowResult, type Setting } from "./row.js";

/* Estates in which no list has all that a plan needs, so that ARM's rate limits set the time. */

async function planUnderLimits(
  setting: Setting,
  {
    program,
    size,
    title,
    mostRequests,
  }: { program: ProgramName; size: number; title: string; mostRequests: number },
): Promise<RowResult> {
  const { arena, runs } = setting;
  arena.set(AT_ONCE);
  const projects = projectsOf(setting, program, size);
  for (const { project } of projects) await run(project.up());
  arena.set({ latencyMs: LATENCY_MS, rateLimits: true });
  const contenders = projects.map(
    ({ tool, project }): Contender => ({ tool, variant: "ready token", next: () => project.plan() }),
  );
  // Storage's limits are the subscription's, and take minutes to fill again. Two plans fit in them.
  const measurements = await measure(arena, contenders, Math.min(runs, 2));
  return {
    comparisons: [{ title: `No-change plan, ${title}, buckets on`, measurements }],
    targets: [atMost(`Plan of ${title}: requests`, measurements[0]?.requests ?? NaN, mostRequests)],
  };
}

export function appsUnderLimits(setting: Setting): Promise<RowResult> {
  return planUnderLimits(setting, {
    program: "apps",
    size: 360,
    title: "application estate of 360",
    mostRequests: 160,
  });
}

export function teamUnderLimits(setting: Setting): Promise<RowResult> {
  return planUnderLimits(setting, {
    program: "team",
    size: 1000,
    title: "team estate of 1,000",
    mostRequests: 400,
  });
}
