import { existsSync } from "node:fs";
import { availableParallelism, cpus, loadavg, totalmem, type } from "node:os";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { withArena } from "./arena.js";
import { figures, type Results, save, targetTable } from "./report.js";
import { bicep } from "./rows/bicep.js";
import { commands } from "./rows/commands.js";
import { create200 } from "./rows/create.js";
import { foundRules } from "./rows/found-rules.js";
import { gap } from "./rows/gap.js";
import { inventory } from "./rows/inventory.js";
import { plan200, plan1000 } from "./rows/plan.js";
import { appsUnderLimits, teamUnderLimits } from "./rows/quota.js";
import type { Target } from "./rows/row.js";
import { create10000, grants, rules, scale, settings } from "./rows/scale.js";
import { stacks } from "./rows/stacks.js";
import { team } from "./rows/team.js";
import { template } from "./rows/template.js";
import { findTerraform, terraformVersions } from "./terraform.js";

const ROWS = {
  "plan-200": plan200,
  "plan-1000": plan1000,
  "apps-limits": appsUnderLimits,
  "team-limits": teamUnderLimits,
  team,
  settings,
  grants,
  gap,
  rules,
  "found-rules": foundRules,
  "create-200": create200,
  "create-10000": create10000,
  scale,
  stacks,
  inventory,
  template,
  bicep,
  commands,
};

interface Flags {
  row?: string[];
  runs: number;
  terraform?: string;
  baseline?: string;
  json?: boolean;
  save?: boolean;
}

function count(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(value);
}

function describeMachine(terraform: string | undefined): string {
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}`;
  const versions = `Node ${process.version}${terraform ? `, ${terraformVersions(terraform)}` : ""}`;
  return `Measured on ${hardware}, with ${versions}.`;
}

async function bench(flags: Flags): Promise<void> {
  const terraform = findTerraform(flags.terraform);
  if (flags.save && !terraform) throw new Error("--save needs Terraform, because the page compares with it.");
  if (!terraform)
    console.error("Terraform was not found, so Graft runs alone. See docs/evidence/performance.md.");
  const baseline = flags.baseline && resolve(flags.baseline);
  if (baseline && !existsSync(join(baseline, "dist")))
    throw new Error(`${baseline} has no dist folder. Run npm run setup and npm run build there.`);
  const results: Results = { machine: describeMachine(terraform), rows: {} };
  const targets: Target[] = [];
  for (const [name, row] of Object.entries(ROWS)) {
    if (flags.row && !flags.row.includes(name)) continue;
    console.error(`${name}, after ${Math.round(process.uptime())} s`);
    const measured = await withArena((arena) => row({ arena, terraform, baseline, runs: flags.runs }));
    results.rows[name] = { load: Number(loadavg()[0]?.toFixed(1)), comparisons: measured.comparisons };
    targets.push(...measured.targets);
    if (flags.save) save(results);
  }
  console.log(
    flags.json
      ? JSON.stringify({ ...results, targets }, undefined, 2)
      : `${figures(results)}\n${targetTable(targets)}`,
  );
}

const program = new Command("npm run bench --")
  .description("Runs Graft and Terraform in turn against one emulator.")
  .addOption(new Option("--row <names...>", "run only these rows").choices(Object.keys(ROWS)))
  .option("--runs <count>", "the most runs of each contender", count, 5)
  .option("--terraform <folder>", "a conda environment with Terraform and azurerm (default: one on the PATH)")
  .option("--baseline <folder>", "a built checkout of another version of Graft, to run in turn with this one")
  .option("--json", "print the results as JSON")
  .option("--save", "rewrite bench/results.json, the figures and chart in docs/, and the README's figures")
  .parse();

await bench(program.opts()).catch((error: Error) => program.error(error.message));
