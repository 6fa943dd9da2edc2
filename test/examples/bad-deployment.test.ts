import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { newProject } from "../cli/testing/project.js";

it("a bad deployment is undone from the command line, and a later edit stays", async () => {
  const project = await newProject(
    readFileSync(new URL("../../examples/bad-deployment/infra.ts", import.meta.url), "utf8"),
  );
  const app = `${project.groupId("rg-checkout")}/providers/Microsoft.App/containerApps/web`;
  const template = () => project.azure.get(app)?.properties.template;
  const edit = (changes: object) =>
    project.azure.request("PATCH", app, { properties: { template: changes } });
  project.env.API_KEY = "SECRET-one";
  expect(await project.ok("up", "--yes")).not.toContain("graft undo");
  await edit({ scale: { minReplicas: 5 } });

  Object.assign(project.env, { IMAGE: "web:2", API_KEY: "SECRET-two" });
  const [, receipt = ""] =
    /passed 1 guard\. To undo it:\n +npx graft undo (\S+)\n$/.exec(
      await project.ok("up", "--yes", "--force"),
    ) ?? [];
  expect(project.read(".graft/receipts/.gitignore")).toBe("*\n");
  await edit({ containers: [{ ...template().containers[0], env: [{ name: "DEBUG", value: "1" }] }] });

  const unasked = await project.graft("undo", receipt);
  expect([unasked.code, unasked.stdout]).toEqual([
    3,
    expect.stringMatching(/Not undone:\n.*secrets\[api-key\]\.value/),
  ]);
  const undone = JSON.parse(await project.ok("undo", "--yes", "--json"));
  expect(undone).toMatchObject({ stack: "checkout", undoes: { operation: "up" }, notUndone: [{ id: app }] });
  expect(template()).toMatchObject({
    scale: { minReplicas: 5 },
    containers: [{ image: "web:1", env: [{ name: "DEBUG" }] }],
  });

  expect(await project.ok("history", "web")).toMatch(/no such run.*GROUP\/NAMESPACE\/TYPE\/NAME/s);
  const history = await project.ok("history", "rg-checkout/Microsoft.App/containerApps/web");
  expect(history.match(/\w+ checkout +\w+/g)).toEqual([
    "undo checkout  done",
    "up checkout  done",
    "up checkout  done",
  ]);
  expect(history).toMatch(/forced: .* at template\.scale\.minReplicas/);
  const files = readdirSync(join(project.folder, ".graft"), { recursive: true, encoding: "utf8" }).filter(
    (name) => name.endsWith(".json"),
  );
  expect(files.filter((name) => /^(receipts|history)/.test(name))).toHaveLength(6);
  expect(files.map((name) => project.read(join(".graft", name))).join()).not.toContain("SECRET");
});
