import { startAzurite } from "../../packages/providers/src/ledgers/testing/azurite.js";
import { AT_ONCE, LATENCY_MS } from "../arena.js";
import { type GraftProject, graftProject, type ProgramName } from "../graft.js";
import { type Contender, type Measurement, measure, median } from "../measure.js";
import { type Command, peakMemory, run } from "../process.js";
import { atMost, joined, type RowResult, type Setting } from "./row.js";
import { moveToBlob } from "./team.js";

/** One program at two sizes. */
interface Pair {
  readonly projects: readonly [small: GraftProject, large: GraftProject];
  /** What the size counts, such as "rules". */
  readonly unit: string;
}

function pairOf({ arena }: Setting, program: ProgramName, sizes: [number, number], unit: string): Pair {
  arena.set(AT_ONCE);
  return { projects: [graftProject(arena, program, sizes[0]), graftProject(arena, program, sizes[1])], unit };
}

function contenders(
  { projects, unit }: Pair,
  next: (project: GraftProject) => Command,
): [Contender, Contender] {
  const contender = (project: GraftProject): Contender => {
    const size = Number(project.env.BENCH_SIZE);
    const variant = `${size.toLocaleString("en")} ${size === 1 ? unit.replace(/s$/, "") : unit}`;
    return { tool: "Graft", variant, next: () => next(project) };
  };
  return [contender(projects[0]), contender(projects[1])];
}

async function compare(
  { arena, runs }: Setting,
  title: string,
  pair: Pair,
  next: (project: GraftProject) => Command,
  mostTimes = 12,
): Promise<RowResult & { small: Measurement; large: Measurement }> {
  arena.set({ latencyMs: LATENCY_MS });
  const measurements = await measure(arena, contenders(pair, next), Math.min(runs, 3));
  const [small, large] = measurements;
  const what = `${title}: ${large.variant} against ${small.variant}`;
  const targets = [atMost(what, median(large) / median(small), mostTimes, "×")];
  return { comparisons: [{ title, measurements }], targets, small, large };
}

const plan = (project: GraftProject): Command => project.plan();
const up = (project: GraftProject): Command => project.up();

async function planOn(setting: Setting, ledger: string, pair: Pair): Promise<RowResult> {
  const title = `No-change plan, ${ledger} ledger`;
  const { large, ...result } = await compare(setting, title, pair, plan);
  large.peakMb = await peakMemory(pair.projects[1].plan());
  if (large.peakMb) result.targets.push(atMost(`${title}: peak memory at 10,000`, large.peakMb, 500, " MB"));
  return result;
}

export async function create10000({ arena, baseline }: Setting): Promise<RowResult> {
  const creator = (size: number, way: "command line" | "API", build?: string): Contender => ({
    tool: build ? "Baseline" : "Graft",
    variant: `${size.toLocaleString("en")}, ${way}`,
    next() {
      const project = graftProject(arena, "estate", size, build);
      return way === "API" ? project.throughApi(["up"]) : project.up();
    },
    isSampled: true,
  });
  const earlier = baseline ? [1000, 10_000].map((size) => creator(size, "command line", baseline)) : [];
  const measurements = await measure(
    arena,
    [creator(1000, "command line"), creator(10_000, "command line"), creator(10_000, "API"), ...earlier],
    1,
  );
  const [small, large, byApi] = measurements;
  return {
    comparisons: [{ title: "Creating with no latency, file ledger", measurements }],
    targets: [
      atMost("Creating 10,000: time against 1,000", median(large) / median(small), 12, "×"),
      ...[large, byApi].flatMap(({ variant, peakMb }) =>
        peakMb ? [atMost(`Creating ${variant}: peak memory`, peakMb, 500, " MB")] : [],
      ),
    ],
  };
}

export async function scale(setting: Setting): Promise<RowResult> {
  const pair = pairOf(setting, "estate", [1000, 10_000], "resources");
  for (const project of pair.projects) await run(project.up());
  const onFiles = await planOn(setting, "file", pair);
  const azurite = await startAzurite();
  try {
    for (const project of pair.projects) project.env.GRAFT_LEDGER = await moveToBlob(project, azurite);
    return joined([onFiles, await planOn(setting, "Blob", pair)]);
  } finally {
    await azurite.close();
  }
}

export async function rules(setting: Setting): Promise<RowResult> {
  const pair = pairOf(setting, "rules", [100, 1000], "rules");
  for (const project of pair.projects) await run(project.up());
  return joined([
    await compare(setting, "No-change plan of one NSG", pair, plan),
    await compare(setting, "One change in one NSG", pair, (project) => project.upWithChange()),
  ]);
}

export async function settings(setting: Setting): Promise<RowResult> {
  const pair = pairOf(setting, "settings", [1, 100], "secret settings");
  for (const project of pair.projects) await run(project.up());
  return joined([
    await compare(setting, "No-change plan of one site", pair, plan, 2),
    await compare(setting, "No-change up of one site", pair, up, 2),
  ]);
}

export async function grants(setting: Setting): Promise<RowResult> {
  const pair = pairOf(setting, "grants", [100, 800], "role assignments");
  const created = await compare({ ...setting, runs: 1 }, "Creating on one scope", pair, up, 9);
  const ratio = created.large.requests / created.small.requests;
  created.targets.push(atMost("Creating on one scope: requests of 800 against 100", ratio, 9, "×"));
  return joined([created, await compare(setting, "No-change plan of one scope", pair, plan, 9)]);
}
