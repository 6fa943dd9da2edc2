import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { commandLine } from "../packages/cli/src/command-line.js";
import { splitLimitedFlags } from "../packages/cli/src/flags.js";
import { newProject, scratchFolder } from "./cli/testing/project.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const read = (path: string) => readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n");
const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  "examples/README.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const BLOCK = /^```(\w*)\n(.*?)^```$/gms;
const blocks = PAGES.flatMap((page) =>
  [...read(page).matchAll(BLOCK)].map(([, language, code]) => ({ page, language, code })),
);
const GRAFT = /^(?:npx graft|graft|node dist\/\S+main\.js) (.*)/;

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

// A `ts` block is the file that its first line names. A `text` block is part of what the last command printed.
it("replays the tutorial, with its exit codes and its output", async () => {
  const project = await newProject();
  const steps = blocks.filter(({ page, code }) => page === "docs/tutorial.md" && !code.includes("az login"));
  let printed = "";
  for (const { language, code } of steps) {
    if (language === "ts") project.write(/^\/\/ (\S+)/.exec(code)[1], code);
    if (language === "text") expect(comparable(printed)).toContain(comparable(code));
    if (language !== "sh") continue;
    for (const [, command, exitCode = "0"] of code.matchAll(/^npx (graft .*?)(?: +# exits (\d))?$/gm)) {
      const outcome = await project.inShell(`${command} 2>&1`);
      printed = outcome.stdout;
      expect(outcome.code, `${command}\n${printed}`).toBe(Number(exitCode));
    }
  }
  expect(printed).toContain("2 deleted");
}, 120_000);

it("runs the README's first commands", async () => {
  const project = await newProject();
  const walk = blocks.find(({ page, code }) => page === "README.md" && code.includes("graft init"));
  const commands = commandsIn(walk.code).flatMap((command) => GRAFT.exec(command)?.[1] ?? []);
  expect(commands).toEqual(["init", "up --emulator"]);
  await project.ok("init");
  expect(await project.ok("up", "--emulator", "--yes")).toContain("2 created");
});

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
