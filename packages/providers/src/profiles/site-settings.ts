import {
  hasMark,
  isMarked,
  isObject,
  isPlain,
  type Json,
  type JsonObject,
  mark,
  memberOf,
  underMarks,
  unmarked,
} from "#core";
import { objectsAt, textAt, withMember } from "../base/documents.js";
import { propertiesOf } from "./interpretations.js";
import { each, type FieldFacts, type Fields, type Part, type Reader } from "./profile.js";
import { verbatim } from "./spellings.js";

/*
 * A site's model has its settings as lists in `siteConfig`, where a read shows `null`. Each list is really a
 * dictionary at `config/{name}`, which `list` reads and a PUT replaces.
 */

export const SITE_CONFIG = ["properties", "siteConfig"];

/** One such list, and how its entries stand in the dictionary. */
export interface Section {
  readonly list: string;
  /** An entry less its name, from the dictionary's value. */
  entryOf(value: Json): JsonObject;
  valueOf(entry: JsonObject): Json;
}

const TEXT: Omit<Section, "list"> = {
  entryOf: (value) => ({ value }),
  valueOf: (entry) => String(memberOf(entry, "value") ?? ""),
};

export const SECTIONS: readonly Section[] = [
  { list: "appSettings", ...TEXT },
  { list: "metadata", ...TEXT },
  {
    list: "connectionStrings",
    entryOf: (pair): JsonObject =>
      isMarked(pair)
        ? { connectionString: pair }
        : { connectionString: memberOf(pair, "value") ?? null, type: memberOf(pair, "type") ?? null },
    valueOf: (entry) => ({
      value: memberOf(entry, "connectionString") ?? "",
      type: memberOf(entry, "type") ?? "Custom",
    }),
  },
];

const segmentOf = ({ list }: Section): string => `config/${list.toLowerCase()}`;

/** A declared member of a dictionary as an entry. A policy that is about the whole member goes around the entry. */
function declaredEntry(section: Section, name: string, declared: unknown): unknown {
  if (isMarked(declared) && declared.mark === "absent") return mark("absent", { name });
  if (isMarked(declared) && (declared.mark === "initial" || isPlain(unmarked(declared)))) {
    return mark(declared.mark, declaredEntry(section, name, declared.value));
  }
  return { name, ...section.entryOf(declared as Json) };
}

/** Lets a dictionary that is declared as a resource stand in its list's place. */
function interpretSection(section: Section, declared: unknown): unknown {
  if (!isPlain(declared)) return declared;
  return underMarks(propertiesOf(declared) ?? {}, (dictionary) =>
    Object.entries(Object(dictionary))
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([name, value]) => (hasMark(value, "missing") ? value : declaredEntry(section, name, value))),
  );
}

function sectionFields(section: Section): [string, FieldFacts][] {
  return [
    [
      section.list,
      { key: ["name"], hidden: "fetch", interpret: (declared) => interpretSection(section, declared) },
    ],
    [`${section.list}[].name`, { spelling: verbatim }],
  ];
}

/** Patterns start at `siteConfig`. */
export const SETTING_FIELDS: Fields = {
  ...Object.fromEntries(SECTIONS.flatMap(sectionFields)),
  ...each(["appSettings[].value", "metadata[].value", "connectionStrings[].connectionString"], {
    secret: true,
    keepsEmpty: true,
    required: true,
  }),
  "connectionStrings[].type": { default: "Custom", required: true },
};

function dictionaryOf(section: Section, list: Json | undefined): JsonObject {
  const members = objectsAt(list).map((entry) => [textAt(entry, "name") ?? "", section.valueOf(entry)]);
  return { properties: Object.fromEntries(members) };
}

export const SETTING_PARTS: readonly Part[] = SECTIONS.map((section) => ({
  at: [...SITE_CONFIG, section.list].join("."),
  resource: { segment: segmentOf(section), bodyOf: (list) => dictionaryOf(section, list) },
  calls: `PUT \`${segmentOf(section)}\``,
  keptIfOmitted: true,
  writes: ({ after }) => [{ method: "PUT", segment: segmentOf(section), body: dictionaryOf(section, after) }],
}));

export async function revealSettings(
  site: JsonObject,
  { client, id, apiVersion }: Reader,
  sections = SECTIONS,
): Promise<JsonObject | undefined> {
  const answers = await Promise.all(
    sections.map((section) => client.action(`${id.id}/${segmentOf(section)}/list`, apiVersion)),
  );
  const dictionaries = answers.map((answer) => memberOf(answer, "properties")).filter(isObject);
  // Taken for an empty dictionary, a refusal or a broken answer would make the next write drop every setting.
  if (dictionaries.length < sections.length) return undefined;
  return sections.reduce((revealed, section, index) => {
    const members = Object.entries(dictionaries[index] ?? {});
    const entries = members.map(([name, value]) => ({ name, ...section.entryOf(value) }));
    return withMember(revealed, [...SITE_CONFIG, section.list], entries);
  }, site);
}
