import { AT_ONCE, LATENCY_MS } from "../arena.js";
import { type GraftProject, graftProject, SIGN_INS } from "../graft.js";
import { best, type Contender, type Measurement, measure, median } from "../measure.js";
import { peakMemory, run } from "../process.js";
import { DEFAULTS, PARALLEL, type TerraformProject, TUNED, terraformProject } from "../terraform.js";
import { atLeast, atMost, type RowResult, type Setting, type Target } from "./row.js";

interface Estate {
  graft: GraftProject;
  baseline: GraftProject | undefined;
  peer: TerraformProject | undefined;
}

/** Terraform creates the estate if it is there. Graft must then find nothing to write, so both declare the same. */
async function deploy({ arena, terraform, baseline: build }: Setting, size: number): Promise<Estate> {
  const graft = graftProject(arena, "estate", size);
  const peer = terraform ? await terraformProject(arena, terraform, graft.subscriptionId, size) : undefined;
  if (peer) await run(peer.command("apply", TUNED));
  arena.emulator.clearRequests();
  await run(graft.up());
  const [write] = arena.emulator.writes();
  if (peer && write) throw new Error(`The two programs differ: Graft sent ${write.method} ${write.path}.`);
  const baseline = build ? graftProject(arena, "estate", size, build) : undefined;
  if (baseline) await run(baseline.up());
  return { graft, baseline, peer };
}

/** A plan polls nothing, so Terraform's polling delays play no part. */
function planners({ graft, baseline, peer }: Estate): [Contender, Contender, ...Contender[]] {
  const [ready, secret] = SIGN_INS;
  const warm: Contender = { tool: "Graft", variant: ready, next: () => graft.plan(ready) };
  const theirs = [DEFAULTS, PARALLEL].flatMap((tuning): Contender[] =>
    peer ? [{ tool: "Terraform", variant: tuning.variant, next: () => peer.command("plan", tuning) }] : [],
  );
  const cold: Contender = {
    tool: "Graft",
    variant: `${secret}, no cache`,
    next: () => graft.coldPlan(secret),
  };
  const earlier: Contender[] = baseline
    ? [{ tool: "Baseline", variant: ready, next: () => baseline.plan(ready) }]
    : [];
  return [warm, cold, ...earlier, ...theirs];
}

function speedUp(what: string, ours: Measurement, all: Measurement[], least: number): Target[] {
  const theirs = best(all, "Terraform");
  return theirs
    ? [atLeast(`${what}: speed against Terraform's best`, median(theirs) / median(ours), least, "×")]
    : [];
}

async function destroy({ arena }: Setting, { graft, peer }: Estate): Promise<void> {
  if (!peer) return;
  arena.set(AT_ONCE);
  await run(peer.command("destroy", TUNED));
  const path = `/subscriptions/${graft.subscriptionId}/resourceGroups`;
  const { value } = await arena.emulator.request<{ value: unknown[] }>("GET", path);
  if (value.length > 0) throw new Error(`Terraform's destroy left ${value.length} groups.`);
}

export async function plan200(setting: Setting): Promise<RowResult> {
  const { arena, runs } = setting;
  const estate = await deploy(setting, 200);
  arena.set({ latencyMs: LATENCY_MS });
  const contenders = planners(estate);
  const measurements = await measure(arena, contenders, runs);
  for (const [index, measurement] of measurements.entries()) {
    measurement.peakMb = await peakMemory(await (contenders[index] as Contender).next());
  }
  await destroy(setting, estate);
  const [ours, cold] = measurements;
  const peaks = measurements.flatMap(({ tool, peakMb }) => (tool === "Terraform" && peakMb ? [peakMb] : []));
  const targets = [
    ...speedUp("Plan of 200", ours, measurements, 8),
    ...speedUp("Plan of 200, client secret and no cache", cold, measurements, 5),
    atMost("Plan of 200: requests", ours.requests, 10),
  ];
  if (ours.peakMb && peaks.length > 0) {
    targets.push(
      atMost(
        "Plan of 200: peak memory against Terraform's lowest",
        ours.peakMb / Math.min(...peaks),
        0.5,
        "×",
      ),
    );
  }
  return { comparisons: [{ title: "No-change plan, 200 resources", measurements }], targets };
}

export async function plan1000(setting: Setting): Promise<RowResult> {
  const { arena, runs } = setting;
  const estate = await deploy(setting, 1000);
  arena.set({ latencyMs: LATENCY_MS, rateLimits: true });
  const plans = await measure(arena, planners(estate), runs);
  const [plan] = plans;
  const [change] = await measure(
    arena,
    [{ tool: "Graft", variant: "ready token", next: estate.graft.upWithChange }],
    runs,
  );
  return {
    comparisons: [
      { title: "No-change plan, 1,000 resources, buckets on", measurements: plans },
      { title: "One change among 1,000, buckets on", measurements: [change] },
    ],
    targets: [
      ...speedUp("Plan of 1,000", plan, plans, 35),
      atMost("Plan of 1,000: requests", plan.requests, 50),
      atMost("One change among 1,000: writes", change.writes, 1),
      atMost("One change among 1,000: time against the plan's", median(change) / median(plan), 1.5, "×"),
    ],
  };
}
