import { WRITTEN_BY_HAND } from "./exceptions.js";
import { type ClassFacts, type ModelsFile, type ModelType, shortName } from "./model-facts.js";
import { typeText } from "./model-types-file.js";
import type { Types } from "./sdk.js";

/** A class, the file that describes it, and its SDK's declarations if the workspace has them. */
export interface ClassSource {
  readonly name: string;
  readonly facts: ClassFacts;
  readonly file: ModelsFile;
  readonly described: Types | undefined;
}

const REFERENCE = "https://learn.microsoft.com/azure/templates";
const quote = (text: string): string => JSON.stringify(text);
const aliasOf = ({ sdk }: ModelsFile): string => shortName(sdk.name).replaceAll("-", "_");

function argumentsType({ facts: { put, own, placement }, file }: ClassSource): string {
  if (put === undefined) return `t.${placement}`;
  const omitted = own ? `, ${own.map(quote).join(" | ")}` : "";
  return `t.Args<${typeText(put, "inputs", `${aliasOf(file)}In.`)}${omitted}> & t.${placement}`;
}

function hoverText({ facts: { get, type, version }, described }: ClassSource): string {
  const doc = typeof get === "string" ? (described?.doc(get) ?? "") : "";
  const summary = doc
    .replace(/\s+/g, " ")
    .replace(/(?<=\.) .*/, "")
    .replace(/(?<=[^.])$/, ".");
  return `${summary} \`${type}\`, API version ${version}. [Reference](${REFERENCE}/${type.toLowerCase()})`.trim();
}

function classLines(source: ClassSource): string[] {
  const { name, facts, file } = source;
  const { type, fixedName, get } = facts;
  const byHand = WRITTEN_BY_HAND[type];
  if (byHand) return [`export { ${name}, type ${name}Args } from "../../resources/${byHand}.js";`];
  const live = (model: ModelType): string => typeText(model, "outputs", `${aliasOf(file)}Out.`);
  const actions = Object.entries(facts.actions ?? {}).map(
    ([action, model]) => `${quote(action)}: ${live(model)}`,
  );
  const hasSubtypes = typeof get !== "string" || Object.hasOwn(file.unions, get);
  const parameters = [`${name}Args`, hasSubtypes ? `t.Joined<${live(get)}>` : live(get)];
  if (actions.length > 0 || fixedName)
    parameters.push(actions.length > 0 ? `{ ${actions.join("; ")} }` : "object");
  if (fixedName) parameters.push(quote(fixedName));
  const key = [type, ...(fixedName ? [fixedName] : [])].map(quote).join(", ");
  return [
    `/** The arguments of {@link ${name}}. */`,
    `export type ${name}Args = ${argumentsType(source)};`,
    `/** ${hoverText(source)} */`,
    `export class ${name} extends typed<${parameters.join(", ")}>(${key}) {}`,
  ];
}

/** The module `graft-iac/azure/<namespace>`. */
export function classModule(classes: readonly ClassSource[]): string {
  return [
    "// Written by the build from ../models. Do not edit.",
    ...[...new Set(classes.map(({ file }) => file))].flatMap((file) => [
      `import type * as ${aliasOf(file)}In from "../types/${shortName(file.sdk.name)}.inputs.js";`,
      `import type * as ${aliasOf(file)}Out from "../types/${shortName(file.sdk.name)}.outputs.js";`,
    ]),
    'import type * as t from "../../resources/model-types.js";',
    'import { typed } from "../../resources/typed-resource.js";',
    "",
    ...classes.flatMap(classLines),
    "",
  ].join("\n");
}
