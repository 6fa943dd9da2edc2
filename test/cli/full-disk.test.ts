import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { groupProgram, newProject } from "./testing/project.js";

const LONG_TAGS = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`tag${n}`, "x".repeat(250)]));

describe.skipIf(process.platform !== "linux")("output that cannot be written (needs /dev/full)", () => {
  it("fails the command with a message, and does not stop a run half way", async () => {
    const project = await newProject(groupProgram());
    for (const command of ["plan --json", "up --yes", "import rg"]) {
      const { code, stderr } = await project.inShell(`graft ${command} > /dev/full`);
      expect([command, code]).toEqual([command, 1]);
      expect(stderr).toMatch(/The output is incomplete.*ENOSPC/);
    }
    expect(project.tags()).toEqual({ env: "dev" });
  });

  it("fails when a file takes only a part, and leaves no half of --out behind", async () => {
    const project = await newProject();
    await project.azure.request("PUT", project.groupId(), { location: "westeurope", tags: LONG_TAGS });
    const redirected = await project.inShell("ulimit -f 1; graft import rg > cut.ts");
    expect(redirected).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("The output is incomplete"),
    });
    const saved = await project.inShell("ulimit -f 1; graft import rg --out whole.ts");
    expect(saved).toMatchObject({ code: 1, stderr: expect.stringContaining("Cannot write whole.ts") });
    expect(existsSync(join(project.folder, "whole.ts"))).toBe(false);
  });
});
