import { GraftError, withDetails } from "../base/errors.js";
import { isList, type Json, type JsonObject } from "../base/json.js";
import type { Path } from "../base/path.js";
import type { Schema } from "../base/schema.js";
import { isEmpty } from "../tree/compare.js";
import { anyInside, type Declared, plainValue } from "../tree/declared.js";
import { schemaAt, valueAt } from "../tree/list-keys.js";

interface OpenChoice {
  readonly node: Declared;
  readonly path: Path;
}

function openChoices(node: Declared, path: Path, live: Json | undefined, schema: Schema): OpenChoice[] {
  if (node.ignored) return [];
  if (node.choose) return isEmpty(live, schema) ? [{ node, path }] : [];
  return [...node.inside.values()].flatMap((child) =>
    openChoices(child, [...path, child.at], valueAt(live, [child.at], schema), schemaAt(child.at, schema)),
  );
}

function pick({ node, path }: OpenChoice, documents: readonly Json[], schema: Schema): Json | undefined {
  const depth = path.findLastIndex((segment) => typeof segment !== "string");
  const lists = documents.map((document) => valueAt(document, path.slice(0, depth), schema));
  try {
    return node.choose?.({
      documents,
      siblings: lists.flatMap((list) => (isList(list) ? list : [])),
      entry: valueAt(documents.at(-1), path.slice(0, depth + 1), schema) ?? {},
      names: path.slice(depth + 1).map(String),
    });
  } catch (error) {
    throw GraftError.is(error) ? withDetails(error, { path }) : error;
  }
}

/**
 * Gives a value to each `freePrefix()` and the like that live has none for. Only a run, which holds the document's
 * lock, keeps its picks. A plan picks to find out whether anything is free, and then shows the values as unknown.
 */
export function chooseValues(
  root: Declared,
  { live, schema, isFinal }: { live: JsonObject | undefined; schema: Schema; isFinal: boolean },
): void {
  if (!anyInside(root, ({ choose }) => choose !== undefined)) return;
  const open = openChoices(root, [], live, schema);
  for (const choice of open) {
    const value = pick(choice, [live ?? {}, plainValue(root) ?? {}], schema);
    if (value !== undefined) Object.assign(choice.node, { value, state: undefined });
  }
  if (!isFinal) for (const { node } of open) Object.assign(node, { value: undefined, state: "unknown" });
}
