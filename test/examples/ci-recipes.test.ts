import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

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

it("the docs give both forms of GitHub's OIDC subject", () => {
  expect(read("docs/guides/ci.md")).toMatch(/`repo:OWNER@OWNER_ID\/REPO@REPO_ID`.*`repo:OWNER\/REPO`/s);
});
