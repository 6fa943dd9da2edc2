import { catalogueFile, catalogueIndex } from "./catalogue-file.js";
import { shortName } from "./model-facts.js";
import { modelsFile } from "./models-file.js";
import { classNames } from "./names.js";
import { modelsIn, programView } from "./program-view.js";
import { readSdk } from "./read-sdk.js";
import { keyOf, type ResourceType, resourceTypesOf } from "./resource-types.js";
import type { Sdk } from "./sdk.js";

/** The text of each generated file, by its name in its folder under src/generated. */
export interface GeneratedFiles {
  readonly catalogue: Map<string, string>;
  readonly models: Map<string, string>;
}

const namespaceOf = ({ type }: ResourceType): string => type.slice(0, type.indexOf("/")).toLowerCase();

/** The types of an SDK, in order, with their models as programs see them. */
export function typesForPrograms(original: Sdk): ResourceType[] {
  const resources = resourceTypesOf(original).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  const sdk = programView(original, resources);
  const isTyped = (model: string | undefined): boolean =>
    !model || modelsIn(sdk.types.resolve(model)).length > 0;
  return resources
    .filter(({ put, get }) => isTyped(put) && isTyped(get))
    .map((resource) => ({ ...resource, sdk }));
}

/** Reads the SDKs, which are given with their versions in order of precedence. */
export function generate(versions: Readonly<Record<string, string>>): GeneratedFiles {
  const byKey = new Map<string, ResourceType>();
  for (const name of Object.keys(versions)) {
    for (const resource of typesForPrograms(readSdk(name))) {
      if (!byKey.has(keyOf(resource))) byKey.set(keyOf(resource), resource);
    }
  }
  const types = [...byKey.values()];
  const namespaces = [...new Set(types.map(namespaceOf))].sort();
  const catalogue = catalogueIndex(namespaces);
  const classes = new Map<string, ResourceType>();
  for (const namespace of namespaces) {
    const names = classNames(types.filter((resource) => namespaceOf(resource) === namespace));
    catalogue.set(`${namespace}.json`, catalogueFile(names));
    for (const [resource, name] of names)
      classes.set(`${namespace.replace("microsoft.", "")}/${name}`, resource);
  }
  const models = new Map<string, string>();
  for (const sdk of new Set(types.map((resource) => resource.sdk))) {
    const own = new Map([...classes].filter(([, resource]) => resource.sdk === sdk));
    models.set(`${shortName(sdk.name)}.json`, modelsFile(sdk, versions[sdk.name] ?? "", own));
  }
  return { catalogue, models };
}
