import { readFileSync, writeFileSync } from "node:fs";
import { chart } from "./chart.js";
import { best, type Measurement, median } from "./measure.js";
import type { Comparison, SavedRow, Target } from "./rows/row.js";

export interface Results {
  /** The hardware and the versions. */
  machine: string;
  rows: Record<string, SavedRow>;
}

const RESULTS = new URL("results.json", import.meta.url);
const PAGE = new URL("../docs/evidence/performance.md", import.meta.url);
const CHART = new URL("../docs/evidence/performance.svg", import.meta.url);
const FIGURES = /(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)/s;
const README = new URL("../README.md", import.meta.url);
const README_ROWS = /^(\| No-change plan of .*\n)+/m;
const README_METHOD = "[Benchmark](docs/evidence/performance.md), on the emulator at 50 ms a request";

function table(heading: string[], alignment: string, rows: string[][]): string {
  const rule = [...alignment].map((side) => (side === "r" ? "---:" : "---"));
  return [heading, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");
}

function cells({ measurements }: Comparison, each: Measurement): string[] {
  const { tool, variant, seconds, requests, throttled, storageRequests, peakMb, gapMs, gaveUp } = each;
  const peer = best(measurements, "Terraform");
  const range =
    seconds.length > 1 ? `, ${Math.min(...seconds).toFixed(2)} to ${Math.max(...seconds).toFixed(2)}` : "";
  return [
    `${tool}, ${variant}${gapMs ? `: ${gapMs.median} ms from the last read to the write, at most ${gapMs.longest}` : ""}`,
    `${gaveUp ? "failed on 429 after " : ""}${median(each).toFixed(2)} s`,
    `${seconds.length}${range}`,
    peer && tool !== "Terraform" ? `${(median(peer) / median(each)).toFixed(1)}×` : "",
    `${requests.toLocaleString("en")}${throttled ? ` (${throttled.toLocaleString("en")} got 429)` : ""}${storageRequests ? `, and ${storageRequests} to Storage` : ""}`,
    peakMb ? `${peakMb} MB` : "",
  ];
}

/** A row for each command, and a column for each size and way to call it. */
function commandTable({ comparisons, load }: SavedRow): string {
  const variants = comparisons[0]?.measurements.map(({ variant }) => variant) ?? [];
  const rows = comparisons.map(({ title, measurements }) => [
    title,
    ...measurements.map((each) => `${median(each).toFixed(2)} s (${each.requests.toLocaleString("en")})`),
  ]);
  const heading = [`**The services estate**: one run, with its requests (load ${load})`, ...variants];
  return table(heading, `l${"r".repeat(variants.length)}`, rows);
}

/** The figures, as Markdown. */
export function figures({ machine, rows: { commands, ...rows } }: Results): string {
  const measured = Object.values(rows).flatMap(({ comparisons, load }) =>
    comparisons.flatMap((comparison) => [
      [`**${comparison.title}** (load ${load})`, "", "", "", "", ""],
      ...comparison.measurements.map((each) => cells(comparison, each)),
    ]),
  );
  const heading = ["", "Median", "Runs, range", "Against Terraform's best", "Requests", "Peak memory"];
  return `${machine}\n\n${table(heading, "lrrrrr", measured)}${commands ? `\n${commandTable(commands)}` : ""}`;
}

/** How the figures compare with the project's own targets. This is printed, and not published. */
export function targetTable(targets: readonly Target[]): string {
  const rows = targets.map(({ what, target, reached, met }) => [
    what,
    target,
    reached,
    met ? "yes" : "**no**",
  ]);
  return table(["", "Target", "Reached", "Met"], "llrl", rows);
}

/** The rows of the README's table of figures that are about speed. */
function readmeRows({ rows }: Results): string {
  const headlines = [
    ["No-change plan of 200 resources", rows["plan-200"]],
    ["No-change plan of 1,000, with ARM's rate limits", rows["plan-1000"]],
    ["No-change plan of 1,000 with web apps, secrets and roles, with rate limits", rows["team-limits"]],
  ] as const;
  const lines = headlines.map(([title, row], line) => {
    const measurements = row?.comparisons[0]?.measurements ?? [];
    const [ours, peer] = [measurements[0], best(measurements, "Terraform")];
    if (!ours) return "";
    const against = peer ? `; Terraform takes ${(median(peer) / median(ours)).toFixed(1)} times as long` : "";
    const result = `${median(ours).toFixed(2)} s and ${ours.requests.toLocaleString("en")} requests${against}`;
    return `| ${title} | ${result} | ${line === 0 ? README_METHOD : "The same"} |\n`;
  });
  return lines.join("");
}

function rewrite(file: URL, part: RegExp, text: string): void {
  writeFileSync(
    file,
    readFileSync(file, "utf8").replace(part, () => text),
  );
}

/** Puts the rows in the place of their earlier results, and rewrites the figures and the chart wherever they stand. */
export function save({ machine, rows }: Results): void {
  const earlier = JSON.parse(readFileSync(RESULTS, "utf8")) as Results;
  // Figures from two machines do not belong in one table.
  const results = { machine, rows: { ...(earlier.machine === machine && earlier.rows), ...rows } };
  writeFileSync(RESULTS, `${JSON.stringify(results, undefined, 2)}\n`);
  rewrite(PAGE, FIGURES, figures(results));
  // An empty text would leave the next run no rows to replace.
  if (readmeRows(results)) rewrite(README, README_ROWS, readmeRows(results));
  const comparisons = Object.values(results.rows).flatMap((row) => row.comparisons);
  writeFileSync(CHART, chart(comparisons.filter(({ measurements }) => best(measurements, "Terraform"))));
}
