import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Arena } from "./arena.js";
import type { Command } from "./process.js";

const THIS_BUILD = fileURLToPath(new URL("..", import.meta.url));
const JITI = fileURLToPath(new URL("../node_modules/jiti/lib/jiti-cli.mjs", import.meta.url));
const THROUGH_API = fileURLToPath(new URL("programs/through-api.ts", import.meta.url));

export const SIGN_INS = ["ready token", "client secret"] as const;
type SignIn = (typeof SIGN_INS)[number];

export type ProgramName =
  | "estate"
  | "team"
  | "apps"
  | "services"
  | "rules"
  | "settings"
  | "grants"
  | "accounts"
  | "stacks"
  | "template";

/** A working folder with a file ledger, run through the built command line. */
export interface GraftProject {
  /** The program. */
  file: string;
  subscriptionId: string;
  /** The environment of every later command. */
  env: Record<string, string>;
  command(args: string[], signIn?: SignIn): Command;
  /** A plan that fails unless it finds nothing to change. */
  plan(signIn?: SignIn): Command;
  /** The same, with the program not yet compiled, as in a new checkout. */
  coldPlan(signIn?: SignIn): Command;
  up(signIn?: SignIn): Command;
  /** A script that does a command's work through the API. `programs/through-api.ts` has the commands. */
  throughApi(args: string[]): Command;
  /** An `up` after a change to one value. */
  upWithChange(): Command;
}

/** Each project has a new subscription to itself. `build` is the checkout whose command line it runs. */
export function graftProject(
  arena: Arena,
  program: ProgramName,
  size: number,
  build = THIS_BUILD,
): GraftProject {
  const cli = join(build, "dist/packages/cli/src/main.js");
  const { endpoint, tenantId } = arena.emulator;
  const file = fileURLToPath(new URL(`programs/${program}.ts`, import.meta.url));
  const cwd = arena.folder();
  const subscriptionId = randomUUID();
  const env = {
    HOME: cwd,
    NODE_EXTRA_CA_CERTS: arena.certificateFile,
    GRAFT_ENDPOINT: endpoint,
    AZURE_SUBSCRIPTION_ID: subscriptionId,
    // Set with a ready token too: given a secret, Graft never turns to a managed identity.
    AZURE_AUTHORITY_HOST: endpoint,
    AZURE_TENANT_ID: tenantId,
    AZURE_CLIENT_SECRET: "emulator",
    BENCH_SIZE: String(size),
    BENCH_RELEASE: "0",
  };
  function command(args: string[], signIn: SignIn = "ready token"): Command {
    // A new principal has full buckets.
    const principal = {
      AZURE_CLIENT_ID: randomUUID(),
      ...(signIn === "ready token" && { GRAFT_ACCESS_TOKEN: randomUUID() }),
    };
    return { file: process.execPath, args: [cli, ...args], cwd, env: { ...env, ...principal } };
  }
  const up = (signIn?: SignIn): Command => command(["up", file, "--yes"], signIn);
  const plan = (signIn?: SignIn): Command => command(["plan", file, "--detailed-exitcode"], signIn);
  return {
    file,
    subscriptionId,
    env,
    command,
    plan,
    coldPlan(signIn) {
      rmSync(join(cwd, ".graft/cache"), { recursive: true, force: true });
      return plan(signIn);
    },
    up,
    throughApi: (args) => ({ ...command([]), args: [JITI, THROUGH_API, file, ...args] }),
    upWithChange() {
      env.BENCH_RELEASE = String(Number(env.BENCH_RELEASE) + 1);
      return up();
    },
  };
}
