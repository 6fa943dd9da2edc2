import { LATENCY_MS } from "../arena.js";
import { type GraftProject, graftProject } from "../graft.js";
import { type Contender, measure } from "../measure.js";
import type { Command } from "../process.js";
import { teamNames } from "../programs/shape.js";
import type { Comparison, RowResult, Setting } from "./row.js";

const SIZES = [100, 1000];

/** One thing that users do, by the command line and by the API. */
interface Task {
  readonly title: string;
  /** The command, and then the arguments that the API's script takes too. */
  words(project: GraftProject): string[];
  /** What only the command line takes. */
  flags?(project: GraftProject): string[];
  before?(project: GraftProject): void;
}

const groupsOf = ({ subscriptionId, env }: GraftProject): string[] =>
  teamNames(Number(env.BENCH_SIZE)).map(
    (team) => `/subscriptions/${subscriptionId}/resourceGroups/rg-${team}`,
  );
const writing = ({ file }: GraftProject): string[] => [file, "--yes"];

/** In an order in which each finds what it needs. */
const TASKS: readonly Task[] = [
  { title: "up, creating all", words: () => ["up"], flags: writing },
  { title: "plan, no change", words: () => ["plan"], flags: ({ file }) => [file] },
  {
    title: "up, one change",
    words: () => ["up"],
    flags: writing,
    before: ({ env }) => Object.assign(env, { BENCH_RELEASE: "1" }),
  },
  { title: "undo of that", words: () => ["undo"], flags: () => ["--yes"] },
  { title: "drift, no program", words: () => ["drift"], flags: () => ["--no-program"] },
  { title: "inventory", words: () => ["inventory"] },
  { title: "import of all groups", words: (project) => ["import", ...groupsOf(project)] },
  { title: "history", words: () => ["history"] },
  { title: "owners", words: (project) => ["owners", ...groupsOf(project).slice(0, 1)] },
  { title: "destroy", words: () => ["destroy"], flags: writing },
];

/** Each command once, on an estate that Graft was not tuned on. */
export async function commands({ arena }: Setting): Promise<RowResult> {
  arena.set({ latencyMs: LATENCY_MS });
  const ways = SIZES.flatMap((size) =>
    ["command line", "API"].map((way) => ({ way, size, project: graftProject(arena, "services", size) })),
  );
  const comparisons: Comparison[] = [];
  for (const { title, words, flags, before } of TASKS) {
    const contenders = ways.map(({ way, size, project }): Contender => {
      const next = (): Command => {
        before?.(project);
        if (way === "API") return project.throughApi(words(project));
        return project.command([...words(project), ...(flags?.(project) ?? [])]);
      };
      return { tool: "Graft", variant: `${size.toLocaleString("en")}, ${way}`, next };
    });
    comparisons.push({ title, measurements: await measure(arena, contenders, 1) });
  }
  return { comparisons, targets: [] };
}
