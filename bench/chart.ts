import { type Measurement, median } from "./measure.js";
import type { Comparison } from "./rows/row.js";

const WIDTH = 860;
const MARGIN = 20;
const LINE = 24;
const BARS_LEFT = 330;
const BARS_WIDTH = 350;
const COLOURS = { Graft: "#1a7f4b", Baseline: "#9cc7ae", Terraform: "#8c93a1" };

function bar(measurement: Measurement, longest: number, y: number): string {
  const { tool, variant, requests } = measurement;
  const width = Math.max(1, Math.round((median(measurement) / longest) * BARS_WIDTH));
  const label = `${median(measurement).toFixed(1)} s, ${requests.toLocaleString("en")} requests`;
  return [
    `<text x="${BARS_LEFT - 10}" y="${y}" text-anchor="end">${tool}, ${variant}</text>`,
    `<rect x="${BARS_LEFT}" y="${y - 13}" width="${width}" height="17" rx="2" fill="${COLOURS[tool]}"/>`,
    `<text x="${BARS_LEFT + width + 8}" y="${y}">${label}</text>`,
  ].join("");
}

/** An SVG with a group of bars for each comparison, each group on its own scale. */
export function chart(comparisons: readonly Comparison[]): string {
  const parts: string[] = [];
  let y = MARGIN + 12;
  for (const { title, measurements: all } of comparisons) {
    const measurements = all.filter(({ gaveUp }) => !gaveUp);
    parts.push(`<text x="${MARGIN}" y="${y}" font-size="15" font-weight="bold">${title}</text>`);
    const longest = Math.max(...measurements.map(median));
    parts.push(...measurements.map((each, index) => bar(each, longest, y + (index + 1) * LINE)));
    y += (measurements.length + 1.5) * LINE;
  }
  const note = "Median wall time against the emulator. Shorter is better. Each group has its own scale.";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + MARGIN}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    '<rect width="100%" height="100%" rx="6" fill="#fff"/>',
    ...parts,
    `<text x="${MARGIN}" y="${y}" fill="#59636e">${note}</text>`,
    "</svg>\n",
  ].join("\n");
}
