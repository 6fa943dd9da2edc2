import type { Arena } from "../arena.js";
import { type GraftProject, graftProject, type ProgramName } from "../graft.js";
import type { Contender, Measurement } from "../measure.js";

export interface Setting {
  arena: Arena;
  /** The conda environment with Terraform, if there is one. */
  terraform: string | undefined;
  /** A built checkout of another version of Graft, if there is one to run in turn with this one. */
  baseline: string | undefined;
  /** The most runs of one contender. */
  runs: number;
}

export interface Target {
  what: string;
  target: string;
  reached: string;
  met: boolean;
}

/** Measurements that are shown together. */
export interface Comparison {
  title: string;
  measurements: Measurement[];
}

export interface RowResult {
  comparisons: Comparison[];
  targets: Target[];
}

/** A row as it is published. */
export interface SavedRow extends Pick<RowResult, "comparisons"> {
  /** The machine's load average over the row's last minute, the benchmark's own work included. */
  load: number;
}

/** A project for this build, and one for the baseline if there is one. */
export function projectsOf(
  { arena, baseline }: Setting,
  program: ProgramName,
  size: number,
): { tool: Contender["tool"]; project: GraftProject }[] {
  const ours = { tool: "Graft", project: graftProject(arena, program, size) } as const;
  return baseline
    ? [ours, { tool: "Baseline", project: graftProject(arena, program, size, baseline) }]
    : [ours];
}

export function joined(results: RowResult[]): RowResult {
  return {
    comparisons: results.flatMap((each) => each.comparisons),
    targets: results.flatMap((each) => each.targets),
  };
}

const rounded = (value: number): string => Number(value.toPrecision(3)).toLocaleString("en");

export function atMost(what: string, value: number, limit: number, unit = ""): Target {
  return { what, target: `at most ${limit}${unit}`, reached: rounded(value) + unit, met: value <= limit };
}

export function atLeast(what: string, value: number, limit: number, unit = ""): Target {
  return { what, target: `at least ${limit}${unit}`, reached: rounded(value) + unit, met: value >= limit };
}
