import { GraftError } from "../base/errors.js";
import { fitsLabel, idKey, isLabel } from "../base/ids.js";
import { UNKNOWN } from "../base/markers.js";
import { formatPath, type Path } from "../base/path.js";
import type { Change, Guard, Plan, ResourcePlan } from "../base/plan.js";
import { stackKey } from "../base/stack-ref.js";

/* Holds a run to a plan that was saved and reviewed. Such a plan is plain JSON, so it has display texts in place of markers. */

/** Whether a part of a reviewed value was unknown. */
function showsUnknown(shown: unknown): boolean {
  return typeof shown === "object" && shown !== null
    ? Object.values(shown).some(showsUnknown)
    : shown === UNKNOWN;
}

/** Whether a reviewed value stands for an actual one. What was unknown stands for anything. */
function covers(reviewed: unknown, actual: unknown): boolean {
  if (reviewed === UNKNOWN || (reviewed ?? null) === (actual ?? null)) return true;
  if (typeof reviewed !== "object" || typeof actual !== "object" || !reviewed || !actual) return false;
  const names = new Set([...Object.keys(reviewed), ...Object.keys(actual)]);
  return [...names].every((name) => covers(Reflect.get(reviewed, name), Reflect.get(actual, name)));
}

/** The same for a live value that is lost. Of a list that goes as a whole, earlier calls may have deleted some entries. */
function coversLost(reviewed: unknown, actual: unknown, after: unknown): boolean {
  return after === undefined && Array.isArray(reviewed) && Array.isArray(actual)
    ? actual.every((entry) => reviewed.some((shown) => covers(shown, entry)))
    : covers(reviewed, actual);
}

/** With `isPartial`, an entry that is shown as added may be written a part at a time. */
function isShown(reviewed: readonly Change[], { path, before, after }: Change, isPartial: boolean): boolean {
  return reviewed.some((shown) => {
    const isAddedInParts = isPartial && shown.before === undefined && typeof shown.after === "object";
    if (isAddedInParts && covers(shown.path, path.slice(0, shown.path.length))) return true;
    if (shown.after === UNKNOWN)
      return (
        covers(shown.path, path.slice(0, shown.path.length)) &&
        (path.length > shown.path.length || covers(shown.before, before))
      );
    return covers([shown.path, shown.after], [path, after]) && coversLost(shown.before, before, after);
  });
}

function textOf({ path, before, after }: Change): string {
  return JSON.stringify([path, before, after]);
}

function changed(id: string, what: string, path?: Path): GraftError {
  return new GraftError("PlanChanged", `The reviewed plan ${what}.`, {
    id,
    path,
    hint: "Plan again, and review that.",
  });
}

const byId = new WeakMap<Plan, Map<string, ResourcePlan>>();

function resourceIn(plan: Plan, id: string): ResourcePlan | undefined {
  const index = byId.get(plan) ?? new Map(plan.resources.map((each) => [idKey(each.id), each]));
  byId.set(plan, index);
  return index.get(idKey(id));
}

/** Throws unless the reviewed plan shows this action and these changes. */
export function checkWrite(
  reviewed: Plan,
  { id, action, changes }: Pick<ResourcePlan, "id" | "action" | "changes">,
  { isPartial = false } = {},
): void {
  const shown = resourceIn(reviewed, id);
  if (!shown && action === "create") {
    const labels = reviewed.resources.filter((each) => isLabel(each.id));
    if (labels.some((each) => fitsLabel(id, each.id))) return;
  }
  if (shown?.action !== action) throw changed(id, `does not show that it is to ${action}`);
  const verbatim = new Set(shown.changes.map(textOf));
  const extra = changes.find(
    (change) => !verbatim.has(textOf(change)) && !isShown(shown.changes, change, isPartial),
  );
  if (extra) throw changed(id, "does not show this change", extra.path);
}

/** Throws unless a fresh plan is the reviewed one, but for what was unknown. */
export function checkPlan(reviewed: Plan, plan: Plan): void {
  const nameOf = (each: Plan): string => `${each.operation} of ${stackKey({ ...each, name: each.stack })}`;
  if (nameOf(reviewed) !== nameOf(plan)) {
    throw new GraftError(
      "PlanChanged",
      `The reviewed plan is for the ${nameOf(reviewed)}, not the ${nameOf(plan)}.`,
      {
        hint: "Plan again, and review that.",
      },
    );
  }
  for (const resource of plan.resources) if (resource.action !== "none") checkWrite(reviewed, resource);
  for (const { id, action, changes } of reviewed.resources) {
    if (action === "none" || isLabel(id)) continue;
    const now = resourceIn(plan, id);
    const paths = new Set(now?.changes.map(({ path }) => formatPath(path)));
    const gone = changes.find((change) => !showsUnknown(change) && !paths.has(formatPath(change.path)));
    if (gone) throw changed(id, "shows a change that is not needed now", gone.path);
    if (action !== "update" && now?.action !== action)
      throw changed(id, `shows that it is to ${action}, which is not needed now`);
  }
  for (const guard of plan.guards) checkGuard(reviewed, guard);
}

/** `force` passes only the guards that were reviewed, but for those on a value that was unknown. */
export function checkGuard(reviewed: Plan, { kind, id, path, live, declared }: Guard): void {
  const isSame = (shown: Guard): boolean =>
    shown.kind === kind &&
    idKey(shown.id) === idKey(id) &&
    covers(shown.path, path) &&
    coversLost(shown.live, live, declared);
  const wasUnknown = (shown: Change): boolean =>
    showsUnknown(shown.after) && covers(shown.path, path.slice(0, shown.path.length));
  if (reviewed.guards.some(isSame) || resourceIn(reviewed, id)?.changes.some(wasUnknown)) return;
  throw changed(id, `does not show this ${kind}`, path);
}
