import { isList } from "../base/json.js";
import { hasStartingValue, isAtMost, startingValue } from "../claims/origin.js";
import {
  claimsUnfetched,
  foreignValues,
  isAsWritten,
  isIntact,
  leftEntries,
  sharers,
} from "../claims/who-wrote.js";
import type { Claim } from "../tree/claim.js";
import { anyClaim, isBrought } from "../tree/claim.js";
import type { Field } from "../tree/field.js";
import { holdsImmutable, holdsKeptSetting, isCollection, isNeeded, isUnchosen } from "../tree/traits.js";
import type { MergeOptions } from "./merge-notes.js";

/*
 * The withdrawal table says what becomes of something that a stack claims and that has left its program. The first row
 * that fits decides. docs/reference/rule-tables.md has the same rows under the same names, each with an example. What goes still
 * has to pass the rule table.
 */

/**
 * - `stays`: it stays with all that is in it. Only `temporary` values in it go back.
 * - `own-part-goes`: it stays, and the table is asked again for each thing inside it. A single value just stays.
 * - `own-entries-go`: the same, for the entries of its lists alone.
 * - `resets`: it gets the value that the service started it with.
 * - `goes`: it is removed, with all that is in it.
 */
export type Fate = "stays" | "own-part-goes" | "own-entries-go" | "resets" | "goes";

interface Row {
  readonly name: string;
  readonly fate: Fate;
  fits(field: Field, mine: Claim, options: MergeOptions): boolean | undefined;
  warning?(field: Field): string | undefined;
}

/** Whether a list at or under a field holds an entry that somebody else added, changed or also declares. */
function holdsOthersEntries(field: Field): boolean {
  const { mine } = field;
  if (!field.parent || !field.isEntry) return !field.isLeaf && field.children.some(holdsOthersEntries);
  if (isUnchosen(field)) return false;
  if (!mine) return foreignValues(field).length > 0;
  return (mine.tenure !== undefined && !isBrought(mine)) || !isIntact(field) || sharers(field).length > 0;
}

/** An object that goes as a whole takes along the defaults that the service put in it, and must take nothing else. */
function canGoWhole(field: Field): boolean {
  const mustStay = ({ kind, retain, temporary }: Claim): boolean =>
    kind === "initial" || retain || (temporary?.earlier ?? null) !== null;
  return (
    !isCollection(field) &&
    !holdsImmutable(field) &&
    !holdsKeptSetting(field) &&
    !anyClaim(field.mine, mustStay) &&
    !claimsUnfetched(field) &&
    field.children.every((child) => startingValue(child) === undefined) &&
    isAtMost("mine", field)
  );
}

/** Whether all entries would go from a list that cannot be empty. */
function isLastEntry({ parent: list }: Field, options: MergeOptions): boolean {
  if (!list || !isList(list.live) || !isNeeded(list)) return false;
  const isWanted = ({ declared }: Field): boolean => declared !== undefined && declared.kind !== "absent";
  const stays = (entry: Field): boolean =>
    !entry.mine || firstFit(STAYING, entry, entry.mine, options) !== undefined;
  return !list.children.some((entry) => isWanted(entry) || (entry.present && stays(entry)));
}

const STAYING = [
  { name: "temporary", fate: "stays", fits: (_, { tenure }) => tenure === "borrowed" },
  { name: "never-owned", fate: "stays", fits: (_, { tenure }) => tenure === undefined },
  { name: "retained", fate: "stays", fits: (_, { retain }) => retain },
  {
    name: "held-under-another-id",
    fate: "stays",
    fits: ({ parent }, _, { isHeldElsewhere }) => !parent && isHeldElsewhere,
  },
  { name: "fixed", fate: "stays", fits: ({ immutable, isPlaceholder }) => immutable || isPlaceholder },
  { name: "found", fate: "own-part-goes", fits: (_, mine) => !isBrought(mine) },
  {
    name: "shared",
    fate: "own-part-goes",
    fits: (field, { kind }) =>
      sharers(field).some(({ claim }) => claim.tenure !== "existing") ||
      // Another stack's entry may be invalid without its initial() value, which that stack never writes again.
      (kind === "value" &&
        !!field.entry.parent &&
        field.theirs.some(({ claim }) => claim.kind === "initial")),
  },
  {
    name: "not-shown",
    fate: "own-part-goes",
    fits: ({ present, writeOnly }, { kind }) => !present || (kind === "value" && !!writeOnly),
  },
  {
    name: "needed",
    fate: "own-part-goes",
    fits: (field, { kind }) =>
      kind === "value"
        ? field.isKey || (startingValue(field) === undefined && isNeeded(field))
        : field.schema.required,
    warning: ({ parent }) =>
      parent ? undefined : "The service has no call to delete it, so it stays until its parent is deleted.",
  },
  {
    name: "others-entries",
    fate: "own-entries-go",
    fits: (field) =>
      !field.parent &&
      field.schema.settingsOnly &&
      (holdsOthersEntries(field) || leftEntries(field).length > 0),
    warning: () =>
      "It stays, because it holds entries that others added. Only this stack's entries are removed.",
  },
  {
    name: "holds-more",
    fate: "own-part-goes",
    fits: (field, { kind }) => kind === "branch" && !canGoWhole(field),
  },
  {
    name: "changed",
    fate: "stays",
    // With no creation stamp, a DNS record that someone has edited looks the same as one that they made themselves.
    fits: (field, _, { hasStamp }) =>
      field.parent ? field.ambiguous || !isIntact(field) : !hasStamp && !isAsWritten(field),
    warning: () => "The program no longer declares it, but it stays because someone has changed it.",
  },
  {
    name: "default",
    fate: "stays",
    fits: (field, { kind }) =>
      kind === "value" &&
      (startingValue(field) === undefined ? !field.isEntry && isUnchosen(field) : hasStartingValue(field)),
  },
] as const satisfies readonly Row[];

const ROWS = [
  ...STAYING,
  { name: "last-entry", fate: "own-part-goes", fits: (field, _, options) => isLastEntry(field, options) },
  // Many settings keep their value when a write leaves them out, so the default is written.
  {
    name: "starting-value",
    fate: "resets",
    fits: (field, { kind }) => kind === "value" && startingValue(field) !== undefined,
  },
] as const satisfies readonly Row[];

const NO_ROW_FITS = { name: "brought", fate: "goes", fits: () => true } as const satisfies Row;

/** The rows in order, for the test that holds the docs to them. */
export const WITHDRAWALS: readonly Pick<Row, "name" | "fate">[] = [...ROWS, NO_ROW_FITS];

function firstFit(rows: readonly Row[], field: Field, mine: Claim, options: MergeOptions): Row | undefined {
  return rows.find(({ fits }) => fits(field, mine, options));
}

export function withdrawalOf(field: Field, mine: Claim, options: MergeOptions): Omit<Row, "fits"> {
  return firstFit(ROWS, field, mine, options) ?? NO_ROW_FITS;
}
