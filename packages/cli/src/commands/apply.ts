import { existsSync, statSync } from "node:fs";
import { GraftError, type Plan, type RunResult, type Stack, type UpOptions } from "graft-iac";
import { EXIT } from "../exit.js";
import type { Flags } from "../flags.js";
import { type Withdrawal, withdrawalsBefore } from "../program/circles.js";
import { loadStacks } from "../program/load.js";
import { consentOf, namesOf, oneOrAll, selectStacks } from "../program/select.js";
import type { Handler, Session } from "../session.js";
import { BLANK, jsonText, line } from "../terminal/lines.js";
import { Runner } from "./runner.js";

type Operation = "up" | "destroy";

/** The run of one stack. */
export interface Job {
  readonly stack: Pick<Stack, "name" | "subscriptionId">;
  start(options: UpOptions): Promise<RunResult>;
  /** What later stacks of a `destroy` have to withdraw from this one first. */
  withdrawals?(options: UpOptions): Promise<Withdrawal[]>;
}

/** The runs of those of a program's stacks that the flags choose, each held to its saved plan if there is one. */
export async function jobsOf(flags: Flags, stacks: readonly Stack[], operation: Operation): Promise<Job[]> {
  const isChosen = flags.all || flags.stack;
  const job = (stack: Stack, reviewed?: Plan): Job => ({
    stack,
    start: (options) => stack[operation]({ ...options, reviewed }),
  });
  if (flags.plan) {
    const { planFor, plannedStacks, readPlanFile } = await import("../plan-file.js");
    const plans = await readPlanFile(flags.plan, operation);
    const selected = selectStacks(isChosen ? stacks : plannedStacks(plans, stacks), flags, operation);
    return selected.map((stack) => job(stack, planFor(plans, stack)));
  }
  if (stacks.length > 1 && !isChosen) {
    throw new GraftError("InvalidProgram", `The program has ${stacks.length} stacks: ${namesOf(stacks)}.`, {
      hint: "Choose with --stack NAME, or pass --all.",
    });
  }
  const selected = selectStacks(stacks, flags, operation);
  return selected.map((stack, index) => ({
    ...job(stack),
    ...(operation === "destroy" && {
      withdrawals: (options) => withdrawalsBefore(stack, selected.slice(index + 1), options),
    }),
  }));
}

async function runJob(session: Session, runner: Runner, job: Job, options: UpOptions): Promise<RunResult> {
  for (const { stack, only } of (await job.withdrawals?.(options)) ?? []) {
    const why = `Stack ${stack.name} uses resources of ${job.stack.name}, and first removes its claims on them.`;
    runner.screen.print([line(0, why), BLANK]);
    const result = await runner.run((shown) => stack.destroy({ ...shown, only }));
    session.completed.push({ stack: stack.name, subscriptionId: stack.subscriptionId, ...result });
    runner.screen.print([BLANK]);
  }
  return runner.run(job.start);
}

/** For a command that runs several stacks, each of which would replace the receipt of the one before. */
export function checkReceiptFolder({ receipt }: Flags): void {
  if (!receipt || /[/\\]$/.test(receipt) || (existsSync(receipt) && statSync(receipt).isDirectory())) return;
  throw new GraftError(
    "Configuration",
    `--receipt ${receipt} is one file, and each stack has a receipt of its own.`,
    {
      hint: "Name a folder, such as --receipt receipts/",
    },
  );
}

/** Runs the jobs in order, until one fails. */
export async function runJobs(session: Session, jobs: readonly Job[]): Promise<number> {
  const { flags, completed } = session;
  if (jobs.length > 1) checkReceiptFolder(flags);
  const consent = consentOf(
    flags,
    jobs.map(({ stack }) => stack),
  );
  const options = { ...(await session.connection()), ...consent };
  const runner = await Runner.start(session, options);
  for (const [index, job] of jobs.entries()) {
    const { stack } = job;
    if (index > 0) runner.screen.print([BLANK]);
    session.subscriptionId = stack.subscriptionId;
    const result = await runJob(session, runner, job, options).catch((error: unknown) => {
      const later = jobs.slice(index + 1).map((each) => each.stack);
      if (later.length > 0) session.err.print([line(0, `Stacks not started: ${namesOf(later)}.`)]);
      throw error;
    });
    completed.push({ stack: stack.name, subscriptionId: stack.subscriptionId, ...result });
  }
  if (flags.json) session.write(jsonText(oneOrAll(completed, flags)));
  return EXIT.done;
}

export const up: Handler = async (session, [file]) => {
  // The program reads the subscription that the connection sets.
  await session.connection();
  return runJobs(session, await jobsOf(session.flags, await loadStacks(file), "up"));
};
