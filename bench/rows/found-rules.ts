import { LATENCY_MS } from "../arena.js";
import { type GraftProject, graftProject } from "../graft.js";
import { type Contender, measure, median } from "../measure.js";
import { type Command, run } from "../process.js";
import { atMost, type RowResult, type Setting } from "./row.js";

/** Adds rules to a security group that somebody else has made. */
export async function foundRules({ arena, baseline, runs }: Setting): Promise<RowResult> {
  async function adding(project: GraftProject): Promise<Command> {
    const group = `/subscriptions/${project.subscriptionId}/resourceGroups/rg-rules`;
    for (const id of [group, `${group}/providers/Microsoft.Network/networkSecurityGroups/nsg-big`])
      await arena.emulator.request("PUT", id, { location: "westeurope" });
    project.env.BENCH_EXISTING = "1";
    // The plan compiles the program.
    await run(project.command(["plan", project.file]));
    return project.up();
  }
  const contender = (count: number, build?: string): Contender => ({
    tool: build ? "Baseline" : "Graft",
    variant: `${count.toLocaleString("en")} rules`,
    next: () => adding(graftProject(arena, "rules", count, build)),
  });
  arena.set({ latencyMs: LATENCY_MS });
  const earlier = baseline ? [contender(30, baseline), contender(300, baseline)] : [];
  const measurements = await measure(
    arena,
    [contender(30), contender(300), contender(1000), ...earlier],
    Math.min(runs, 3),
  );
  const [few, many] = measurements;
  return {
    comparisons: [{ title: "Adding rules to a security group that the stack found", measurements }],
    targets: [atMost("Adding 300 rules against 30", median(many) / median(few), 12, "×")],
  };
}
