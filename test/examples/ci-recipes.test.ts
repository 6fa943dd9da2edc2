import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { groupProgram, newProject } from "../cli/testing/project.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** The steps of a recipe that run Graft. */
const stepsOf = (recipe) =>
  read(`examples/ci/${recipe}`)
    .split(/^ +- (?=\w+:)/m)
    .filter((step) => step.includes("npx --no graft"));

it("each step of the GitHub recipe names its identity, and leaves the sign-in to Graft", () => {
  const identities = stepsOf("github-actions.yml").map(
    (step) => /AZURE_CLIENT_ID: .*vars\.(\w+)/.exec(step)?.[1],
  );
  expect(identities).toEqual(["PLAN", "APPLY", "PLAN", "PLAN"].map((role) => `AZURE_${role}_CLIENT_ID`));
  expect(read("examples/ci/github-actions.yml")).toMatch(/^env:\n {2}AZURE_TENANT_ID:/m);
});

it("each step of the Azure Pipelines recipe has the token with which Graft renews its sign-in", () => {
  const step = expect.stringContaining("SYSTEM_ACCESSTOKEN: $(System.AccessToken)");
  expect(stepsOf("azure-pipelines.yml")).toEqual([step, step, step, step]);
});

/** A recipe's command that applies, and when and from where the step after it keeps files. `out` is the runner's folder. */
function applying(recipe: string): { command: string; when: string; kept: string } {
  const { jobs, stages } = parse(
    read(`examples/ci/${recipe}`).replace(
      /\$\{\{ runner\.temp \}\}|\$\(Build\.ArtifactStagingDirectory\)/g,
      "out",
    ),
  );
  const [up, keep] = (jobs?.apply ?? stages[1].jobs[0].strategy.runOnce.deploy).steps.slice(-2);
  return jobs
    ? { command: up.run, when: keep.if, kept: keep.with.path }
    : { command: up.inputs.inlineScript, when: keep.condition, kept: keep.publish };
}

it.each([
  ["github-actions.yml", "out/plan.json"],
  ["azure-pipelines.yml", "graft-plan/plan.json"],
])("%s always keeps the receipt, which undoes its run on another machine", async (recipe, planFile) => {
  const { command, when, kept } = applying(recipe);
  expect(when).toContain("always()");
  const project = await newProject(groupProgram());
  Object.assign(project.env, {
    RUNNER_TEMP: "out",
    BUILD_ARTIFACTSTAGINGDIRECTORY: "out",
    PIPELINE_WORKSPACE: ".",
  });
  await project.azure.request("PUT", project.groupId(), { location: "westeurope", tags: { by: "hand" } });
  project.write(planFile, "");
  await project.ok("plan", "--all", "--out", planFile);
  expect(await project.inShell(command.replace("npx --no ", ""))).toMatchObject({ code: 0 });
  expect(project.tags()).toEqual({ by: "hand", env: "dev" });

  rmSync(join(project.folder, ".graft/receipts"), { recursive: true, force: true });
  const [receipt] = readdirSync(join(project.folder, kept));
  await project.ok("undo", join(kept, receipt), "--yes");
  expect(project.tags()).toEqual({ by: "hand" });
});

it("the docs give both forms of GitHub's OIDC subject", () => {
  expect(read("docs/guides/ci.md")).toMatch(/`repo:OWNER@OWNER_ID\/REPO@REPO_ID`.*`repo:OWNER\/REPO`/s);
});
