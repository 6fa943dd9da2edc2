import type { PlanOptions, Stack } from "graft-iac";
import { GenericResource, type ResourceOptions } from "graft-iac/azure";
import { expect } from "vitest";
import { type Program, useEstate } from "../../harness/estate.js";

export const location = "westeurope";
const apiVersion = "2024-01-01";

/** An estate with helpers for resources that are named by a path such as `Sql/servers/db`, and declared as REST bodies. */
export function useResources() {
  const estate = useEstate();
  let bodies: unknown[] = [];
  return {
    estate,
    declare: (path: string, body: unknown, options?: ResourceOptions) => (stack: Stack) =>
      new GenericResource(stack, estate.id(path), { apiVersion, body }, options),
    extend: (path: string, body: unknown, options?: ResourceOptions) => (stack: Stack) =>
      GenericResource.existing(stack, estate.id(path), { apiVersion, body }, options),
    plan: (program: Program, { name, ...own }: PlanOptions & { name?: string } = {}) =>
      estate.stack(program, name).plan({ ...estate.options, ...own }),
    /** The body of the first write of the last run. */
    // biome-ignore lint/suspicious/noExplicitAny: tests read it freely
    sent: (): any => bodies[0],
    /** Deploys once, and keeps the bodies for `sent`. A second `up` must write nothing. */
    async deploy(program: Program, options: Parameters<typeof estate.up>[1] = {}) {
      estate.azure.clearRequests();
      await estate
        .stack(program, options.name)
        .up({ ...estate.options, force: options.force, onEvent: options.onEvent });
      const writes = estate.azure.writes();
      bodies = writes.map(({ body }) => body);
      expect(await estate.up(program, { name: options.name }), "a second up").toEqual([]);
      return writes.map(({ method }) => method);
    },
  };
}

/** Several programs as one. */
export function all(...programs: Program[]): Program {
  return (stack) => programs.map((program) => program(stack));
}
