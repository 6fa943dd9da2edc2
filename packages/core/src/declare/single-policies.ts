import type { Declared } from "../tree/declared.js";
import type { Marked } from "../values/marked.js";
import { invalid, node, type Position } from "./position.js";

/* The policies that are about one value or one entry, and that nothing inside it inherits. */

/** Marks what `temporary()` is around, which has to be a single plain value, since the ledger stores the earlier one. */
export function asTemporary(declared: Declared, { path, schema, atomic }: Position): Declared {
  const refuse = (what: string, hint: string): never => {
    throw invalid(path, `temporary() is for a single plain value, and this is ${what}.`, hint);
  };
  if (declared.secret || schema.secret || schema.hidden) {
    refuse(
      "a secret",
      "The ledger would have to store the earlier value, and it holds no secrets. Leave temporary() out.",
    );
  }
  if (
    atomic ||
    typeof declared.at !== "string" ||
    declared.kind === "list" ||
    Array.isArray(declared.value)
  ) {
    refuse(
      "a list, or in one",
      "Declare the entries without it: the stack removes the entries that it added once you drop them from the program.",
    );
  }
  if (declared.kind !== "value") refuse("an object", "Put temporary() around each value inside it.");
  if (declared.isKey)
    refuse(
      "a key of its entry",
      "Declare the entry without it: the stack removes an entry that it added once you drop it from the program.",
    );
  return { ...declared, temporary: true, exclusive: false, isSingleReplace: false };
}

/** Marks the list entry that `existing()` is around. */
export function asExistingEntry(declared: Declared, { path, atomic }: Position): Declared {
  if (!atomic && typeof declared.at !== "string") return { ...declared, existing: true };
  throw invalid(
    path,
    "existing() is for an entry of a list whose entries have a key.",
    'Write [existing({ name: "web" })], and give the list a key with merge(list, { key }) if it has none.',
  );
}

/** A value such as `freePrefix()`. It is written once, and is unknown until `choose.ts` picks it. */
export function chosenValue({ choice }: Marked, place: Position): Declared {
  const isInEntry =
    place.path.some((segment) => typeof segment !== "string") && typeof place.path.at(-1) === "string";
  const isKey = place.keyFields?.some((rest) => rest.length === 0);
  if (!isInEntry || place.atomic || isKey) {
    throw invalid(
      place.path,
      `${choice?.name}() is for a property in an entry of a list, such as a subnet or a rule, whose siblings show what is taken.`,
      "Give a value here.",
    );
  }
  return { ...node({ ...place, rule: "initial" }, "value", { state: "unknown" }), choose: choice?.choose };
}
