import { Estate, type Stack } from "graft-iac";

// Does from a script what a command does: through-api.ts PROGRAM COMMAND [ID...]
const [program = "", command = "", ...ids] = process.argv.slice(2);
const stack = async (): Promise<Stack> => (await import(program)).default;
const estate = new Estate();

const CALLS: Record<string, () => Promise<unknown>> = {
  plan: async () => (await stack()).plan(),
  up: async () => (await stack()).up(),
  destroy: async () => (await stack()).destroy(),
  drift: () => estate.drift(),
  inventory: () => estate.inventory(),
  import: () => estate.importProgram(ids),
  history: () => estate.history(),
  owners: () => estate.owners(ids[0] ?? ""),
  undo: () => estate.undo(),
};

const call = CALLS[command];
if (!call) throw new Error(`There is no call for "${command}".`);
await call();
