import { anyClaim } from "../tree/claim.js";
import type { Field } from "../tree/field.js";
import type { Filled } from "../tree/filled.js";
import type { ResourceRecord } from "./record.js";
import { filledAs } from "./who-wrote.js";

/*
 * Release 0.1.0 took an empty value in the user's own JSON for no value, so it has no digest of those that the service
 * filled in, such as a workflow's `outputs: {}`. A replace() that it deployed would now remove them as drift.
 */

function isBlank({ live }: Field): boolean {
  return live === null || live === "" || (typeof live === "object" && Object.keys(live).length === 0);
}

function blanksIn(field: Field): Field[] {
  if (field.mine || field.theirs.length > 0 || !field.present) return [];
  return field.isLeaf ? [field].filter(isBlank) : field.children.flatMap(blanksIn);
}

/** The record with those values counted as filled in. It is the same record when there is none. */
export function withEarlierEmptiesFilled(record: ResourceRecord, root: Field): ResourceRecord {
  if (!anyClaim(root.mine, ({ exclusive }) => exclusive)) return record;
  const filled: Record<string, Filled> = {};
  const visit = (field: Field): void => {
    const { mine, schema } = field;
    if (!mine?.inside) return;
    // Later releases claim each such object itself.
    const isEarlier = schema.ownJson && mine.exclusive && mine.kind === "branch" && !mine.itself;
    for (const blank of isEarlier ? field.children.flatMap(blanksIn) : [])
      if (!blank.filled) filled[blank.key] = filledAs("default", blank);
    field.children.forEach(visit);
  };
  visit(root);
  return Object.keys(filled).length === 0 ? record : { ...record, filled: { ...record.filled, ...filled } };
}
