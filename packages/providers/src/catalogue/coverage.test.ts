import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { allTypes } from "./catalogue.js";

const folder = process.env.GRAFT_AZURE_TYPES;

it("exports a class with its `armType` for every type of the catalogue", async () => {
  for (const { type, className } of allTypes()) {
    const module = type.slice("Microsoft.".length, type.indexOf("/")).toLowerCase();
    const classes = await import(`../generated/resources/${module}.ts`);
    expect(classes[className]?.armType, `${module}/${className}`).toBe(type);
  }
});

it("has a class for 96% of the declarations in public Bicep", ({ skip }) => {
  skip(!folder, "GRAFT_AZURE_TYPES does not name a folder with demand.tsv");
  const known = new Set(allTypes().map(({ type }) => type.toLowerCase()));
  const [, ...lines] = readFileSync(join(folder, "demand.tsv"), "utf8").trim().split(/\r?\n/);
  const rows = lines.map((line) => line.split("\t"));
  const total = (some) => some.reduce((sum, [, count]) => sum + Number(count), 0);
  expect(total(rows.filter(([type]) => known.has(type))) / total(rows)).toBeGreaterThanOrEqual(0.96);
});
