import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { WITHDRAWALS } from "../../packages/core/src/rules/withdrawal-table.js";

const FATES = {
  stays: "stays",
  "loses your part": "own-part-goes",
  "loses your entries": "own-entries-go",
  "is reset": "resets",
  goes: "goes",
};

it("the docs have the withdrawal table's rows in its order, each with its fate and an example", () => {
  const page = readFileSync(new URL("../../docs/reference/rule-tables.md", import.meta.url), "utf8");
  const section = page.slice(page.indexOf("## The withdrawal table"), page.indexOf("## The rule table"));
  const rows = [...section.matchAll(/^\| `([a-z-]+)` \| ([a-z ]+) \| .+ \| .+ \|\r?$/gm)];
  expect(rows.map(([, name, fate]) => `${name} ${FATES[fate]}`)).toEqual(
    WITHDRAWALS.map(({ name, fate }) => `${name} ${fate}`),
  );
});
