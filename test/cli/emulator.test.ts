import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { groupProgram, newProject, program } from "./testing/project.js";

const tagsOf = async (project, group = "rg") =>
  JSON.parse(await project.ok("emulator", "request", "GET", group)).tags;

it("keeps --emulator away from the real endpoint and every real ledger", async () => {
  const project = await newProject(groupProgram().replace("{ location", '{ ledger: "own", location'));
  project.env.GRAFT_LEDGER = "shared";
  delete project.env.AZURE_SUBSCRIPTION_ID;
  await project.ok("up", "--emulator", "--yes");
  expect(await project.ok("plan", "--emulator")).toContain("no changes");
  expect(project.azure.requests).toEqual([]);
  expect(readdirSync(project.folder).sort()).toEqual([".graft", "infra.ts"]);
  expect(readdirSync(join(project.folder, ".graft")).sort()).toEqual(["cache", "emulator"]);
  expect(project.read(".graft/emulator/.gitignore")).toBe("*\n");
});

it("is shared, with its ledger, by the projects that name one home", async () => {
  const platform = await newProject(groupProgram().replace('"shop"', '"platform"'));
  const shop = await newProject(
    program('ResourceGroup.existing(stack, stack.outputOf("platform", "name"), { tags: { team: "shop" } });'),
  );
  await platform.ok("up", "--emulator", "--yes");
  shop.env.GRAFT_EMULATOR_HOME = join(platform.folder, "misspelt");
  expect((await shop.graft("plan", "--emulator")).stderr).toMatch(/GRAFT_EMULATOR_HOME.*not a folder/);
  shop.env.GRAFT_EMULATOR_HOME = platform.folder;
  await shop.ok("up", "--emulator", "--yes");
  expect(await tagsOf(platform)).toEqual({ env: "dev", team: "shop" });
  expect((await platform.graft("destroy", "--emulator", "--yes")).code).toBe(3);
  await shop.ok("undo", "--emulator", "--yes");
  expect(await tagsOf(platform)).toEqual({ env: "dev" });
  expect(readdirSync(join(shop.folder, ".graft"))).toEqual(["cache"]);
});

it("loses nothing when runs start at once", async () => {
  const project = await newProject();
  const names = ["one", "two", "three"];
  for (const name of names)
    project.write(`${name}.ts`, groupProgram().replace('"shop"', `"${name}"`).replace('"rg"', `"${name}"`));
  await Promise.all(names.map((name) => project.ok("up", `${name}.ts`, "--emulator", "--yes")));
  for (const name of names) expect(await tagsOf(project, name)).toEqual({ env: "dev" });
  expect(JSON.parse(await project.ok("stack", "list", "--emulator", "--json"))).toHaveLength(3);
});

it("lets runs and plain HTTP share a served emulator, and keeps the state even after a kill", async () => {
  const project = await newProject(groupProgram());
  const server = project.start("emulator");
  const [endpoint] = await server.shows(/http:\/\/127\.0\.0\.1:\d+/);
  await project.ok("up", "--emulator", "--yes");
  await server.shows(/PUT .*\/rg 201/);
  expect((await project.graft("emulator")).stderr).toContain(`already served at ${endpoint}`);
  await fetch(`${endpoint}${project.groupId()}?api-version=2021-04-01`, {
    method: "PATCH",
    headers: { authorization: "Bearer any", "content-type": "application/json" },
    body: JSON.stringify({ tags: { env: "dev", by: "curl" } }),
  });
  server.child.kill("SIGKILL");
  await server.ended;
  await project.ok("emulator", "tag", "rg", "sum=1=1");
  expect(await tagsOf(project)).toEqual({ env: "dev", by: "curl", sum: "1=1" });
});

it("stops serving on Ctrl-C", async () => {
  const project = await newProject();
  const server = project.start("emulator");
  await server.shows(/Ctrl-C stops it/);
  server.child.kill("SIGINT");
  expect((await server.ended).code).toBe(0);
  expect(readdirSync(join(project.folder, ".graft/emulator"))).not.toContain("server.json");
});

it("sends a request, waits for its operation, and reports a refusal", async () => {
  const project = await newProject();
  const id = "rg/Microsoft.Network/virtualNetworks/v";
  const body = '{"location":"uksouth","properties":{"addressSpace":{"addressPrefixes":["10.0.0.0/16"]}}}';
  expect((await project.graft("emulator", "request", "PUT", id, body)).stderr).toContain(
    "404, ResourceGroupNotFound",
  );
  expect((await project.graft("emulator", "request", "PUT", "rg", "{oops")).stderr).toContain(
    "not valid JSON",
  );
  await project.ok("emulator", "request", "put", "rg", '{"location":"uksouth"}');
  const run = project.start("emulator", "request", "PUT", id, "-");
  run.child.stdin.end(body);
  expect(JSON.parse((await run.ended).stdout).properties.provisioningState).toBe("Succeeded");
});
