import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { useExamples } from "./testing/examples.js";

const { estate, deploy, stacksOf } = useExamples();

const inExamples = (path) =>
  readdirSync(new URL(`../../examples/${path}`, import.meta.url), { recursive: true });
const ESTATES = [
  ...inExamples("stories").map((file) => [`stories/${file}`]),
  ...inExamples("").flatMap((file) => (file.endsWith("infra.ts") ? [[file]] : [])),
  ["teams/network.ts", "teams/shop.ts", "teams/payments.ts"],
];

it.each(ESTATES.map((files) => [files[0], files]))(
  "once %s is deployed, its plan has nothing to do and no warning",
  async (_label, files) => {
    await deploy(...files);
    for (const stack of (await Promise.all(files.map(stacksOf))).flat()) {
      const { resources } = await stack.plan(estate.options);
      expect(resources.flatMap(({ calls, warnings }) => [...calls, ...warnings])).toEqual([]);
    }
  },
);
