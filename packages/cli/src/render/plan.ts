import {
  formatPath,
  hasChanges,
  isAtOrIn,
  type Kept,
  type Plan,
  type PlannedCall,
  type ResourcePlan,
} from "graft-iac";
import { shortId } from "../short-id.js";
import { count, type Line, line, marked, paragraphs, styled } from "../terminal/lines.js";
import { abridged } from "./abridge.js";
import { ACTIONS, doneText, isStopped, tally } from "./actions.js";
import { guardBlocks } from "./guards.js";
import { leftLines } from "./left.js";
import { moveLines, optionLines, ownershipHeading, ownershipLines, stacksText } from "./ownership.js";
import { notUndoneLines, undoesLines } from "./undo.js";
import { changeLines } from "./values.js";

const MOST_KEPT = 8;
const TAGS_API = /\/providers\/Microsoft\.Resources\/tags\/default$/i;
const KEPT = ACTIONS.none.mark;

export function keptLines(kept: readonly Kept[], most = MOST_KEPT): Line[] {
  const shown = kept.length > most + 1 ? kept.slice(0, most) : kept;
  const rows = shown.map(({ path, owners }) => {
    const owner = owners.length > 0 ? stacksText(owners) : "set outside Graft";
    return marked(2, KEPT, styled("cyan", `keeps ${formatPath(path)}`), styled("dim", ` (${owner})`));
  });
  if (shown === kept) return rows;
  const more = styled("cyan", `keeps ${kept.length - shown.length} more`);
  return [...rows, marked(2, KEPT, more, styled("dim", " (graft owners lists them)"))];
}

function callLine({ method, id }: PlannedCall, resource: string, subscriptionId: string): Line {
  const target = id.replace(TAGS_API, "");
  const where = isAtOrIn(target, resource)
    ? target.slice(resource.length + 1)
    : shortId(target, subscriptionId);
  const text = ["sends", method, where, target !== id && "to the Tags API"].filter(Boolean).join(" ");
  return marked(2, styled("dim", ">"), styled("dim", text));
}

function resourceHeading({ id, action, ownership }: ResourcePlan, subscriptionId: string): Line {
  if (action === "none" && ownership) return ownershipHeading(shortId(id, subscriptionId));
  const { mark, done } = ACTIONS[action];
  const verb = styled(mark.style, action === "none" ? done : action);
  return marked(0, mark, verb, " ", styled("bold", shortId(id, subscriptionId)));
}

/** A child that cannot be deleted by itself, such as a server's parameter, is released when its parent is deleted. */
function releaseLine(id: string, deleted: ReadonlySet<string>): Line {
  const goes = deleted.has(id.toLowerCase().split("/").slice(0, -2).join("/"));
  return line(
    2,
    styled(
      "dim",
      goes ? "It is deleted with its parent." : "It stays in Azure. This stack stops managing it.",
    ),
  );
}

/** The ids of what a plan deletes, in lower case. */
export function deletedBy({ resources }: Plan): Set<string> {
  return new Set(resources.flatMap(({ id, action }) => (action === "delete" ? id.toLowerCase() : [])));
}

export function resourceLines(
  resource: ResourcePlan,
  subscriptionId: string,
  deleted: ReadonlySet<string>,
): Line[] {
  const { id, action, summary, changes, ownership, kept, calls, notCompared, warnings } = resource;
  const terms = ownershipLines(
    2,
    ownership?.map((each) => ({ ...each, path: formatPath(each.path) })),
  );
  const top = [
    resourceHeading(resource, subscriptionId),
    ...(summary ? [line(2, styled("bold", summary))] : []),
  ];
  const notes = [
    ...leftLines(resource.left),
    ...notCompared.map((path) =>
      marked(2, styled("yellow", "?"), formatPath(path), styled("dim", " (secret, not compared)")),
    ),
    ...warnings.map((warning) => marked(2, styled("yellow", "!"), styled("yellow", "warning: "), warning)),
  ];
  if (action === "none") return terms.length + notes.length > 0 ? [...top, ...terms, ...notes] : [];
  return [
    ...top,
    ...(action === "release" ? [releaseLine(id, deleted)] : []),
    ...changes.flatMap((change) =>
      changeLines(2, change, change.cause === "drift" && styled("magenta", " (drift)")),
    ),
    ...terms,
    ...keptLines(kept),
    ...calls.map((call) => callLine(call, id, subscriptionId)),
    ...notes,
  ];
}

/** A block for the stack's options, and for each resource that changes or has something to say. */
export function resourceBlocks(plan: Plan): Line[][] {
  const deleted = deletedBy(plan);
  const blocks = abridged(plan).resources.map((resource) =>
    resourceLines(resource, plan.subscriptionId, deleted),
  );
  return [optionLines(0, plan.options), moveLines(plan), ...blocks].filter((block) => block.length > 0);
}

/** One line for each resource that changes. */
export function resourceHeadings({ resources, subscriptionId }: Plan): Line[] {
  return resources
    .filter(({ action, ownership }) => action !== "none" || ownership)
    .map((resource) => {
      const heading = resourceHeading(resource, subscriptionId);
      const summary = resource.summary ? [styled("dim", ` (${resource.summary})`)] : [];
      return { ...heading, spans: [...heading.spans, ...summary] };
    });
}

/** Such as `1 to create, 2 unchanged.` */
export function changeSummary(plan: Plan): string {
  const parts = tally(plan.resources).map(([action, amount]) =>
    action === "none" || action === "ownership" ? `${amount} ${doneText(action)}` : `${amount} to ${action}`,
  );
  const options = plan.options ? [`${count(plan.options.length, "option")} to change`] : [];
  const moves = plan.moves ? [`${plan.moves.length} to move`] : [];
  return `${[...(hasChanges(plan) ? [] : ["no changes"]), ...options, ...moves, ...parts].join(", ")}.`;
}

/** Such as `Stopped by 1 conflict.`, if something stops the run. */
export function stopSummary(plan: Plan): string | undefined {
  if (!isStopped(plan)) return undefined;
  const open = plan.guards.filter(({ passed }) => !passed);
  const amounts = {
    refusal: plan.refusals.length,
    conflict: open.filter(({ kind }) => kind === "conflict").length,
    "overwrite guard": open.filter(({ kind }) => kind === "overwrite").length,
  };
  const parts = Object.entries(amounts).flatMap(([noun, amount]) => (amount ? count(amount, noun) : []));
  return `In the way: ${parts.join(", ")}.`;
}

/** A run from another folder finds another ledger, so the heading says which one it is. */
export function stackHeading({ stack, subscriptionId, ledger }: Plan): Line[] {
  const name = line(0, styled("bold", `Stack ${stack}`), styled("dim", ` in subscription ${subscriptionId}`));
  if (!ledger) return [name];
  const isNew = !ledger.hasStack && styled("yellow", " (the stack is new to this ledger)");
  return [name, line(0, styled("dim", `Ledger ${ledger.location}`), isNew)];
}

/** The whole plan. The guards come last, where the eye and the prompt are. */
export function planLines(plan: Plan): Line[] {
  const stop = stopSummary(plan);
  const label = styled("bold", plan.operation === "up" ? "Plan: " : `Plan to ${plan.operation}: `);
  return paragraphs([
    [...stackHeading(plan), ...undoesLines(plan)],
    ...resourceBlocks(plan),
    notUndoneLines(plan.notUndone, plan.subscriptionId),
    ...guardBlocks(plan),
    [line(0, label, changeSummary(plan), stop && styled("red", ` ${stop}`))],
  ]);
}
