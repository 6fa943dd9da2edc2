import {
  GraftError,
  type GraftEvent,
  type Plan,
  type RunResult,
  type StackOutcome,
  type StackResult,
  type UpOptions,
} from "graft-iac";
import { catchInterrupts } from "../interrupt.js";
import { duration } from "../render/events.js";
import { planLines, stopSummary } from "../render/plan.js";
import { Progress } from "../render/progress.js";
import { resultLines } from "../render/result.js";
import { stacksLines } from "../render/stacks.js";
import { howToUndoLines, notUndoneLines } from "../render/undo.js";
import type { Session } from "../session.js";
import { BLANK, line, marked, paragraphs, styled } from "../terminal/lines.js";
import { askConsent, canAsk } from "../terminal/prompt.js";
import type { Screen } from "../terminal/screen.js";
import { tuneForRun } from "../v8-flags.js";

const INTERRUPTED = marked(
  0,
  styled("yellow", "!"),
  "Interrupted. Waiting for what is in flight, to record it. Press Ctrl-C again to leave at once.",
);

/** The plan above has said what stands in the way, so the error only says what follows from it. */
function explained(
  error: GraftError,
  session: Session,
  screen: Screen,
  stacks = error.details.stacks ?? [],
): GraftError {
  const { code, details } = error;
  const { plan, completed } = details;
  const others = details.others?.map((other) => explained(other, session, screen, stacks));
  if (details.result) return new GraftError(code, error.reason, { ...details, others });
  const restated = (reason: string, hint?: string): GraftError => {
    const hasRun = stacks.some(({ result }) => result);
    const written = hasRun ? `Stack ${plan?.stack} wrote nothing.` : "Nothing was written.";
    return new GraftError(code, `${reason} ${written}`, {
      plan,
      hint,
      completed,
      stacks: details.stacks,
      others,
    });
  };
  const stop = plan && stopSummary(plan);
  if (code === "Declined" && canAsk(screen.stream)) return restated(error.reason);
  if (code === "Declined") {
    const hint = stop ? "To apply it, pass --yes and each guard's flag." : "To apply the plan, pass --yes.";
    return restated("There is no terminal to ask on.", hint);
  }
  if (!stop || (code !== "Guard" && code !== "Refused"))
    return new GraftError(code, error.reason, { ...details, others });
  const mayKeep =
    plan.operation === "up" &&
    !session.flags.keepChanged &&
    plan.guards.some(({ declared }) => declared !== undefined);
  const ways = `The plan above says what you can do.${mayKeep ? " --keep-changed leaves such values, and does the rest." : ""}`;
  const hint = session.flags.yes && code === "Guard" ? `--yes passes no guard. ${ways}` : ways;
  return restated(stacks.length > 1 ? `Stack ${plan.stack} cannot run. ${stop}` : stop, hint);
}

/** The options that show a call's events, and ask for consent to one plan or to several. */
type Shown = Omit<UpOptions, "confirm" | "reviewed"> & {
  readonly confirm?: (plans: Plan | readonly Plan[]) => Promise<boolean>;
};

/** Shows the plans, the prompt and the progress of a command that writes. */
export class Runner {
  /** The last plan that was shown. */
  plan: Plan | undefined;
  /** When the work on the last plan was agreed to. */
  #since = Date.now();

  private constructor(
    private readonly session: Session,
    readonly screen: Screen,
    private readonly progress: Progress,
    private readonly options: Shown & { readonly signal: AbortSignal },
  ) {}

  /** From here on, Ctrl-C lets what is in flight end. */
  static async start(session: Session, options: Shown): Promise<Runner> {
    const screen = session.flags.json ? session.err : session.out;
    const progress = await Progress.on(screen);
    const signal = catchInterrupts(() => progress.above(() => session.err.print([INTERRUPTED])));
    return new Runner(session, screen, progress, { ...options, receipt: session.flags.receipt, signal });
  }

  /** Makes one call to the library, with the options that show its events and ask for consent. */
  async watch<T>(call: (options: Shown) => Promise<T>): Promise<T> {
    const { session, screen, progress, options } = this;
    let hasProgress = false;
    /** What other stacks report while a question is open. */
    let heldBack: GraftEvent[] | undefined;
    const endParagraph = (): void => {
      if (hasProgress) progress.above(() => screen.print([BLANK]));
      hasProgress = false;
    };
    const onEvent = (event: GraftEvent): void => {
      if (heldBack) return void heldBack.push(event);
      if (event.type === "plan") {
        endParagraph();
        tuneForRun(event.plan);
        this.plan = event.plan;
        session.subscriptionId = event.plan.subscriptionId;
        progress.above(() => screen.print([...planLines(event.plan), BLANK]));
      }
      if (event.type === "start" && event.action !== "none") hasProgress = true;
      if (event.type !== "request" && event.type !== "warning") progress.handle(event);
      else if (event.type === "warning" || session.flags.verbose)
        progress.above(() => options.onEvent?.(event));
    };
    const confirm = async (plans: Plan | readonly Plan[]): Promise<boolean> => {
      if (!canAsk(screen.stream)) return false;
      const events: GraftEvent[] = [];
      heldBack = events;
      const isGiven = await progress.pausedFor(() =>
        askConsent(screen.stream, [plans].flat(), options.signal),
      );
      if (isGiven) screen.print([BLANK]);
      heldBack = undefined;
      for (const event of events) onEvent(event);
      this.#since = Date.now();
      return isGiven;
    };
    this.#since = Date.now();
    // A `confirm` that says yes passes overwrite guards, which --yes must not.
    return call({ ...options, onEvent, ...(!session.flags.yes && { confirm }) }).finally(() => {
      progress.stop();
      endParagraph();
    });
  }

  /** Does the same for the run of one stack, and prints its result. */
  async run(call: (options: Shown) => Promise<RunResult>): Promise<RunResult> {
    const result = await this.#watchRuns(call);
    this.#printResult(result);
    return result;
  }

  /** Does the same for any number of stacks, and prints what each did. */
  async runAll(call: (options: Shown) => Promise<StackResult[]>): Promise<StackResult[]> {
    const results = await this.#watchRuns(call);
    const [first, second] = results;
    if (first && !second) this.#printResult(first);
    else {
      const outcomes = results.map((result): StackOutcome => ({ ...result, status: "done", result }));
      const done = line(0, styled("bold", `Done in ${duration(Date.now() - this.#since)}.`));
      this.screen.print(paragraphs([stacksLines(outcomes, this.session.flags), [done]]));
    }
    return results;
  }

  #watchRuns<T>(call: (options: Shown) => Promise<T>): Promise<T> {
    return this.watch(call).catch((error: unknown) =>
      Promise.reject(GraftError.is(error) ? explained(error, this.session, this.screen) : error),
    );
  }

  #printResult(result: RunResult): void {
    const { subscriptionId, flags } = this.session;
    const summary = resultLines(result, Date.now() - this.#since, subscriptionId);
    // The plan has listed the rest of what is not undone.
    const planned = new Set(this.plan?.notUndone?.map((each) => JSON.stringify(each)));
    const unforeseen = result.notUndone?.filter((each) => !planned.has(JSON.stringify(each)));
    this.screen.print(
      paragraphs([summary, notUndoneLines(unforeseen, subscriptionId), howToUndoLines(result, flags)]),
    );
  }
}
