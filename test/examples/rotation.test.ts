import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { newProject } from "../cli/testing/project.js";
import { examplePath } from "./testing/load.js";

it("each new key restarts the app exactly once, also when the run is killed and repeated", async () => {
  const project = await newProject(readFileSync(examplePath("rotation/infra.ts"), "utf8"));
  const { azure } = project;
  const restarts = () =>
    azure.requests.filter(({ path }) => /revisions\/api--\d+\/restart$/.test(path)).length;

  /** Kills an `up` once Azure has carried out one request, before the answer reaches it. */
  async function killedAt(key: string, match: { method: string; path: string }) {
    project.env.API_KEY = key;
    const run = project.start("up", "--yes");
    const kill = () => run.child.kill("SIGKILL") && run.ended;
    azure.inject({ kind: "hook", when: "after", run: kill, match: { ...match, times: 1 } });
    const { code, stdout } = await run.ended;
    expect(code).toBeNull();
    await azure.idle();
    return stdout;
  }

  project.env.API_KEY = "first-key";
  expect([await project.ok("up", "--yes"), restarts()]).toEqual([
    expect.not.stringContaining("restart is needed"),
    1,
  ]);

  expect(await killedAt("second-key", { method: "PATCH", path: "containerApps/api" })).toContain(
    "a restart is needed",
  );
  expect(restarts()).toBe(1);
  expect(await project.ok("up", "--yes")).toMatch(/ran .*revisions\/api--\d+\/restart/);
  expect(restarts()).toBe(2);

  await killedAt("third-key", { method: "POST", path: "/restart" });
  const repeated = await project.graft("up", "--yes");
  expect([repeated.code, repeated.stdout]).toEqual([3, expect.stringContaining("--assume-ran")]);
  await project.ok("up", "--yes", "--assume-ran");
  expect([await project.ok("plan"), restarts()]).toEqual([expect.stringContaining("no changes"), 3]);
});
