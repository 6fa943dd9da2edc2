import type { GraftEvent } from "../../base/events.js";
import { idKey } from "../../base/ids.js";
import type { Plan } from "../../base/plan.js";
import type { Live, Provider, Target } from "../../base/provider.js";
import { openSession, type RunOptions, type Services, type Session } from "../../plan/session/session.js";
import type { DocumentPlan } from "../../plan/stack/plan-document.js";
import type { StackPlan } from "../../plan/stack/plan-stack.js";
import type { Program } from "../../values/declaration.js";
import { planAndAnnounce } from "../operations.js";

/** One of the stacks that a command works on. Those with one ledger have the same `services.ledger`. */
export interface Member {
  readonly program: Program;
  readonly services: Services;
  /** The members that have to run before it. They come earlier in the command's list. */
  readonly needs: readonly Member[];
}

export type Operation = Exclude<Plan["operation"], "undo">;

/** A member's plan, with what it rests on. It may be thrown away, so nobody has been told of it yet. */
export interface MemberPlan {
  readonly session: Session;
  readonly stackPlan: StackPlan;
  /** The plan of each document that the stack declares or has dropped, by key. */
  readonly documents: ReadonlyMap<string, DocumentPlan>;
  readonly warnings: readonly GraftEvent[];
  /** A whole document, as the plan found it where it read that much. */
  read(target: Target): Promise<Live | undefined>;
}

export async function planMember(
  { program, services }: Omit<Member, "needs">,
  operation: Operation,
  options: RunOptions,
): Promise<MemberPlan> {
  const warnings: GraftEvent[] = [];
  const surveyed = new Map<string, Promise<Live | undefined> | undefined>();
  const survey: Provider["survey"] = (targets, placesIn) => {
    const lives = services.provider.survey(targets, placesIn);
    for (const [at, { id }] of targets.entries()) surveyed.set(idKey(id), lives[at]);
    return lives;
  };
  const onEvent = (event: GraftEvent): void => void (event.type === "warning" && warnings.push(event));
  const session = await openSession(
    program,
    operation,
    { ...services, provider: { ...services.provider, survey } },
    { ...options, onEvent },
  );
  const stackPlan = await planAndAnnounce(session, program, operation, false);
  const plans = [...stackPlan.steps.values(), ...stackPlan.leaving];
  return {
    session,
    stackPlan,
    documents: new Map(plans.map((planned) => [idKey(planned.id), planned])),
    warnings,
    async read(target) {
      const found = surveyed.get(idKey(target.id));
      return found && !(await found)?.glance ? found : services.provider.read(target);
    },
  };
}
