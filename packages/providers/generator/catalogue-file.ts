import type { NamespaceFile, TypeRecord } from "../src/catalogue/format.js";
import { GLOBAL } from "./exceptions.js";
import { jsonByLine } from "./output-folder.js";
import { keyOf, type ResourceType } from "./resource-types.js";
import { RestShapes } from "./rest-shapes.js";
import type { TypeRef } from "./sdk.js";

const unlessEmpty = <T>(list: readonly T[] | undefined): readonly T[] | undefined =>
  list?.length ? list : undefined;

function recordOf(resource: ResourceType, className: string, shapes: RestShapes): TypeRecord {
  const { sdk, type, version, path, methods, lists } = resource;
  const typeOf = (model: string | undefined): TypeRef[] => (model ? [sdk.types.resolve(model)] : []);
  const answer = (model: string | undefined): string =>
    model ? shapes.shape(sdk, [], typeOf(model)) : "any";
  const body = shapes.shape(sdk, typeOf(resource.put), typeOf(resource.get));
  const live = answer(resource.get);
  const actions = [...resource.actions].map(([action, model]) => [action, answer(model)]);
  return {
    type,
    className,
    version,
    path,
    methods,
    lists: unlessEmpty(lists),
    location: GLOBAL.some((other) => other.toLowerCase() === type.toLowerCase()) ? "global" : undefined,
    body,
    live: live === body ? undefined : live,
    update: resource.update && answer(resource.update),
    deleteOptions: unlessEmpty(resource.deleteOptions),
    needsIfMatch: unlessEmpty(resource.needsIfMatch),
    actions: actions.length > 0 ? Object.fromEntries(actions) : undefined,
  };
}

/** A namespace's catalogue. */
export function catalogueFile(classes: ReadonlyMap<ResourceType, string>): string {
  const shapes = new RestShapes();
  const types = [...classes].map(([resource, name]) => [keyOf(resource), recordOf(resource, name, shapes)]);
  const file: NamespaceFile = {
    types: Object.fromEntries(types),
    models: shapes.models,
    enums: shapes.enums,
  };
  return jsonByLine(file);
}

/** A CommonJS module, since only `require` is both lazy and synchronous, and is followed by bundlers. */
export function catalogueIndex(namespaces: readonly string[]): Map<string, string> {
  const lines = namespaces.map((name) => `  ["${name}", () => require("./${name}.json")],`);
  const declaration = [
    'import type { NamespaceFile } from "../../catalogue/format.js";',
    "declare const files: ReadonlyMap<string, () => NamespaceFile>;",
    "export = files;",
  ];
  return new Map([
    ["index.cjs", ["module.exports = new Map([", ...lines, "]);", ""].join("\n")],
    ["index.d.cts", `${declaration.join("\n")}\n`],
  ]);
}
