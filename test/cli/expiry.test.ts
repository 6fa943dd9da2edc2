import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { groupProgram, newProject } from "./testing/project.js";

const PREVIEW = `import { env, Stack } from "graft-iac"; import { ResourceGroup } from "graft-iac/azure/resources";
const stack = new Stack("pr-" + env("PR"), { location: "westeurope", expires: env("EXPIRES") });
new ResourceGroup(stack, stack.name, {});
export default stack;`;

it("lists expiries, sweeps the overdue, and destroys a preview whose program cannot load", async () => {
  const project = await newProject(PREVIEW);
  const first = await project.inShell("PR=1 EXPIRES=1ms graft up --yes && PR=2 EXPIRES=7d graft up --yes");
  expect(first.stdout).toContain(
    `Ledger ${join(project.folder, ".graft")} (the stack is new to this ledger)`,
  );
  expect(await project.ok("stack", "list")).toMatch(
    /LAST RUN +EXPIRES\npr-1 .* UTC \(expired\)\npr-2 .* UTC\n/,
  );

  const swept = JSON.parse(await project.ok("destroy", "--expired", "--yes", "--json"));
  expect(swept).toMatchObject([{ stack: "pr-1", resources: [{ action: "delete" }] }]);
  const { stdout, stderr } = await project.graft("destroy", "--stack", "pr-2", "--yes");
  expect(stderr).toContain("infra.ts does not load");
  expect(stdout).not.toContain("new to this ledger");
  expect(["pr-1", "pr-2"].map((name) => project.azure.get(project.groupId(name)))).toEqual([
    undefined,
    undefined,
  ]);
});

it("destroys a lasting stack with no program, but not past a program that is broken", async () => {
  const project = await newProject(groupProgram());
  await project.ok("up", "--yes");
  project.write("infra.ts", "retainOnDelete: true }");
  const broken = await project.graft("destroy", "--stack", "shop", "--yes");
  expect([broken.code, broken.stderr]).toEqual([1, expect.stringContaining("pass --no-program")]);
  rmSync(join(project.folder, "infra.ts"));
  expect(await project.ok("destroy", "--stack", "shop", "--yes")).toContain("1 deleted");
});
