import { describeType } from "../src/api/describe-type.js";
import { PROFILES } from "../src/profiles/index.js";

const INTRODUCTION = `<!-- Written by \`npm run generate\` from packages/providers/src/profiles. -->

# Profiled types

These types have a profile, which adds to [the rules for every type](types.md). \`graft type TYPE\` prints the rest of what
Graft knows of one: its calls, list keys, secrets and fixed properties.

Stacks that share a ledger take turns on each top-level resource. This table says what stops any other writer, such as a
person in the portal, from losing a change that it makes between Graft's read and its write.

| Types | Other writers |
|---|---|`;

/** The text of docs/reference/profiles.md. */
export function typesPage(): string {
  const byGuarantee = new Map<string, string[]>();
  for (const type of PROFILES.map((profile) => profile.type).sort()) {
    const { otherWriters } = describeType(type);
    byGuarantee.set(otherWriters, [
      ...(byGuarantee.get(otherWriters) ?? []),
      type.replace(/^Microsoft\./, ""),
    ]);
  }
  const rows = [...byGuarantee].map(
    ([guarantee, types]) => `| ${types.map((type) => `\`${type}\``).join(", ")} | ${guarantee} |`,
  );
  return `${[INTRODUCTION, ...rows].join("\n")}\n`;
}
