import { UNKNOWN } from "../../base/markers.js";
import { displaySelector } from "../../base/path.js";
import { printedPath } from "../../base/patterns.js";
import type { Action, Change, PlannedCall, ResourcePlan } from "../../base/plan.js";
import type { Edit } from "../../base/provider.js";
import { enforcerOf } from "../../claims/enforcement.js";
import { foreignValues, sharers } from "../../claims/who-wrote.js";
import type { Field } from "../../tree/field.js";
import { displayPath, displayValue } from "../../tree/mask.js";
import type { FieldEdit } from "../../tree/merged.js";
import { isUnchosen, isUnread } from "../../tree/traits.js";
import type { Assessment } from "./assess.js";
import { namedIn } from "./immutable.js";
import { allEdits, type DocumentMerge } from "./merge-document.js";
import { leftOf, unavailableSecrets } from "./stops.js";

/* Puts an assessment into the plain JSON that users see. */

export function actionOf({ root, live, value, writes, notes }: DocumentMerge): Action {
  if (notes.options.recreate) return "recreate";
  if (!writes) return root.declared ? "none" : "release";
  if (!live) return "create";
  return value ? "update" : "delete";
}

/** Whether an edit undoes what has happened to live since this stack last saw it. */
function isDrift({ field, after }: FieldEdit): boolean {
  const { declared, mine } = field;
  if (after === undefined) {
    if (declared) return declared.kind === "absent" && enforcerOf(field, "absent") !== undefined;
    return !mine && enforcerOf(field, "exclusive") !== undefined;
  }
  if (!mine || declared?.initial) return false;
  if (declared?.kind !== "value") return mine.kind === "entry";
  return !field.entry.present || (mine.kind === "value" && !field.writeOnly && !field.isAsSeen(mine));
}

/** The keys of some entries, which is all that a plan has to show of their order. */
function orderOf(entries: readonly Field[]): string[] {
  return entries.map((entry) => {
    const at = entry.secret ? displayPath(entry).at(-1) : displaySelector(Object(entry.declared?.at));
    return Object.values(at ?? {})
      .filter((value) => value !== null)
      .join(" ");
  });
}

/** The changes of a merge, or of those of its edits that one call carries. */
export function changesOf(merge: DocumentMerge, only?: readonly Edit[]): Change[] {
  const carried = only && new Set(only);
  const isCarried = (edit: Edit): boolean => carried?.has(edit) ?? true;
  const edits = allEdits(merge).filter((edit) => edit.field.parent && isCarried(edit));
  return [
    ...edits.map((edit): Change => {
      const { field, before, after } = edit;
      const cause = isDrift(edit) && !merge.serviceEdits.includes(edit) ? "drift" : "program";
      const { reordering } = edit.merged;
      if (reordering)
        return {
          path: displayPath(field),
          before: orderOf(reordering.before),
          after: orderOf(reordering.after),
          cause,
        };
      return {
        path: displayPath(field),
        before: displayValue(field, before),
        after: edit.refilled ? UNKNOWN : displayValue(field, after),
        cause,
      };
    }),
    ...merge.retries.filter(isCarried).map((retry): Change => ({ ...retry, cause: "drift" })),
  ];
}

export function callsOf({ route, laterRoute, creation }: Assessment): PlannedCall[] {
  const calls = [...route.calls, ...laterRoute.calls].map(({ method, id }) => ({ method, id }));
  return creation ? [...calls, ...callsOf(creation)] : calls;
}

/** What this stack leaves as it is, though someone chose it. `edited` has the keys of the fields that it changes. */
function keptIn(field: Field, edited: ReadonlySet<string>, kept: Field[] = []): Field[] {
  const { declared, mine, parent } = field;
  const isDeclared = declared !== undefined && !declared.initial;
  if ((isDeclared && declared.kind === "value") || isUnchosen(field)) return kept;
  if (edited.size > 0 && edited.has(field.key)) return kept;
  if (!parent || isDeclared || !(field.isLeaf || field.isEntry)) {
    for (const child of field.children) keptIn(child, edited, kept);
    return kept;
  }
  const isChosen =
    sharers(field).length > 0 || mine?.kind === "value" || !foreignValues(field).every(isUnread);
  if (isChosen) kept.push(field);
  return kept;
}

/** What goes with a deleted resource and raises no guard: its data, and the settings that others made. */
function deletionWarnings({ now: { document, root, value, writes }, creation }: Assessment): string[] {
  if (value || !writes) return [];
  const { holdsData } = document.type;
  // In a recreation these are guards, as children always are.
  const foreign = creation ? [] : foreignValues(root).filter((field) => field.present && !field.schema.child);
  const paths = foreign.map((field) => printedPath(displayPath(field))).join(", ");
  return [
    ...(holdsData ? [`It holds data (${holdsData}), which is deleted with it.`] : []),
    ...(paths ? [`Deleting it also deletes what this stack did not set: ${paths}.`] : []),
  ];
}

function warningsOf(assessment: Assessment): string[] {
  const { whole, route, laterRoute, creation } = assessment;
  const isNamed = namedIn(whole, whole.document.session.recreate).some(({ present }) => present);
  const all = [
    ...whole.notes.warnings,
    ...whole.document.denials,
    ...(route.warnings ?? []),
    ...(laterRoute.warnings ?? []),
    ...unavailableSecrets(assessment).map(({ reason, details: { path = [] } }) =>
      [printedPath(path), reason].filter(Boolean).join(": "),
    ),
    ...deletionWarnings(assessment),
    ...(isNamed && !creation
      ? ["It is not recreated, since the plan knows of no change that needs it."]
      : []),
  ];
  return [...new Set(all)];
}

export function resourcePlanOf(assessment: Assessment, dependsOn: readonly string[]): ResourcePlan {
  const { now, whole, creation } = assessment;
  const { document, root, notes } = whole;
  const decisive = creation ? now : whole;
  const edited = new Set([...allEdits(decisive), ...whole.spared].map(({ field }) => field.key));
  const changes = changesOf(whole);
  const hasDrifted = changes.some(({ cause }) => cause === "drift");
  const lastModified = hasDrifted && whole.live && document.type.lastModified?.(whole.live.value);
  // An undo declares none of the stack's other values, and they are nobody else's.
  const isOthers = ({ mine }: Field): boolean => document.goal.isComplete || !mine;
  return {
    id: document.target.id,
    action: actionOf(decisive),
    changes,
    kept: keptIn(root, edited)
      .filter(isOthers)
      .map((field) => ({
        path: displayPath(field),
        owners: sharers(field).map(({ stack }) => stack),
      })),
    ...leftOf(whole),
    calls: callsOf(assessment),
    notCompared: [...new Set(notes.notCompared)].map(displayPath),
    warnings: warningsOf(assessment),
    dependsOn,
    sharedWith: root.theirs.map(({ stack }) => stack),
    ...(lastModified && { lastModified }),
  };
}
