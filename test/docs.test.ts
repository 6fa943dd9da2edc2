import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { commandLine } from "../packages/cli/src/command-line.js";
import { splitLimitedFlags } from "../packages/cli/src/flags.js";
import { newProject, type Project, scratchFolder } from "./cli/testing/project.js";
import { installBicep, needsBicep } from "./templates/testing/bicep.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const read = (path: string) => readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n");
const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  "CHANGELOG.md",
  "examples/README.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const BLOCK = /^```(\w*)\n(.*?)^```$/gms;
const blocks = PAGES.flatMap((page) =>
  [...read(page).matchAll(BLOCK)].map(([, language, code]) => ({ page, language, code })),
);
const GRAFT = /^(?:npx graft|graft|node \S*dist\/\S+main\.js) (.*)/;

/** The commands of a shell block, less their variables, comments and redirections. */
function commandsIn(code: string): string[] {
  const lines = code.replaceAll("\\\n", " ").split("\n");
  return lines
    .map((line) =>
      line
        .replace(/^(export )?(\w+=\S+ *)+/, "")
        .replace(/(^|\s)[#>].*/, "")
        .trim(),
    )
    .filter(Boolean);
}

it("marks each code block as TypeScript, Bicep, shell or output", () => {
  expect(blocks.filter(({ language }) => !["ts", "bicep", "sh", "text"].includes(language))).toEqual([]);
});

it("type-checks every TypeScript block", () => {
  const folder = scratchFolder();
  for (const name of ["node_modules", "packages"])
    symlinkSync(join(ROOT, name), join(folder, name), "junction");
  const files = blocks.flatMap(({ page, language, code }, index) => {
    const name = `${page.replaceAll("/", "-")}-${index}.mts`;
    if (language === "ts") writeFileSync(join(folder, name), code);
    return language === "ts" ? [name] : [];
  });
  const config = { extends: join(ROOT, "tsconfig.base.json"), compilerOptions: { noEmit: true }, files };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);
});

it("names only commands, flags, scripts and test files that exist", () => {
  const { scripts } = JSON.parse(read("package.json"));
  const disarm = (command) => {
    command.configureOutput({ writeErr: () => {} }).action(() => {});
    return [command, ...command.commands.map(disarm)][0];
  };
  for (const command of blocks.flatMap(({ language, code }) => (language === "sh" ? commandsIn(code) : []))) {
    const words = GRAFT.exec(command)?.[1].match(/'[^']*'|"[^"]*"|\S+/g);
    if (words) {
      const parse = () =>
        disarm(commandLine("1.0.0", () => {})).parse(splitLimitedFlags(words), { from: "user" });
      expect(parse, command).not.toThrow();
    }
    const script = /^npm (?:run )?(?!init|install|pack)([\w:]+)/.exec(command)?.[1];
    if (script) expect(scripts, command).toHaveProperty([script]);
    for (const path of command.match(/(?<= )(?:packages|test|examples)\/\S+/g) ?? []) {
      expect(existsSync(join(ROOT, path)), command).toBe(true);
    }
  }
});

/** Output less what differs between two runs: durations, the ids of runs and the project's folder. */
function comparable(output: string): string {
  return output
    .replace(/\d+(\.\d)?s\b/g, "TIME")
    .replace(/\d{8}-\d{6}-[0-9a-f]{8}/g, "RUN")
    .replace(/^Ledger .*\/\.graft/gm, "Ledger .graft");
}

/** A folder whose `bicep` is the real compiler, kept off the network. */
async function projectWithBicep(): Promise<Project> {
  const project = await newProject();
  const bin = join(project.folder, "bin");
  installBicep(bin);
  project.env.PATH = `${bin}${delimiter}${project.env.PATH}`;
  return project;
}

/**
 * Plays a page's `init` and its commands for the emulator, and gives what the last one printed. A block of code is the
 * file that its first line names. A `text` block is part of what the command before it printed.
 */
async function replay(page: string, project: Project): Promise<string> {
  let printed = "";
  for (const { language, code } of blocks.filter((block) => block.page === page)) {
    const file = /^\/\/ (\S+)\n/.exec(code)?.[1];
    if (file) project.write(file, code);
    if (language === "text") expect(comparable(printed)).toContain(comparable(code));
    if (language !== "sh") continue;
    const lines = code
      .replaceAll("\\\n", " ")
      .matchAll(/^(\w+=\S+ )?npx (graft .*?)(?: +# (?:exits (\d)|.*))?$/gm);
    for (const [, variable, command, exitCode = "0"] of lines) {
      if (!/emulator|^graft init/.test(command)) continue;
      const outcome = await project.inShell(`${variable ? `export ${variable}; ` : ""}${command} 2>&1`);
      printed = outcome.stdout;
      expect(outcome.code, `${command}\n${printed}`).toBe(Number(exitCode));
    }
  }
  return printed;
}

it("replays the tutorial, which leaves no stack and no group behind", async () => {
  const project = await newProject();
  await replay("docs/tutorial.md", project);
  expect(JSON.parse(await project.ok("stack", "list", "--emulator", "--json"))).toEqual([]);
  expect(JSON.parse(await project.ok("inventory", "--emulator", "--json")).resources).toEqual([]);
}, 120_000);

it.each([
  ["docs/guides/teams.md", "subnets[shop]"],
  ["docs/guides/undo.md", "1 updated"],
])(
  "replays %s",
  async (page, ending) => {
    expect(await replay(page, await newProject())).toContain(ending);
  },
  120_000,
);

it("replays the guide to adopting a Bicep deployment, whose policy ends its guard", async (context) => {
  needsBicep(context);
  const page = "docs/guides/bicep.md";
  const project = await projectWithBicep();
  await replay(page, project);
  const policy = blocks.find((block) => block.page === page && block.code.startsWith("metadata"));
  project.write("main.bicep", project.read("main.bicep") + policy.code);
  await project.ok("up", "main.bicep", "-g", "rg-shop", "-p", "sku=Standard_GRS", "--emulator", "--yes");
}, 120_000);

/** The words of each `graft` command in the README's shell block that has this text. */
function readmeCommands(text: string): string[][] {
  const { code } = blocks.find(({ page, code }) => page === "README.md" && code.includes(text));
  return commandsIn(code).map((command) => GRAFT.exec(command)[1].split(" "));
}

it("runs the README's first commands for TypeScript", async () => {
  const project = await newProject();
  const [init, up] = readmeCommands("graft init");
  await project.ok(...init);
  expect(await project.ok(...up, "--yes")).toContain("2 created");
});

it("runs the README's first command for a template, with no resource group yet", async (context) => {
  needsBicep(context);
  const project = await projectWithBicep();
  project.write("main.bicep", blocks.find(({ code }) => code.startsWith("// main.bicep")).code);
  const [up] = readmeCommands("main.bicep");
  expect(await project.ok(...up, "--yes")).toContain("2 created");
}, 60_000);

it("lists every page in the README", () => {
  const pages = PAGES.filter((page) => page.startsWith("docs/"));
  expect(pages.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

it("links only to pages and headings that exist", () => {
  const anchorsOf = (page: string) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [
      ...read(page)
        .replace(BLOCK, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const isThere = existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return isThere ? [] : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});
