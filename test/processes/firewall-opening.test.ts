import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { newProject } from "../cli/testing/project.js";
import { examplePath } from "../examples/testing/load.js";
import { ACCOUNT, valuesOf } from "../harness/bodies.js";

it("two jobs overlap and one is killed, and after the sweep the account is as closed as it was", async () => {
  const project = await newProject(readFileSync(examplePath("firewall-opening/infra.ts"), "utf8"));
  const { azure } = project;
  const id = `${project.groupId("rg-data")}/providers/Microsoft.Storage/storageAccounts/stshared`;
  const networkAcls = { defaultAction: "Deny", ipRules: [{ value: "198.51.100.1" }] };
  await azure.request("PUT", project.groupId("rg-data"), { location: "westeurope" });
  await azure.request("PUT", id, {
    ...ACCOUNT,
    location: "westeurope",
    properties: { publicNetworkAccess: "Disabled", networkAcls },
  });
  const account = () => azure.get(id).properties;
  const closed = account();
  const asJob = (JOB: string) =>
    Object.assign(project.env, { JOB, RUNNER_IP: `203.0.113.${JOB}`, EXPIRES: "1s" });

  // The first job dies after its write has taken effect, and before it gets the answer.
  asJob("1");
  const killed = project.start("up", "--yes");
  const kill = () => killed.child.kill("SIGKILL") && killed.ended;
  azure.inject({ kind: "hook", when: "after", run: kill, match: { method: "PATCH", times: 1 } });
  expect((await killed.ended).code).toBeNull();

  asJob("2");
  await project.ok("up", "--yes");
  expect(valuesOf(account().networkAcls.ipRules)).toEqual(["198.51.100.1", "203.0.113.1", "203.0.113.2"]);
  await project.ok("destroy", "--yes");
  expect(account().publicNetworkAccess).toBe("Enabled");

  await sleep(1100);
  await project.ok("destroy", "--expired", "--yes");
  expect(account()).toEqual(closed);
});
