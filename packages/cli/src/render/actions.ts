import type { Action, Plan } from "graft-iac";
import { type Span, styled } from "../terminal/lines.js";

/** How an action is drawn and spoken of. */
interface Look {
  readonly mark: Span;
  readonly doing: string;
  readonly done: string;
}

export const ACTIONS: Readonly<Record<Action, Look>> = {
  create: { mark: styled("green", "+"), doing: "creating", done: "created" },
  update: { mark: styled("yellow", "~"), doing: "updating", done: "updated" },
  recreate: { mark: styled("magenta", "±"), doing: "recreating", done: "recreated" },
  delete: { mark: styled("red", "-"), doing: "deleting", done: "deleted" },
  release: { mark: styled("cyan", "<"), doing: "releasing", done: "released" },
  run: { mark: styled("magenta", "*"), doing: "running", done: "ran" },
  none: { mark: styled("dim", "="), doing: "reading", done: "unchanged" },
};

/** How many resources have each action, in the order of {@link ACTIONS}, less the actions that none has. */
export function tally(resources: readonly { readonly action: Action }[]): [Action, number][] {
  return (Object.keys(ACTIONS) as Action[])
    .map((action): [Action, number] => [action, resources.filter((each) => each.action === action).length])
    .filter(([, amount]) => amount > 0);
}

export function hasChanges(plan: Plan): boolean {
  return plan.resources.some(({ action }) => action !== "none");
}

export function isStopped(plan: Plan): boolean {
  return plan.refusals.length > 0 || plan.guards.some(({ passed }) => !passed);
}
