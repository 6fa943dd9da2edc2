import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Emulator, startEmulator } from "graft-iac/emulator";
import { onTestFinished } from "vitest";

const BIN = fileURLToPath(new URL("../../../dist/packages/cli/src/main.js", import.meta.url));
const TERMINAL = fileURLToPath(new URL("terminal.cjs", import.meta.url));

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  ended: Promise<Outcome>;
  /** Resolves with the match once either stream has shown it. */
  shows(pattern: RegExp): Promise<RegExpExecArray>;
}

/** This process's environment, less all that could lead a command to an account or change its output. */
export function cleanEnvironment(): NodeJS.ProcessEnv {
  const own = /^(AZURE_|GRAFT_|CI$|NO_COLOR|FORCE_COLOR|NODE_OPTIONS|NODE_PATH)/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name)));
}

/** A folder whose path has a space. It goes when the test ends. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "graft test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function start(command: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): Running {
  const child = spawn(command, args, { cwd, env });
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (chunk) => {
      seen[name] += chunk;
      child.emit("output");
    });
  }
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = once(child, "close").then(([code]) => ({ code, ...seen }));
  const shows = (pattern: RegExp): Promise<RegExpExecArray> =>
    new Promise((resolve, reject) => {
      const look = (): void => {
        const match = pattern.exec(seen.stdout + seen.stderr);
        if (match) resolve(match);
      };
      child.on("output", look);
      look();
      ended.then(() => reject(new Error(`It ended without ${pattern}:\n${seen.stdout}${seen.stderr}`)));
    });
  return { child, ended, shows };
}

/** A user's folder, with the built command pointed at an emulator that stands in for Azure. */
export class Project {
  readonly folder = scratchFolder();
  readonly env: NodeJS.ProcessEnv;

  constructor(readonly azure: Emulator) {
    this.env = {
      ...cleanEnvironment(),
      TERM: "xterm",
      AZURE_CONFIG_DIR: join(this.folder, "no-azure-cli"),
      AZURE_SUBSCRIPTION_ID: azure.subscriptionId,
      GRAFT_ENDPOINT: azure.endpoint,
      GRAFT_ACCESS_TOKEN: azure.token,
    };
  }

  groupId(name = "rg"): string {
    return `/subscriptions/${this.azure.subscriptionId}/resourceGroups/${name}`;
  }

  /** The group's tags, by a read that the command has no part in. */
  tags(name = "rg"): unknown {
    return this.azure.get(this.groupId(name))?.tags;
  }

  write(name: string, content: string | Buffer): void {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), content);
  }

  read(name: string): string {
    return readFileSync(join(this.folder, name), "utf8");
  }

  start(...args: string[]): Running {
    return start(process.execPath, [BIN, ...args], this.folder, this.env);
  }

  onTerminal(...args: string[]): Running {
    return start(process.execPath, ["--require", TERMINAL, BIN, ...args], this.folder, this.env);
  }

  /** Runs a line of `sh` in which `graft` is the command, for redirections and limits. */
  inShell(line: string): Promise<Outcome> {
    const env = { ...this.env, NODE: process.execPath, BIN };
    return start("sh", ["-c", `graft() { "$NODE" "$BIN" "$@"; }; ${line}`], this.folder, env).ended;
  }

  graft(...args: string[]): Promise<Outcome> {
    return this.start(...args).ended;
  }

  /** Runs a command that must succeed, and gives its stdout. */
  async ok(...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.graft(...args);
    if (code !== 0) throw new Error(`graft ${args.join(" ")} exited ${code}:\n${stdout}${stderr}`);
    return stdout;
  }
}

export async function newProject(source?: string): Promise<Project> {
  const azure = await startEmulator();
  onTestFinished(() => azure.close());
  const project = new Project(azure);
  if (source !== undefined) project.write("infra.ts", source);
  return project;
}

/** A program of one stack, `shop`. The body starts on line 4. */
export function program(body: string, exported = "stack"): string {
  return `import { Stack, secret } from "graft-iac"; import { GenericResource, Tags } from "graft-iac/azure";
import { ResourceGroup } from "graft-iac/azure/resources"; import { VirtualNetwork } from "graft-iac/azure/network";
const stack = new Stack("shop", { location: "westeurope" });
${body}
export default ${exported};
`;
}

/** A program of one group, `rg`. */
export function groupProgram(tags: Record<string, string> = { env: "dev" }): string {
  return program(`const group = new ResourceGroup(stack, "rg", { tags: ${JSON.stringify(tags)} });
stack.output("name", group.name);`);
}
