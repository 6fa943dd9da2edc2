import { CLASS_NAMES, IMPLIED_PARENTS, NAME_PARTS } from "./exceptions.js";
import { keyOf, type ResourceType } from "./resource-types.js";
import { fail } from "./sdk.js";

/** Endings that show a model's name to be an artefact of the SDK. */
const ARTEFACT = /(Resource|Properties|Envelope|Entity|Result|Union|Status|Request|Dictionary|Info)$/;

const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const singular = (word: string): string => word.replace(/ies$/, "y").replace(/(?<=ss|x)es$|(?<!s)s$/, "");

const isTopLevel = ({ type }: ResourceType): boolean => type.split("/").length === 2;

/** What a type adds to its parent's name. */
function ownPart({ type, fixedName }: ResourceType): string {
  const kind = type.slice(type.lastIndexOf("/") + 1);
  const given = NAME_PARTS[fixedName ? `${kind}/${fixedName}` : kind];
  if (given !== undefined) return given;
  if (/^[A-Z]+$/.test(kind)) return `${capital(kind.toLowerCase())}RecordSet`;
  if (fixedName === undefined || fixedName === "default") return capital(singular(kind));
  return (kind === "config" ? "" : capital(singular(kind))) + capital(fixedName);
}

/** A model's name, less what some SDKs add to every one: `ApiContract`, `SqlDatabaseGetResults`, `SBQueue`. */
const modelName = ({ get }: ResourceType): string => get.replace(/(Contract|GetResults)$|^SB(?=[A-Z])/, "");

/**
 * The class of each type of a namespace. A top-level type is its singular. A child has its model's name if no other
 * type of its SDK has that model, and else its parent's name and its own singular. Where two types want one name, the
 * earlier in `types` gets it, and the other is named after its parent, its model, or its whole type.
 */
export function classNames(types: readonly ResourceType[]): Map<ResourceType, string> {
  const names = new Map<ResourceType, string>();

  const afterParent = (resource: ResourceType): string => {
    const [parent] = types
      .filter(({ path }) => resource.path.toLowerCase().startsWith(`${path.toLowerCase()}/`))
      .sort((a, b) => b.path.length - a.path.length);
    const between = resource.type.split("/").slice(parent?.type.split("/").length ?? 1, -1);
    const prefix =
      (parent && !IMPLIED_PARENTS.includes(parent.type) ? nameOf(parent) : "") +
      between.map((kind) => capital(singular(kind))).join("");
    const part = ownPart(resource);
    if (part.endsWith("RecordSet")) return prefix.replace(/Zone$/, "") + part;
    return part.startsWith(prefix) ? part : prefix + part;
  };

  const preferred = (resource: ResourceType): string => {
    const [part, model] = [ownPart(resource), modelName(resource)];
    if (isTopLevel(resource)) return part.toLowerCase() === model.toLowerCase() ? model : part;
    const shared = types.some(
      (other) => other !== resource && other.sdk === resource.sdk && other.get === resource.get,
    );
    return shared || ARTEFACT.test(model) ? afterParent(resource) : model;
  };

  const nameOf = (resource: ResourceType): string => {
    const known = names.get(resource);
    if (known !== undefined) return known;
    const whole = [...resource.type.split("/").slice(1, -1).map(singular), ownPart(resource)]
      .map(capital)
      .join("");
    const name = [
      CLASS_NAMES[resource.type] ?? preferred(resource),
      afterParent(resource),
      modelName(resource),
      whole,
    ]
      .map((candidate) => candidate.replace(/\W+(\w?)/g, (_match, next: string) => next.toUpperCase()))
      .find((candidate) => ![...names.values()].includes(candidate));
    names.set(
      resource,
      name ?? fail(`No class name is free for ${keyOf(resource)}. Add one to CLASS_NAMES.`),
    );
    return nameOf(resource);
  };

  for (const sdk of new Set(types.map((resource) => resource.sdk))) {
    const own = types.filter((resource) => resource.sdk === sdk);
    for (const resource of [...own.filter(isTopLevel), ...own]) nameOf(resource);
  }
  return new Map(types.map((resource) => [resource, nameOf(resource)]));
}
