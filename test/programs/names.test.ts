import { readFileSync } from "node:fs";
import { join } from "node:path";
import { all } from "graft-iac";
import { guid, uniqueString } from "graft-iac/azure";
import { describe, expect, it } from "vitest";

describe("uniqueString and guid", () => {
  const folder = process.env.GRAFT_AZURE_TYPES;

  it.skipIf(!folder)("match the Bicep CLI on every input in GRAFT_AZURE_TYPES (skipped without it)", () => {
    const lines = readFileSync(join(folder, "hashes.jsonl"), "utf8").trim().split("\n");
    const expected = lines.map((line) => JSON.parse(line));
    expect(expected.length).toBeGreaterThan(0);
    expect(
      expected.map(({ inputs }) => ({
        inputs,
        uniqueString: uniqueString(...inputs),
        guid: guid(...inputs),
      })),
    ).toEqual(expected);
  });

  it("never change, since resources are named by them", () => {
    const group = "/subscriptions/5ab5c819-0000-4000-8000-000000000001/resourceGroups/rg-shop";
    expect([
      uniqueString(group),
      uniqueString("Zürich", "東京"),
      guid(group, "AcrPull"),
    ]).toMatchInlineSnapshot(`
      [
        "bdcdde6tl7fz6",
        "nrtbca3o3ditu",
        "c9c5a63b-63bf-5d79-9efa-ec737c9cabbc",
      ]
    `);
  });

  it("refuse what is not text, which would give a name that no template has", () => {
    expect(() => uniqueString("a", undefined)).toThrow("Argument 2 of uniqueString() is not text.");
    expect(() => guid()).toThrow("guid() has no argument.");
    expect(() => guid(all(["a"])[0])).toThrow("output.apply((value) => guid(value))");
  });
});
