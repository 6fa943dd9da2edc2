import { expect, it } from "vitest";
import { lookupType, type Shape } from "../catalogue/catalogue.js";
import { PROFILES } from "./index.js";
import type { Profile } from "./profile.js";

/** Every pattern of a profile, from the top of its document. */
function patternsOf({ fields = {}, children = [], parts = [], patch, stamp, uniqueAmongSiblings }: Profile) {
  return [
    ...Object.keys(fields),
    ...children.flatMap(({ list, fields = {} }) => [
      `properties.${list}`,
      ...Object.keys(fields).map((pattern) => `properties.${list}[].${pattern}`),
    ]),
    ...parts.map(({ at }) => at),
    ...(patch?.covers ?? []),
    ...(patch?.whole ?? []),
    ...[stamp, uniqueAmongSiblings].filter(Boolean),
  ];
}

/** The shapes that one step of a pattern leads to. */
function shapesAt(shape: Shape, step: string): Shape[] {
  if (shape.kind === "any") return [shape];
  if (shape.kind === (step === "[]" ? "list" : "map")) return [shape.of];
  if (shape.kind !== "object") return [];
  const matches = (name) => (step.endsWith("*") ? name.startsWith(step.slice(0, -1)) : name === step);
  return [...shape.fields].flatMap(([name, field]) => (matches(name) ? [field.shape] : []));
}

/** For each pattern that leaves the catalogue, the name at which it does. */
function unknownNames(profile: Profile) {
  const entry = lookupType(profile.type, "default");
  const names = patternsOf(profile).flatMap((pattern) => {
    let shapes = [entry.shape, entry.liveShape];
    for (const step of pattern.replaceAll("[]", ".[]").split(".")) {
      shapes = shapes.flatMap((shape) => shapesAt(shape, step.toLowerCase()));
      if (shapes.length === 0) return [step];
    }
    return [];
  });
  return [...new Set(names)].sort();
}

it.each(PROFILES.map((profile) => [profile.type, profile]))(
  "%s names only places that the catalogue knows, or that it lists as uncatalogued",
  (_type, profile) => {
    expect(unknownNames(profile)).toEqual([...(profile.uncatalogued ?? [])].sort());
  },
);

it("notices a misspelt pattern", () => {
  const fields = {
    "properties.networkAcls.ipRules[].value": {},
    "properties.networkAcl.bypass": {},
    "sku[]": {},
  };
  expect(unknownNames({ type: "Microsoft.Storage/storageAccounts", guarantee: "", fields })).toEqual([
    "[]",
    "networkAcl",
  ]);
});
