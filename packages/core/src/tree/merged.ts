import { isList, isObject, type Json } from "../base/json.js";
import type { Edit } from "../base/provider.js";
import type { Staleness } from "../base/schema.js";
import type { Claim } from "./claim.js";
import type { Field } from "./field.js";

/** The declared entries of a list, as they stand in live and as they are to stand. */
export interface Reordering {
  readonly before: readonly Field[];
  readonly after: readonly Field[];
}

/** What a merge makes of one field. The results form a tree, beside the tree of fields. */
export interface Merged {
  readonly field: Field;
  readonly value: Json | undefined;
  /** The claim that the stack has here once the value is written. */
  readonly claim?: Claim | undefined;
  /** The results of the field's children, from which `value` is put together. */
  readonly inside?: readonly Merged[] | undefined;
  /**
   * Set when `value` differs from live and that is no reason to write. The value is only sent along with other changes:
   * - `default`: it means the same as absence, as `false` does where the service leaves `false` out.
   * - `unshown`: it was written before, and no read shows it. A password is one example.
   */
  readonly sentAlong?: "default" | "unshown" | undefined;
  /** Set to remove a value that no read shows, where neither live nor `value` has anything to compare. */
  readonly clearsUnshown?: boolean | undefined;
  /** Set when the live value is left out because a value beside it changes. `Traits.staleIf` explains the two kinds. */
  readonly stale?: Staleness | undefined;
  /** Set when the value is the one from before `temporary()`. */
  readonly isRestored?: boolean | undefined;
  /** Set when `keepChanged` leaves the live value, whatever is declared. */
  readonly isSpared?: boolean | undefined;
  /** Set on a list whose entries move. That is one more difference, beside those inside it. */
  readonly reordering?: Reordering | undefined;
}

/** One difference between live and merged. */
export interface FieldEdit extends Edit {
  readonly merged: Merged;
  readonly field: Field;
}

/** The result that leaves a field as it is. */
export function unchanged(field: Field, claim?: Claim): Merged {
  return { field, value: field.live, claim };
}

export function removed(field: Field): Merged {
  return { field, value: undefined };
}

/** The object or list at a field, from the results of its children. It is live itself when none of them changed. */
export function assemble(field: Field, inside: readonly Merged[]): Json | undefined {
  const { live, declared } = field;
  if (inside.every((child) => child.value === child.field.live)) return live;
  const asList = declared ? declared.kind === "list" : isList(live);
  const members = inside.flatMap(({ field: { at }, value }) =>
    value === undefined || asList === (typeof at === "string") ? [] : [[at, value] as const],
  );
  return asList ? members.map(([, value]) => value) : Object.fromEntries(members);
}

/** Whether the program declares a list or an object where live has something else. */
function changesShape({ present, declared, live }: Field): boolean {
  if (declared?.kind === "list") return present && !isList(live);
  return present && declared?.kind === "object" && !isObject(live);
}

/** Whether it is a list entry that live does not have. One in a hidden list may be there without being shown. */
export function isNewEntry(field: Field): boolean {
  return field.isEntry && field.parent !== undefined && !field.present && !field.writeOnly;
}

function editOf(merged: Merged): FieldEdit {
  const { field, value } = merged;
  const before = field.present ? field.live : undefined;
  return {
    path: field.path,
    before,
    after: value,
    refilled: merged.stale === "derived" || merged.stale === "outgrown",
    field,
    merged,
  };
}

/**
 * The differences between live and merged. The merge does not report its changes: they are read off its result here,
 * so that it cannot change a value and forget to say so. A new entry, or a value of a new shape, is one difference.
 */
export function editsOf(merged: Merged): FieldEdit[] {
  const edits: FieldEdit[] = [];
  const visit = (each: Merged): void => {
    const { field, value, inside, sentAlong, clearsUnshown, reordering } = each;
    if (sentAlong && !inside) return;
    if (inside && !isNewEntry(field) && !changesShape(field)) {
      for (const inner of inside) visit(inner);
      // The move has a result of its own, with no claim: an intent holds only what the edits inside the list make true.
      if (reordering) edits.push(editOf({ field, value, reordering }));
    } else if (value !== field.live || clearsUnshown) edits.push(editOf(each));
  };
  visit(merged);
  return edits;
}

/** The declared values that cause no write and that a write carries all the same, as the service does not show them. */
export function sentAlongOf(merged: Merged): FieldEdit[] {
  if (merged.sentAlong === "unshown") return [editOf(merged)];
  return isNewEntry(merged.field) ? [] : (merged.inside ?? []).flatMap(sentAlongOf);
}
