import { all, type Declaration, isOutput, type Output, type OutputMethods, UNKNOWN } from "#core";
import type { CatalogueEntry } from "../catalogue/catalogue.js";
import { placementOf } from "../catalogue/format.js";
import { parseId, type ResourceId } from "../ids.js";
import { inlineChildOf, partOf } from "../schema/resource-type.js";
import type { Stack } from "../stack.js";
import { declarationOf, idOf } from "./brand.js";
import { type Declared, type Description, invalid } from "./declared.js";
import { needed, placeResource } from "./placement.js";
import type { Resource } from "./resource.js";

/** A name or an id: text, or an output of text. */
export type Text = string | OutputMethods<string | undefined>;

/** A resource whose name, parent or scope comes from an output, so that only a run can tell its id. */
export type WithOutputId<Instance> = Omit<Instance, "id" | "name"> & {
  /** Its Azure id. */
  readonly id: Output<string>;
  /** The last part of its id. */
  readonly name: Output<string>;
};

/** What may be given as a `parent` or a `scope`: a resource, an id, or an output of an id. */
export type Holder = Resource | Text | (Declared & { readonly id: Output<string> });

/** Where a resource is. `id` is an output if anything that it is made from is one. */
export interface Place extends Pick<Description, "label" | "dependsOn"> {
  readonly id: ResourceId | Output<string>;
}

/** An id as plans show it while a part of it is unknown. */
export function labelOf(holder: unknown, type: string, name: unknown): string {
  const id = idOf(holder);
  const start = typeof id === "string" ? id : (declarationOf(holder)?.label ?? "");
  return `${start}/${type}/${typeof name === "string" && start !== "" ? name : UNKNOWN}`;
}

/** A parent or a scope whose id is an output. No id in the program shows that it has to come first. */
export function unnamedHolders(holder: unknown): Declaration[] {
  const declaration = declarationOf(holder);
  return declaration && typeof declaration.id !== "string" ? [declaration] : [];
}

/** A child that lives inside its parent's body, such as a subnet, is planned with that parent, by a plain id. */
function ownDocument(id: ResourceId): string {
  if (!inlineChildOf(id) && !partOf(id)) return id.id;
  throw invalid(
    `The id of a ${id.type} cannot come from an output.`,
    "Build it with T.id(stack, name, args).",
  );
}

/** An id that a program gives whole, as text or as an output, checked as soon as it is known. */
export function checkedId(given: unknown): ResourceId | Output<string> {
  return isOutput(given) ? given.apply((id) => ownDocument(parseId(id))) : parseId(given);
}

export function idText(id: Place["id"]): string | Output<string> {
  return isOutput(id) ? id : id.id;
}

/** What `compute` makes of a resource's id: now if the id is known, else as an output. */
export function fromId(id: Place["id"], compute: (id: ResourceId) => unknown): unknown {
  return isOutput(id) ? id.apply((text) => compute(parseId(text))) : compute(id);
}

/** Places a typed resource. A child or an extension may take its name, parent or scope from an output. */
export function placeOf(
  entry: CatalogueEntry,
  stack: Stack,
  name: unknown,
  args: Readonly<Record<string, unknown>>,
): Place {
  const placement = placementOf(entry.path);
  const key = placement === "InParent" ? "parent" : placement === "InScope" ? "scope" : undefined;
  if (!key && isOutput(name)) {
    throw invalid(
      `The name of a ${entry.className} must be a plain string. Only a child's or an extension's can be an output.`,
      "Build it from plain values, such as uniqueString(group.id), or from `await estate.outputs(stack)`.",
    );
  }
  const holder = key && needed(args, key, entry);
  if (!key || ![name, idOf(holder)].some(isOutput)) return { id: placeResource(entry, stack, name, args) };
  const id = all([name, idOf(holder)]).apply(([knownName, knownHolder]) =>
    ownDocument(placeResource(entry, stack, knownName, { ...args, [key]: knownHolder })),
  );
  const isChild = key === "parent" && (typeof idOf(holder) === "string" || declarationOf(holder));
  const type = isChild ? entry.type.slice(entry.type.lastIndexOf("/") + 1) : `providers/${entry.type}`;
  return { id, label: labelOf(holder, type, name), dependsOn: unnamedHolders(holder) };
}
