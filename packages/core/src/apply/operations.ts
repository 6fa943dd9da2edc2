import { GraftError } from "../base/errors.js";
import type { Applying, Consent, Observed, Planning } from "../base/options.js";
import type { Plan, RunResult } from "../base/plan.js";
import { checkSignal } from "../base/waiting.js";
import { Locks, stackLock } from "../ledger/locks.js";
import { withAllMistakes } from "../plan/mistakes.js";
import { planStack, type StackPlan } from "../plan/plan-stack.js";
import { openSession, type Services, type Session } from "../plan/session.js";
import type { Program } from "../values/declaration.js";
import { applyStack } from "./apply-stack.js";
import { obtainConsent } from "./consent.js";
import { Results } from "./results.js";

const UNKNOWN_STACK =
  "The ledger has no record of this stack, so nothing counts as brought by it, and nothing is removed. " +
  "Check the ledger, the stack's name and the subscription.";

async function planAndAnnounce(
  session: Session,
  program: Program,
  operation: Plan["operation"],
  isForRun: boolean,
): Promise<StackPlan> {
  checkSignal(session.options.signal);
  const stackPlan = await planStack(session, program, operation, isForRun).catch((error: unknown) => {
    throw GraftError.is(error) ? session.secrets.scrubbed(withAllMistakes(error, program)) : error;
  });
  if (operation === "destroy" && !stackPlan.index.value)
    session.emit({ type: "warning", message: UNKNOWN_STACK });
  session.emit({ type: "plan", plan: stackPlan.plan });
  return stackPlan;
}

/** What `up` or `destroy` would do. It takes no lock and writes nothing. */
export async function plan(
  program: Program,
  services: Services,
  options: Observed & Consent & Planning,
): Promise<Plan> {
  const session = await openSession(program, services, options);
  return (await planAndAnnounce(session, program, options.destroy ? "destroy" : "up", false)).plan;
}

async function run(
  operation: Plan["operation"],
  program: Program,
  services: Services,
  options: Observed & Consent & Applying,
): Promise<RunResult> {
  const session = await openSession(program, services, { ...options, after: undefined });
  if (operation === "up" && session.options.destroy) {
    throw new GraftError("Configuration", "`up` does not take the option `destroy`.", {
      hint: "Call `destroy`.",
    });
  }
  const locks = new Locks(services.ledger, program.stack.name, options);
  return locks.holding(stackLock(program.stack), async (checkStackLock) => {
    const stackPlan = await planAndAnnounce(session, program, operation, true);
    const approved = await obtainConsent(stackPlan.plan, stackPlan.stops, options);
    stackPlan.checkProgram();
    checkSignal(options.signal);
    await checkStackLock();
    const results = new Results(session, stackPlan.plan);
    return applyStack({ session, program, stackPlan, locks, results, checkStackLock, approved });
  });
}

/** Merges a program into the cloud, and removes what has left it. */
export function up(
  program: Program,
  services: Services,
  options: Observed & Consent & Applying,
): Promise<RunResult> {
  return run("up", program, services, options);
}

/** Removes what a stack brought, and lets go of the rest. */
export function destroy(
  program: Program,
  services: Services,
  options: Observed & Consent & Applying,
): Promise<RunResult> {
  return run("destroy", program, services, options);
}
