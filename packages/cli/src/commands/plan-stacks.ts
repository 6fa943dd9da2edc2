import { type Plan, planAll } from "graft-iac";
import { consentOf, selectStacks } from "../program/select.js";
import type { Session } from "../session.js";

/** Loads the program and plans the selected stacks, each as if those before it had run. */
export async function planStacks(
  session: Session,
  file: string | undefined,
  { readAll = false } = {},
): Promise<Plan[]> {
  const { flags } = session;
  const others = await session.loadStacks(file);
  const stacks = selectStacks(others, flags);
  session.workOn(stacks);
  const connection = await session.connection();
  const rules = await session.loadRules();
  return planAll(stacks, {
    ...connection,
    ...consentOf(flags, stacks),
    rules,
    destroy: flags.destroy,
    readAll,
    others,
  });
}
