import {
  GraftError,
  type GraftEvent,
  type Plan,
  type RunResult,
  type Stack,
  type UpOptions,
} from "graft-iac";
import { EXIT } from "../exit.js";
import { catchInterrupts } from "../interrupt.js";
import { loadStacks } from "../program/load.js";
import { consentOf, namesOf, oneOrAll, selectStacks } from "../program/select.js";
import { planLines, stopSummary } from "../render/plan.js";
import { Progress } from "../render/progress.js";
import { resultLines } from "../render/result.js";
import type { Handler, Session } from "../session.js";
import { BLANK, jsonText, line, marked, styled } from "../terminal/lines.js";
import { askConsent, canAsk } from "../terminal/prompt.js";
import type { Screen } from "../terminal/screen.js";

type Operation = Plan["operation"];

/** A stack to run, with the saved plan that it is held to. */
interface Job {
  readonly stack: Stack;
  readonly reviewed?: Plan;
}

/** What all stacks of one command share. */
interface Run {
  readonly session: Session;
  readonly operation: Operation;
  readonly screen: Screen;
  readonly progress: Progress;
  readonly options: UpOptions & { readonly signal: AbortSignal };
}

const INTERRUPTED = marked(
  0,
  styled("yellow", "!"),
  "Interrupted. Waiting for what is in flight, to record it. Press Ctrl-C again to leave at once.",
);

async function jobsOf({ flags }: Session, file: string | undefined, operation: Operation): Promise<Job[]> {
  const stacks = await loadStacks(file);
  const isChosen = flags.all || flags.stack;
  if (flags.plan) {
    const { planFor, plannedStacks, readPlanFile } = await import("../plan-file.js");
    const plans = await readPlanFile(flags.plan, operation);
    const selected = selectStacks(isChosen ? stacks : plannedStacks(plans, stacks), flags, operation);
    return selected.map((stack) => ({ stack, reviewed: planFor(plans, stack) }));
  }
  if (stacks.length > 1 && !isChosen) {
    throw new GraftError("InvalidProgram", `The program has ${stacks.length} stacks: ${namesOf(stacks)}.`, {
      hint: "Choose with --stack NAME, or pass --all.",
    });
  }
  return selectStacks(stacks, flags, operation).map((stack) => ({ stack }));
}

/** The plan above has said what stands in the way, so the error only says what follows from it. */
function explained(error: unknown, { session, screen }: Run): unknown {
  if (!GraftError.is(error) || error.details.result) return error;
  const { code, details } = error;
  const restated = (reason: string, hint?: string): GraftError =>
    new GraftError(code, `${reason} Nothing was written.`, { plan: details.plan, hint });
  const stop = details.plan && stopSummary(details.plan);
  if (code === "Declined" && canAsk(screen.stream)) return restated("The plan was not confirmed.");
  if (code === "Declined") {
    const hint = stop ? "To apply it, pass --yes and each guard's flag." : "To apply the plan, pass --yes.";
    return restated("There is no terminal to ask on.", hint);
  }
  if (!stop || (code !== "Guard" && code !== "Refused")) return error;
  const ways = "The plan gives the ways out.";
  return restated(stop, session.flags.yes && code === "Guard" ? `--yes passes no guard. ${ways}` : ways);
}

async function runStack(run: Run, { stack, reviewed }: Job): Promise<RunResult> {
  const { session, operation, screen, progress, options } = run;
  let since = Date.now();
  let hasProgress = false;
  const onEvent = (event: GraftEvent): void => {
    if (event.type === "plan") screen.print([...planLines(event.plan), BLANK]);
    if (event.type === "start" && event.action !== "none") hasProgress = true;
    if (event.type !== "request" && event.type !== "warning") progress.handle(event);
    else if (event.type === "warning" || session.flags.verbose)
      progress.above(() => options.onEvent?.(event));
  };
  const confirm = async (plan: Plan): Promise<boolean> => {
    const isGiven = canAsk(screen.stream) && (await askConsent(screen.stream, plan, options.signal));
    if (isGiven) screen.print([BLANK]);
    since = Date.now();
    return isGiven;
  };
  session.subscriptionId = stack.subscriptionId;
  // A `confirm` that says yes passes overwrite guards, which --yes must not.
  const result = await stack[operation]({
    ...options,
    reviewed,
    onEvent,
    ...(!session.flags.yes && { confirm }),
  })
    .catch((error: unknown) => Promise.reject(explained(error, run)))
    .finally(() => {
      progress.stop();
      if (hasProgress) screen.print([BLANK]);
    });
  screen.print(resultLines(result, Date.now() - since, stack.subscriptionId));
  return result;
}

async function apply(session: Session, file: string | undefined, operation: Operation): Promise<number> {
  const { flags, completed } = session;
  const connection = await session.connection();
  const jobs = await jobsOf(session, file, operation);
  const consent = consentOf(
    flags,
    jobs.map(({ stack }) => stack),
  );
  const screen = flags.json ? session.err : session.out;
  const progress = await Progress.on(screen);
  const signal = catchInterrupts(() => progress.above(() => session.err.print([INTERRUPTED])));
  const run = { session, operation, screen, progress, options: { ...connection, ...consent, signal } };
  for (const [index, job] of jobs.entries()) {
    if (index > 0) screen.print([BLANK]);
    const result = await runStack(run, job).catch((error: unknown) => {
      const later = jobs.slice(index + 1).map(({ stack }) => stack);
      if (later.length > 0) session.err.print([line(0, `Stacks not started: ${namesOf(later)}.`)]);
      throw error;
    });
    completed.push({ stack: job.stack.name, subscriptionId: job.stack.subscriptionId, ...result });
  }
  if (flags.json) session.write(jsonText(oneOrAll(completed, flags)));
  return EXIT.done;
}

export const up: Handler = (session, [file]) => apply(session, file, "up");
export const destroy: Handler = (session, [file]) => apply(session, file, "destroy");
