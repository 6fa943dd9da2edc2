import type { Plan } from "graft-iac";
import { loadStacks } from "../program/load.js";
import { consentOf, selectStacks } from "../program/select.js";
import type { Session } from "../session.js";

/** Loads the program and plans the selected stacks, each as if those before it had run. */
export async function planStacks(session: Session, file: string | undefined): Promise<Plan[]> {
  const { flags } = session;
  const connection = await session.connection();
  const stacks = selectStacks(await loadStacks(file), flags, flags.destroy ? "destroy" : "up", {
    isPlanning: true,
  });
  const options = { ...connection, ...consentOf(flags, stacks), destroy: flags.destroy };
  const plans: Plan[] = [];
  for (const stack of stacks) {
    session.subscriptionId = stack.subscriptionId;
    plans.push(await stack.plan({ ...options, after: [...plans] }));
  }
  return plans;
}
