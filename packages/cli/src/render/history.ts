import type { ForcedGuard, ResourceHistory, RunRecord } from "graft-iac";
import { shortId } from "../short-id.js";
import { count, type Line, line, marked, paragraphs, type Style, styled } from "../terminal/lines.js";
import { ACTIONS } from "./actions.js";
import { optionLines, ownershipLines } from "./ownership.js";
import { timeText } from "./time.js";

const MOST_RESOURCES = 8;
const MOST_PATHS = 4;
const OUTCOMES: Readonly<Record<RunRecord["outcome"], Style>> = {
  done: "green",
  failed: "red",
  interrupted: "yellow",
  unfinished: "yellow",
};

/** As in a plan, a path is shown without its `properties` wrappers. */
function placeText(path: string): string {
  return path.replace(/(^|\]\.)properties\./g, "$1");
}

function resourceLines(resource: ResourceHistory, subscriptionId: string, isDetailed: boolean): Line[] {
  const { id, action, paths, morePaths = 0, ownership, sideEffects = [] } = resource;
  // A newer release may know more actions.
  const { mark } = ACTIONS[action] ?? ACTIONS.none;
  const shown = isDetailed ? paths : paths.slice(0, action === "create" ? 0 : MOST_PATHS);
  const more = shown.length > 0 ? paths.length - shown.length + morePaths : 0;
  return [
    marked(
      1,
      mark,
      styled(mark.style, action === "none" && ownership ? "ownership" : action),
      " ",
      shortId(id, subscriptionId),
    ),
    ...shown.map((path) => line(3, placeText(path))),
    ...(more > 0 ? [line(3, styled("dim", `and ${more} more`))] : []),
    ...ownershipLines(
      3,
      ownership?.map((each) => ({ ...each, path: placeText(each.path) })),
    ),
    ...sideEffects.map((path) => line(3, placeText(path), styled("yellow", " (side effect)"))),
  ];
}

function forcedLine({ kind, id, path, owner }: ForcedGuard, subscriptionId: string): Line {
  const what = styled("yellow", kind === "conflict" ? `took over from stack ${owner}: ` : "forced: ");
  return marked(
    1,
    styled("yellow", "!"),
    what,
    shortId(id, subscriptionId),
    path && ` at ${placeText(path)}`,
  );
}

function runLines(run: RunRecord, isDetailed: boolean): Line[] {
  const { id, stack, subscriptionId, operation, outcome, error, identity, user, commit, undoes, resources } =
    run;
  const shown = isDetailed ? resources : resources.slice(0, MOST_RESOURCES);
  const note =
    outcome === "unfinished" ? " (still running, or killed; it planned this)" : error && ` (${error})`;
  const facts = [
    `by ${identity ? `${identity} as ${user}` : user}`,
    commit && `commit ${commit.slice(0, 8)}`,
  ];
  return [
    line(
      0,
      `${timeText(run.startedAt)}  `,
      styled("bold", `${operation} ${stack}`),
      "  ",
      styled(OUTCOMES[outcome], outcome),
      note,
    ),
    line(1, styled("dim", `run ${id}${undoes ? `, which undoes ${undoes}` : ""}`)),
    line(1, styled("dim", facts.filter(Boolean).join(", "))),
    ...optionLines(1, run.options),
    ...shown.flatMap((resource) => resourceLines(resource, subscriptionId, isDetailed)),
    ...(shown.length < resources.length
      ? [
          line(
            1,
            styled(
              "dim",
              `and ${count(resources.length - shown.length, "more resource")}: graft history ${id}`,
            ),
          ),
        ]
      : []),
    ...run.forced.map((guard) => forcedLine(guard, subscriptionId)),
  ];
}

/** The runs, newest first. `isCut` says that there may be older ones. */
export function historyLines(
  runs: readonly RunRecord[],
  { isDetailed, isCut }: { isDetailed: boolean; isCut: boolean },
): Line[] {
  if (runs.length === 0) {
    const hint = "Give a run's id, or a resource's as plans print it: GROUP/NAMESPACE/TYPE/NAME.";
    return [line(0, "The ledger's history has no such run."), ...(isDetailed ? [line(1, hint)] : [])];
  }
  const footer = isCut ? [line(0, styled("dim", "For older runs, raise --limit."))] : [];
  return paragraphs([...runs.map((run) => runLines(run, isDetailed)), footer]);
}
