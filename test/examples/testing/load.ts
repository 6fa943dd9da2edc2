import { fileURLToPath } from "node:url";
import type { Stack } from "graft-iac";
import { vi } from "vitest";

export const examplePath = (file: string): string =>
  fileURLToPath(new URL(`../../../examples/${file}`, import.meta.url));

let loads = 0;

/** Runs an example's program anew, with these environment variables, and gives its stack. */
export async function loadExample(file: string, variables: Record<string, string>): Promise<Stack> {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  try {
    return (await import(`${examplePath(file)}?load=${loads++}`)).default;
  } finally {
    vi.unstubAllEnvs();
  }
}
