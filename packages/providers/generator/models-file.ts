import { OWN_FIELDS, placementOf } from "../src/catalogue/format.js";
import type { ClassFacts, ModelsFile, ModelType } from "./model-facts.js";
import { jsonByLine } from "./output-folder.js";
import { modelsIn } from "./program-view.js";
import type { ResourceType } from "./resource-types.js";
import { placedProperties } from "./rest-shapes.js";
import type { Sdk, TypeRef } from "./sdk.js";

/** The models that some classes reach. */
class ReachedModels {
  readonly models: Record<string, Record<string, ModelType>> = {};
  readonly unions: Record<string, readonly ModelType[]> = {};
  readonly enums: Record<string, readonly string[]> = {};

  constructor(private readonly sdk: Sdk) {}

  named(name: string): ModelType {
    return this.#add(this.sdk.types.resolve(name));
  }

  #add(type: TypeRef): ModelType {
    switch (type.kind) {
      case "list":
        return { list: this.#add(type.of) };
      case "map":
        return { map: this.#add(type.of) };
      case "literal":
        return { value: type.value };
      case "union": {
        if (type.name === undefined) return { oneOf: type.of.map((one) => this.#add(one)) };
        if (!Object.hasOwn(this.unions, type.name)) {
          this.unions[type.name] = [];
          this.unions[type.name] = type.of.map((one) => this.#add(one));
        }
        return type.name;
      }
      case "enum":
        if (type.closed) return { value: type.values[0] ?? "" };
        this.enums[type.name] = type.values;
        return type.name;
      case "model":
        if (!Object.hasOwn(this.models, type.name)) this.#addModel(type.name);
        return type.name;
      default:
        return type.kind;
    }
  }

  #addModel(model: string): void {
    const properties: Record<string, ModelType> = {};
    this.models[model] = properties;
    for (const { name, type, readOnly, required } of this.sdk.types.properties(model)) {
      // A page of a list always has its items.
      const always = required || (/^_\w+$/.test(model) && name === "value");
      properties[`${readOnly ? "readonly " : ""}${name}${always ? "" : "?"}`] = this.#add(type);
    }
  }
}

function classFacts(resource: ResourceType, reached: ReachedModels): ClassFacts {
  const { sdk, type, fixedName, version, put } = resource;
  const own = (put ? modelsIn(sdk.types.resolve(put)) : [])
    .flatMap((model) => placedProperties(sdk, model))
    .filter(({ readOnly, path }) => !readOnly && OWN_FIELDS.includes(path.join(".")))
    .map(({ name }) => name);
  const actions = [...resource.actions].map(([action, model]) => [
    action,
    model ? reached.named(model) : "unknown",
  ]);
  return {
    type,
    fixedName,
    version,
    placement: placementOf(resource.path),
    put: put && reached.named(put),
    own: own.length > 0 ? [...new Set(own)] : undefined,
    get: reached.named(resource.get),
    actions: actions.length > 0 ? Object.fromEntries(actions) : undefined,
  };
}

/** The file of one SDK, given its types by `module/ClassName`. */
export function modelsFile(sdk: Sdk, version: string, resources: ReadonlyMap<string, ResourceType>): string {
  const reached = new ReachedModels(sdk);
  const classes = Object.fromEntries(
    [...resources].map(([name, resource]) => [name, classFacts(resource, reached)]),
  );
  const { models, unions, enums } = reached;
  const file: ModelsFile = { sdk: { name: sdk.name, version }, classes, models, unions, enums };
  return jsonByLine(file);
}
