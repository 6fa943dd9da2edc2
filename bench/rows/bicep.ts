import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { AT_ONCE, LATENCY_MS } from "../arena.js";
import { graftProject } from "../graft.js";
import { measure, median } from "../measure.js";
import { type Command, run } from "../process.js";
import { LOCATION, TEAM_SIZE } from "../programs/shape.js";
import { atMost, joined, type RowResult, type Setting } from "./row.js";

const TEMPLATE = fileURLToPath(new URL("../programs/bicep/main.bicep", import.meta.url));
const FOR_BICEP = { PATH: process.env.PATH ?? "", DOTNET_CLI_TELEMETRY_OPTOUT: "1" };

async function redeploy({ arena, runs }: Setting, size: number): Promise<RowResult> {
  arena.set(AT_ONCE);
  const [ofTemplate, ofProgram] = [graftProject(arena, "estate", size), graftProject(arena, "estate", size)];
  Object.assign(ofTemplate.env, FOR_BICEP);
  const up = (): Command =>
    ofTemplate.command([
      "up",
      TEMPLATE,
      "--location",
      LOCATION,
      "--parameters",
      `teams=${size / TEAM_SIZE}`,
      "--yes",
    ]);
  for (const command of [up(), ofProgram.up()]) await run(command);
  arena.set({ latencyMs: LATENCY_MS });
  const measurements = await measure(
    arena,
    [
      { tool: "Graft", variant: "up of the Bicep template", next: up },
      { tool: "Graft", variant: "plan of the same in TypeScript", next: () => ofProgram.plan() },
    ],
    runs,
  );
  const [template, program] = measurements;
  const title = `Redeploying an unchanged template of ${size.toLocaleString("en")}`;
  return {
    comparisons: [{ title, measurements }],
    targets: [
      atMost(`${title}: writes`, template.writes, 0),
      atMost(`${title}: time against TypeScript's plan`, median(template) / median(program), 1.5, "×"),
    ],
  };
}

/** The network estate as a Bicep template, which the first `up` has compiled. */
export async function bicep(setting: Setting): Promise<RowResult> {
  if (spawnSync("bicep", ["--version"], { env: { ...process.env, ...FOR_BICEP } }).status !== 0) {
    console.error("Skipped: there is no bicep on the PATH.");
    return { comparisons: [], targets: [] };
  }
  return joined([await redeploy(setting, 100), await redeploy(setting, 1000)]);
}
