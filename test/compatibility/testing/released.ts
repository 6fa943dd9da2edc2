import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type * as Graft from "graft-iac";
import type * as Azure from "graft-iac/azure";

/* Release 0.1.0, built from git history, for tests in which two versions share one ledger. */

const COMMIT = "6f079a8";
const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
/** Git ignores this folder, and from inside the repository the release finds the libraries that are installed. */
const FOLDER = join(ROOT, ".graft", "cache", `release-${COMMIT}`);
const SOURCES = ["package.json", "tsconfig.json", "tsconfig.build.json", "scripts", "src", "packages"];

/** Why the release cannot be built here, if so. */
export const whyNoRelease: string | undefined =
  existsSync(FOLDER) || spawnSync("git", ["cat-file", "-e", `${COMMIT}^{commit}`], { cwd: ROOT }).status === 0
    ? undefined
    : `commit ${COMMIT} is not in this checkout's git history`;

/** Only the bundle, with no declarations. Test files that build at once each use a folder of their own. */
function build(): void {
  mkdirSync(dirname(FOLDER), { recursive: true });
  const draft = mkdtempSync(`${FOLDER}-`);
  try {
    const archive = join(draft, "sources.tar");
    execFileSync("git", ["archive", "--output", archive, COMMIT, ...SOURCES], { cwd: ROOT });
    execFileSync("tar", ["-xf", "sources.tar"], { cwd: draft });
    const jiti = join(ROOT, "node_modules", "jiti", "lib", "jiti-cli.mjs");
    execFileSync(process.execPath, [jiti, "scripts/bundle.ts"], { cwd: draft });
    if (!existsSync(FOLDER)) renameSync(draft, FOLDER);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** The release's modules. They are typed as today's, so the compiler does not notice a name that they lack. */
export interface Release {
  /** `graft-iac`. */
  readonly graft: typeof Graft;
  /** `graft-iac/azure`. */
  readonly azure: typeof Azure;
  /** `graft-iac/azure/NAME`, such as `service<typeof import("graft-iac/azure/network")>("network")`. */
  service<Module>(name: string): Module;
  /** The file of the `graft` command. */
  readonly bin: string;
}

/** Builds the release the first time, which takes a few seconds. Skip the test if `whyNoRelease` is set. */
export function released(): Release {
  if (!existsSync(FOLDER)) build();
  const load = createRequire(join(FOLDER, "dist", "index.js"));
  return {
    graft: load("./src/index.js"),
    azure: load("./src/azure.js"),
    service: (name) => load(`./packages/providers/src/generated/resources/${name}.js`),
    bin: join(FOLDER, "dist", "packages", "cli", "src", "main.js"),
  };
}
