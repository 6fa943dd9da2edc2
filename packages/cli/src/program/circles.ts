import { type PlanOptions, type Stack, stackDependencies } from "graft-iac";

/** What one stack has to withdraw from another's resources before those can be deleted. */
export interface Withdrawal {
  readonly stack: Stack;
  readonly only: readonly string[];
}

/**
 * When a hub and a spoke use each other's resources, each refuses the other's `destroy`, whichever goes first. If the
 * stacks that refuse are all about to be destroyed too, they can first withdraw from just those resources.
 */
export async function withdrawalsBefore(
  stack: Stack,
  later: readonly Stack[],
  options: PlanOptions,
): Promise<Withdrawal[]> {
  const dependencies = stackDependencies([stack, ...later]);
  if (!later.some((other) => dependencies.get(other)?.includes(stack))) return [];
  const { refusals } = await stack.plan({ ...options, destroy: true });
  if (!refusals.every(({ owner }) => later.some(({ name }) => name === owner))) return [];
  return later.flatMap((other) => {
    const only = [...new Set(refusals.filter(({ owner }) => owner === other.name).map(({ id }) => id))];
    return only.length > 0 ? [{ stack: other, only }] : [];
  });
}
