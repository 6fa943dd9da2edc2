import { type Edit, GraftError, type Route, type RouteRequest, type Target } from "#core";
import type { ArmLive } from "../schema/live.js";
import type { ResourceType } from "../schema/resource-type.js";
import { inBatches } from "./batches.js";
import {
  adjusted,
  inUpdateShape,
  refusedEdits,
  splitCreation,
  whileStopped,
  withRevealGaps,
} from "./by-rules.js";
import { type ChildChange, childChanges, isOwnOnly, needsOwnCall, needsParentCall } from "./child-changes.js";
import { childSteps, inValidOrder } from "./children.js";
import { deleteStep } from "./delete.js";
import { ownWrite } from "./own-write.js";
import { partSteps } from "./parts.js";
import { putStep, type Whole } from "./put.js";
import { callOf, type Step, type Update } from "./step.js";
import { hasTagsApi, isTagEdit, TAGS_VERSION, tagSteps } from "./tags.js";
import { warningsOf } from "./warnings.js";

function editsOutside(edits: readonly Edit[], changes: readonly ChildChange[]): Edit[] {
  const inside = new Set(changes.flatMap((change) => change.edits));
  return edits.filter((edit) => !inside.has(edit));
}

/** What a PUT of the parent brings, which includes a child that also needs a call of its own, but for what it ignores. */
function editsOfPut(edits: readonly Edit[], own: readonly ChildChange[]): Edit[] {
  const ignored = new Set(own.flatMap((change) => change.edits.filter((edit) => isOwnOnly(change, edit))));
  return edits.filter((edit) => !ignored.has(edit));
}

/** The resource, then the children and the properties that its PUT cannot bring. */
function creation(whole: Whole, edits: readonly Edit[]): Step[] {
  const empty = { ...whole, live: { value: {}, revealed: true } };
  const later = whole.type.children
    .filter((child) => !child.createdWithParent)
    .flatMap((child) => {
      const list = { path: ["properties", child.list], before: undefined, after: undefined };
      const own = childChanges(empty, child, edits);
      const all = childChanges(empty, child, [list]).map((change) => ({ ...change, edits: [] }));
      return own.length > 0 ? own : all;
    })
    .filter(needsOwnCall);
  const { first, later: updates } = splitCreation(whole);
  // The run works these calls out again once the resource is there, and only then do they carry edits.
  const rest = updating({ ...empty, isNew: true }, updates, true).map((step) => ({
    ...step,
    edits: [],
    gaps: [],
  }));
  return [
    putStep({ ...whole, merged: first }, editsOfPut(edits, later)),
    ...childSteps(whole, later),
    ...rest,
  ];
}

/** Up to this many children of a resource that others own are written one by one, which sends nothing of theirs. */
const MOST_SINGLE_CALLS = 10;

/** Whether there are so many changes that one PUT of the parent, which its etag protects, should make them all. */
function isBulk({ live, type, apiVersion, isOneByOne }: Update, changes: readonly ChildChange[]): boolean {
  const count = changes.filter(({ child }) => child.inBulk).length;
  // An older API version would drop from the others' entries what it does not know.
  const isCurrent = apiVersion >= (type.entry?.version ?? apiVersion) && !live.fallbackVersion;
  return count > MOST_SINGLE_CALLS && live.etag !== undefined && isCurrent && !isOneByOne;
}

/** The narrowest calls that make the edits. */
function updating(update: Update, all: readonly Edit[], brought: boolean): Step[] {
  const { steps: ofParts, rest: edits } = partSteps(update, all);
  const changes = update.type.children.flatMap((child) => childChanges(update, child, edits));
  const own = changes.filter(needsOwnCall);
  const either = changes.filter((change) => !needsOwnCall(change));
  const outside = editsOutside(edits, changes);

  const needsPut =
    either.some((change) => needsParentCall(change, update.live.value)) || (brought && either.length > 1);
  const ordered = needsPut ? undefined : inValidOrder(changes);
  if (ordered && outside.every((edit) => isTagEdit(edit) && hasTagsApi(update) && !update.write)) {
    if (!isBulk(update, either))
      return [...tagSteps(update, outside), ...childSteps(update, ordered), ...ofParts];
    const put = ownWrite(update, { byPut: editsOfPut(edits, own), byPatch: undefined });
    return [{ ...put, isBulk: true }, ...childSteps(update, inValidOrder(own) ?? own), ...ofParts];
  }
  const carried = editsOutside(edits, own);
  const byPatch = either.length === 0 ? carried : undefined;
  const first = carried.length > 0 ? [ownWrite(update, { byPut: editsOfPut(edits, own), byPatch })] : [];
  return [...first, ...childSteps(update, inValidOrder(own) ?? own), ...ofParts];
}

function stepsFor({ id, version }: Target, type: ResourceType, request: RouteRequest): Step[] {
  const { merged, edits, brought, write, isNew, isOneByOne } = request;
  const live: ArmLive | undefined = request.live;
  const whole = { id: live?.id ?? id, type, apiVersion: version ?? TAGS_VERSION };
  if (version === undefined) {
    if (live && merged) return tagSteps({ ...whole, live, merged }, edits);
    throw new GraftError(
      "InvalidProgram",
      "A resource cannot be created or deleted without an API version.",
      {
        id,
        hint: "Declare it with its class, or as a GenericResource with an apiVersion.",
      },
    );
  }
  if (!merged) return [deleteStep({ ...whole, live, merged: {} }, edits)];
  const refilled = edits.filter((edit) => edit.refilled).map(({ path }) => path);
  if (!live) return creation({ ...whole, live, merged }, edits);
  return inBatches({ ...whole, live, merged, write, isNew, isOneByOne, refilled }, edits, (update, batch) =>
    updating(adjusted(update, batch), batch, brought).map((step) =>
      inUpdateShape(withRevealGaps(step, update), update),
    ),
  );
}

/** The calls that take a resource from live to merged, and what stands in their way. */
export function route(target: Target, type: ResourceType, request: RouteRequest): Route {
  const steps = stepsFor(target, type, request);
  const gaps = steps.flatMap((step) => step.gaps ?? []);
  return {
    calls: whileStopped(steps, { id: target.id, apiVersion: target.version, type }, request).map(callOf),
    refused: refusedEdits(type, request),
    needsHidden: request.live?.revealed === false && gaps.some(({ hidden }) => hidden === "fetch"),
    unreadable: gaps.filter(({ hidden }) => hidden === "never").map(({ path }) => path),
    // A profile marks the values that its type hides, so there is no doubt about the others.
    perhapsUnreadable: gaps
      .filter(({ hidden }) => hidden === "perhaps" && !type.profile)
      .map(({ path }) => path),
    warnings: [
      ...(request.live ? warningsOf(steps, type) : []),
      ...(type.profile?.warnings?.(request, target.version ?? "") ?? []),
    ],
  };
}
