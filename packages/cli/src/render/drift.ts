import type { Plan, ResourcePlan } from "graft-iac";
import { shortId } from "../short-id.js";
import { count, type Line, line, marked, paragraphs, styled } from "../terminal/lines.js";
import { abridged } from "./abridge.js";
import { ACTIONS } from "./actions.js";
import { stackHeading } from "./plan.js";
import { lastModifiedLines } from "./time.js";
import { changeLines } from "./values.js";

/** The plan's resources that changed outside the program, with those changes alone. */
export function driftOf(plan: Plan): ResourcePlan[] {
  return plan.resources
    .map((resource) => ({ ...resource, changes: resource.changes.filter(({ cause }) => cause === "drift") }))
    .filter(({ changes }) => changes.length > 0);
}

function driftedLines({ id, action, changes, lastModified }: ResourcePlan, subscriptionId: string): Line[] {
  const name = styled("bold", shortId(id, subscriptionId));
  if (action === "create") return [marked(0, ACTIONS.delete.mark, name, " was deleted")];
  return [
    marked(0, ACTIONS.update.mark, name),
    // A plan goes from live to declared. Drift went the other way.
    ...changes.flatMap((change) => changeLines(2, { ...change, before: change.after, after: change.before })),
    ...lastModifiedLines(2, lastModified),
  ];
}

export function driftLines(plan: Plan): Line[] {
  const drifted = driftOf(abridged(plan));
  const unread = plan.resources.reduce((sum, { notCompared }) => sum + notCompared.length, 0);
  const summary =
    drifted.length > 0
      ? `${count(drifted.length, "resource")} changed outside the program (declared → live).`
      : `none in ${count(plan.resources.length, "resource")}.`;
  return paragraphs([
    stackHeading(plan),
    ...drifted.map((resource) => driftedLines(resource, plan.subscriptionId)),
    [line(0, styled("bold", "Drift: "), summary, unread > 0 && ` ${count(unread, "secret")} not compared.`)],
  ]);
}
