import { execFile } from "node:child_process";
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, it } from "vitest";
import { cleanEnvironment } from "../../cli/testing/project.js";
import { installBicep, needsBicep } from "../../templates/testing/bicep.js";
import { TEMPLATES } from "./programs.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const INSTALL_MS = 900_000;
export const MOST_BYTES = 20_000_000;
export const NPM_INSTALL = ["install", "--no-audit", "--no-fund", "--prefer-offline"];

// A script that npm runs passes its settings down, and they would point a nested npm at this repository.
const ENV = Object.fromEntries(
  Object.entries(cleanEnvironment()).filter(
    ([name]) => !/^npm_(config_(local_prefix|prefix|loglevel)$|package_|lifecycle_)/.test(name),
  ),
);

/** A user's folder. */
export class Folder {
  constructor(readonly path: string) {
    mkdirSync(path, { recursive: true });
  }

  /** A folder whose path has a space, and which goes when the file's tests end. */
  static scratch(): Folder {
    const path = realpathSync(mkdtempSync(join(tmpdir(), "graft test-")));
    afterAll(() => rmSync(path, { recursive: true, force: true }));
    return new Folder(path);
  }

  below(name: string): Folder {
    return new Folder(join(this.path, name));
  }

  /** Writes files. One that is not text is written as JSON. */
  write(files: Record<string, unknown>): this {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, name)), { recursive: true });
      writeFileSync(join(this.path, name), typeof content === "string" ? content : JSON.stringify(content));
    }
    return this;
  }

  /** Runs a command that must exit with `code`. */
  run(
    command: string,
    args: string[],
    { code = 0, env = {} } = {},
  ): Promise<{ stdout: string; stderr: string }> {
    return new Promise<{ exit: unknown; stdout: string; stderr: string }>((resolve) => {
      execFile(command, args, { cwd: this.path, env: { ...ENV, ...env } }, (error, stdout, stderr) =>
        resolve({ exit: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      );
    }).then(({ exit, stdout, stderr }) => {
      expect(exit, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(code);
      return { stdout, stderr };
    });
  }

  /** Runs the `graft` that is installed here, and gives its stdout. */
  async graft(words: string, code = 0, env = {}): Promise<string> {
    return (await this.run(join(this.path, "node_modules/.bin/graft"), words.split(" "), { code, env }))
      .stdout;
  }

  /** Runs one of the workspace's compilers, such as `typescript54`. */
  async tsc(compiler: string, ...args: string[]): Promise<void> {
    await this.run(process.execPath, [join(ROOT, "node_modules", compiler, "bin/tsc"), ...args]);
  }

  installedBytes(): number {
    const modules = join(this.path, "node_modules");
    return readdirSync(modules, { recursive: true }).reduce(
      (sum, file) => sum + lstatSync(join(modules, file)).size,
      0,
    );
  }
}

export const manifest = (type = "module") => ({ "package.json": { name: "estate", private: true, type } });

export async function deploysInBothKindsOfProject(project: Folder): Promise<void> {
  await project.graft("init");
  for (const type of ["commonjs", "module"]) {
    project.write(manifest(type));
    rmSync(join(project.path, ".graft"), { recursive: true, force: true });
    expect(await project.graft("up --emulator --yes")).toContain("2 created");
  }
}

/** Adds the tests that the `graft` which is installed in a project deploys a template, in each language. */
export function itDeploysTemplates(project: Folder): void {
  const deploys = async (file: keyof typeof TEMPLATES, env = {}): Promise<void> => {
    project.write({ [file]: TEMPLATES[file] });
    const group = `rg-${file}`;
    await project.graft(`up ${file} -g ${group} -l westeurope -p owner=shop --emulator --yes`, 0, env);
    const id = `${group}/Microsoft.ManagedIdentity/userAssignedIdentities/id-shop`;
    expect(JSON.parse(await project.graft(`emulator request GET ${id}`)).tags).toEqual({ owner: "shop" });
  };
  it("deploys a template in JSON", () => deploys("main.json"));
  it("deploys a template in Bicep", async (context) => {
    needsBicep(context);
    const tools = join(project.path, "tools");
    installBicep(tools);
    await deploys("main.bicep", { PATH: `${tools}${delimiter}${ENV.PATH}` });
  });
}
