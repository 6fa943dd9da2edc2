import type { ResourceResult, RunResult } from "graft-iac";
import { shortId } from "../short-id.js";
import { type Line, line, marked, paragraphs, styled } from "../terminal/lines.js";
import { Abridger } from "./abridge.js";
import { ACTIONS, doneText, tally } from "./actions.js";
import { DONE, duration, FAILED, SKIPPED } from "./events.js";
import { leftLines } from "./left.js";
import { changeLines, outputLines } from "./values.js";

/** The warnings have scrolled by, so the end of the run lists the lost values again. */
export function sideEffectLines(
  resources: readonly ResourceResult[],
  subscriptionId: string | undefined,
): Line[] {
  const affected = resources.filter(({ sideEffects }) => sideEffects.length > 0);
  if (affected.length === 0) return [];
  const heading = line(0, styled("yellow", "Side effects: "), "these values were not meant to change.");
  const short = new Abridger(subscriptionId);
  const lines = affected.flatMap(({ id, sideEffects }) => [
    line(1, shortId(id, subscriptionId)),
    ...sideEffects.flatMap((sideEffect) => changeLines(2, { ...short.change(sideEffect), cause: "drift" })),
  ]);
  return [heading, ...lines];
}

/** The plan has scrolled by too, and a job's log is read from its end. */
function allLeftLines(resources: readonly ResourceResult[], subscriptionId: string | undefined): Line[] {
  const short = new Abridger(subscriptionId);
  const lines = resources.flatMap(({ id, left }) =>
    left
      ? [line(1, shortId(id, subscriptionId)), ...leftLines(left.map((each) => short.disagreement(each)))]
      : [],
  );
  return lines.length > 0 ? [line(0, styled("yellow", "Left by --keep-changed:")), ...lines] : [];
}

/** Such as `1 created, 2 unchanged.` */
export function tallyText(resources: readonly ResourceResult[]): string {
  const parts = tally(resources).map(([action, amount]) => `${amount} ${doneText(action)}`);
  return `${parts.join(", ") || "nothing to do"}.`;
}

export function resultLines(
  { resources, outputs }: RunResult,
  elapsedMs: number,
  subscriptionId: string | undefined,
): Line[] {
  const summary = line(0, styled("bold", `Done in ${duration(elapsedMs)}: `), tallyText(resources));
  return paragraphs([
    [summary],
    allLeftLines(resources, subscriptionId),
    sideEffectLines(resources, subscriptionId),
    outputLines(outputs),
  ]);
}

function outcomeLines(
  { id, action, status, error }: ResourceResult,
  subscriptionId: string | undefined,
): Line[] {
  const name = shortId(id, subscriptionId);
  if (status === "done") return [marked(1, DONE, `${ACTIONS[action].done} ${name}`)];
  const verb = action === "none" ? "read" : action;
  if (status === "skipped") return [marked(1, SKIPPED, `${verb} ${name}`)];
  const message = error?.message.replace(`${id}: `, "").replace(`${id} at `, "At ");
  return [marked(1, FAILED, `${verb} ${name}`), line(3, message)];
}

/** What a run that stopped half-way did, skipped and failed at. The failures come last, nearest the eye. */
export function partialLines({ resources }: RunResult, subscriptionId: string | undefined): Line[] {
  const titles = { done: "Done", skipped: "Skipped", failed: "Failed" };
  const sections = Object.entries(titles).map(([status, title]) => {
    const listed = resources.filter(
      (each) => each.status === status && (each.action !== "none" || each.error),
    );
    if (listed.length === 0) return [];
    const heading = line(0, styled("bold", `${title} (${listed.length})`));
    return [heading, ...listed.flatMap((each) => outcomeLines(each, subscriptionId))];
  });
  return paragraphs([sideEffectLines(resources, subscriptionId), ...sections]);
}
