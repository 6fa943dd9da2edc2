/* An SDK as programs see it. Nearly all of it is as the SDK has it; this file holds the two differences. */

import { PLACEMENT_ARGUMENTS, placementOf } from "../src/catalogue/format.js";
import { alternatives } from "./declared-types.js";
import { RENAMED } from "./exceptions.js";
import type { ResourceType } from "./resource-types.js";
import { placedProperties } from "./rest-shapes.js";
import type { Property, Sdk, TypeRef } from "./sdk.js";

export function modelsIn(type: TypeRef): string[] {
  return alternatives(type).flatMap((one) => (one.kind === "model" ? one.name : []));
}

/** Whether subtypes disagree on where a property travels, so that one table cannot convert them all. */
function disagree(sdk: Sdk, models: readonly string[]): boolean {
  const placed = models
    .flatMap((model) => placedProperties(sdk, model))
    .filter(({ path }) => path.length > 0)
    .map(({ name, path }) => ({ name, path: path.map((step) => step.toLowerCase()) }));
  const places = new Map(placed.map(({ name, path }) => [name, path.join("/")]));
  const names = new Map(placed.map(({ name, path }) => [path.join("/"), name]));
  return placed.some(
    ({ name, path }) =>
      places.get(name) !== path.join("/") ||
      names.get(path.join("/")) !== name ||
      path.some((_, length) => names.has(path.slice(0, length).join("/"))),
  );
}

/** The new name of each property that would hide an argument or a method of Graft's, by `Model.property`. */
function newNames(sdk: Sdk, resources: readonly ResourceType[]): Map<string, string> {
  const names = new Map<string, string>();
  const rename = (model: string | undefined, clashes: (property: Property) => boolean): void => {
    for (const each of model ? modelsIn(sdk.types.resolve(model)) : []) {
      for (const { name } of sdk.types.properties(each).filter(clashes)) {
        const key = `${each}.${name}`;
        names.set(key, RENAMED[key] ?? `properties${name.charAt(0).toUpperCase()}${name.slice(1)}`);
      }
    }
  };
  for (const { put, get, path } of resources) {
    const reserved: readonly string[] = PLACEMENT_ARGUMENTS[placementOf(path)];
    rename(put, ({ name, readOnly }) => !readOnly && reserved.includes(name));
    rename(get, ({ name }) => name === "list");
  }
  return names;
}

/**
 * A property named like one of Graft's own gets another name. A property whose subtypes disagree becomes untyped,
 * and is written in the REST shape.
 */
export function programView(sdk: Sdk, resources: readonly ResourceType[]): Sdk {
  const names = newNames(sdk, resources);
  const nameOf = (model: string, name: string): string => names.get(`${model}.${name}`) ?? name;
  const disagreements = new Map<string, boolean>();
  const convertible = (type: TypeRef): TypeRef => {
    if (type.kind === "list" || type.kind === "map") return { ...type, of: convertible(type.of) };
    const models = modelsIn(type);
    if (models.length < 2) return type.kind === "union" ? { ...type, of: type.of.map(convertible) } : type;
    const untyped = disagreements.get(models.join()) ?? disagree(sdk, models);
    disagreements.set(models.join(), untyped);
    return untyped ? { kind: "any" } : type;
  };
  return {
    ...sdk,
    types: {
      resolve: (name) => convertible(sdk.types.resolve(name)),
      doc: (name) => sdk.types.doc(name),
      properties: (model) =>
        sdk.types
          .properties(model)
          .map((one) => ({ ...one, name: nameOf(model, one.name), type: convertible(one.type) })),
    },
    wires: (model) => new Map([...sdk.wires(model)].map(([name, wire]) => [nameOf(model, name), wire])),
  };
}
