import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, it } from "vitest";
import {
  deploysInBothKindsOfProject,
  Folder,
  INSTALL_MS,
  itDeploysTemplates,
  MOST_BYTES,
  manifest,
  NPM_INSTALL,
  ROOT,
} from "./testing/folders.js";

const scratch = Folder.scratch();
const project = scratch.below("my project").write(manifest());

beforeAll(async () => {
  const sources = scratch.below("sources");
  const isSource = (path) => !["node_modules", "dist", ".git", ".graft"].includes(basename(path));
  cpSync(ROOT, sources.path, {
    recursive: true,
    filter: (path) => join(path, "/") === ROOT || isSource(path),
  });
  const settings = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
  for (const words of ["init -q", "add -A", "commit -q -m sources"]) {
    await sources.run("git", `${settings} ${words}`.split(" "));
  }
  await project.run("npm", [...NPM_INSTALL, `git+${pathToFileURL(sources.path)}`]);
}, INSTALL_MS);

it("installs from a git URL, which builds it from the committed files", { timeout: INSTALL_MS }, async () => {
  expect(project.installedBytes()).toBeLessThan(MOST_BYTES);
  await deploysInBothKindsOfProject(project);
  await project.tsc("typescript", "-p", ".");
});

itDeploysTemplates(project);
