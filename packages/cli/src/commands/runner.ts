import { GraftError, type GraftEvent, type Plan, type RunResult, type UpOptions } from "graft-iac";
import { catchInterrupts } from "../interrupt.js";
import { planLines, stopSummary } from "../render/plan.js";
import { Progress } from "../render/progress.js";
import { resultLines } from "../render/result.js";
import { howToUndoLines, notUndoneLines } from "../render/undo.js";
import type { Session } from "../session.js";
import { BLANK, marked, paragraphs, styled } from "../terminal/lines.js";
import { askConsent, canAsk } from "../terminal/prompt.js";
import type { Screen } from "../terminal/screen.js";

const INTERRUPTED = marked(
  0,
  styled("yellow", "!"),
  "Interrupted. Waiting for what is in flight, to record it. Press Ctrl-C again to leave at once.",
);

/** The plan above has said what stands in the way, so the error only says what follows from it. */
function explained(error: unknown, session: Session, screen: Screen): unknown {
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
  const ways = "The plan above says what you can do.";
  return restated(stop, session.flags.yes && code === "Guard" ? `--yes passes no guard. ${ways}` : ways);
}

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
    private readonly options: UpOptions & { readonly signal: AbortSignal },
  ) {}

  /** From here on, Ctrl-C lets what is in flight end. */
  static async start(session: Session, options: UpOptions): Promise<Runner> {
    const screen = session.flags.json ? session.err : session.out;
    const progress = await Progress.on(screen);
    const signal = catchInterrupts(() => progress.above(() => session.err.print([INTERRUPTED])));
    return new Runner(session, screen, progress, { ...options, receipt: session.flags.receipt, signal });
  }

  /** Makes one call to the library, with the options that show its events and ask for consent. */
  async watch<T>(call: (options: UpOptions) => Promise<T>): Promise<T> {
    const { session, screen, progress, options } = this;
    let hasProgress = false;
    const endProgress = (): void => {
      progress.stop();
      if (hasProgress) screen.print([BLANK]);
      hasProgress = false;
    };
    const onEvent = (event: GraftEvent): void => {
      if (event.type === "plan") {
        endProgress();
        this.plan = event.plan;
        session.subscriptionId = event.plan.subscriptionId;
        screen.print([...planLines(event.plan), BLANK]);
      }
      if (event.type === "start" && event.action !== "none") hasProgress = true;
      if (event.type !== "request" && event.type !== "warning") progress.handle(event);
      else if (event.type === "warning" || session.flags.verbose)
        progress.above(() => options.onEvent?.(event));
    };
    const confirm = async (plan: Plan): Promise<boolean> => {
      const isGiven = canAsk(screen.stream) && (await askConsent(screen.stream, plan, options.signal));
      if (isGiven) screen.print([BLANK]);
      this.#since = Date.now();
      return isGiven;
    };
    this.#since = Date.now();
    // A `confirm` that says yes passes overwrite guards, which --yes must not.
    return call({ ...options, onEvent, ...(!session.flags.yes && { confirm }) }).finally(endProgress);
  }

  /** Does the same for the run of one stack, and prints its result. */
  async run(call: (options: UpOptions) => Promise<RunResult>): Promise<RunResult> {
    const { session, screen } = this;
    const result = await this.watch(call).catch((error: unknown) =>
      Promise.reject(explained(error, session, screen)),
    );
    const { subscriptionId, flags } = session;
    const summary = resultLines(result, Date.now() - this.#since, subscriptionId);
    // The plan has listed the rest of what is not undone.
    const planned = new Set(this.plan?.notUndone?.map((each) => JSON.stringify(each)));
    const unforeseen = result.notUndone?.filter((each) => !planned.has(JSON.stringify(each)));
    screen.print(
      paragraphs([summary, notUndoneLines(unforeseen, subscriptionId), howToUndoLines(result, flags)]),
    );
    return result;
  }
}
