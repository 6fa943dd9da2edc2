import { formatPath, type NotUndone, type Plan, type RunResult } from "graft-iac";
import type { Flags } from "../flags.js";
import { shellWord, shortId } from "../short-id.js";
import { count, type Line, line, marked, styled } from "../terminal/lines.js";
import { Abridger } from "./abridge.js";
import { timeText } from "./time.js";

/** Says which run an undo takes back. */
export function undoesLines({ undoes }: Plan): Line[] {
  if (!undoes) return [];
  const { id, operation, startedAt, outcome } = undoes;
  return [
    line(0, `Undoes the ${operation} of ${timeText(startedAt)}`, styled("dim", ` (run ${id}, ${outcome})`)),
  ];
}

export function notUndoneLines(items: readonly NotUndone[] = [], subscriptionId: string | undefined): Line[] {
  if (items.length === 0) return [];
  const short = new Abridger(subscriptionId);
  const lines = items.flatMap(({ id, path, reason }) => [
    marked(
      1,
      styled("yellow", "!"),
      shortId(id, subscriptionId),
      path.length > 0 && ` at ${formatPath(short.path(path))}`,
    ),
    line(3, reason),
  ]);
  return [line(0, styled("yellow", "Not undone:")), ...lines];
}

/** How to take back a run that has lost somebody's value, or that failed after it had written something. */
export function howToUndoLines({ receipt, forced = [], resources }: RunResult, flags: Flags): Line[] {
  const sideEffects = resources.flatMap((resource) => resource.sideEffects);
  const isPartial =
    resources.some(({ status }) => status !== "done") && resources.some(({ changes }) => changes.length > 0);
  const causes = [
    forced.length > 0 && `passed ${count(forced.length, "guard")}`,
    sideEffects.length > 0 && `had ${count(sideEffects.length, "side effect")}`,
    isPartial && "wrote only part of its plan",
  ].filter(Boolean);
  if (receipt === undefined || causes.length === 0) return [];
  // A Blob ledger's URL may carry a signature, which must not reach a log.
  const ledger = flags.ledger?.replace(/\?.*/s, "");
  const words = [
    receipt,
    ...(flags.emulator ? ["--emulator"] : []),
    ...(ledger ? ["--ledger", ledger] : []),
    ...(flags.endpoint ? ["--endpoint", flags.endpoint] : []),
    ...(flags.envFile ?? []).flatMap((file) => ["--env-file", file]),
  ];
  return [
    line(0, `This run ${causes.join(" and ")}. To undo it:`),
    line(1, styled("cyan", `npx graft undo ${words.map(shellWord).join(" ")}`)),
  ];
}
