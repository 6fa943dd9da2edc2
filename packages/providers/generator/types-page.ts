import { describeType } from "../src/api/describe-type.js";
import { ETAG_ENFORCED, ETAG_SENT, NO_ETAG } from "../src/profiles/guarantees.js";
import { PROFILES } from "../src/profiles/index.js";

const INTRODUCTION = `<!-- Written by \`npm run generate\` from packages/providers/src/profiles. -->

# Profiled types

These types have a profile, which adds to [the rules for every type](types.md). \`graft type TYPE\` prints the rest of what
Graft knows of one: its calls, list keys, secrets and fixed properties.

Stacks that share a ledger take turns on each top-level resource. This page says what stops any other writer, such as a
person in the portal, from losing a change that it makes between Graft's read and its write.`;

/** A type is listed under the first of these whose sentence starts its guarantee. */
const SECTIONS = [
  { title: "Azure enforces an etag", sentence: ETAG_ENFORCED },
  { title: "Azure may enforce an etag", sentence: ETAG_SENT },
  { title: "No etag", sentence: NO_ETAG },
  { title: "Other types", sentence: "" },
];

/** The text of docs/reference/profiles.md. */
export function typesPage(): string {
  const byGuarantee = new Map<string, string[]>();
  for (const type of PROFILES.map((profile) => profile.type).sort()) {
    const { otherWriters } = describeType(type);
    byGuarantee.set(otherWriters, [
      ...(byGuarantee.get(otherWriters) ?? []),
      `\`${type.replace(/^Microsoft\./, "")}\``,
    ]);
  }
  const sections = SECTIONS.map((section) => {
    const { title, sentence } = section;
    const rows = [...byGuarantee]
      .filter(([guarantee]) => SECTIONS.find((each) => guarantee.startsWith(each.sentence)) === section)
      .map(([guarantee, types]) => `| ${types.join(", ")} | ${guarantee.slice(sentence.length).trim()} |`);
    const table = ["| Types | Notes |", "|---|---|", ...rows].join("\n");
    return [`## ${title}`, sentence, table].filter(Boolean).join("\n\n");
  });
  return `${[INTRODUCTION, ...sections].join("\n\n")}\n`;
}
