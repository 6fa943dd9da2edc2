import { expect, it } from "vitest";
import { newProject, program } from "./testing/project.js";

const widget = (mode) =>
  program(`
    const id = \`/subscriptions/\${process.env.AZURE_SUBSCRIPTION_ID}/resourceGroups/rg/providers/Microsoft.Test/widgets/w\`;
    new GenericResource(stack, id, { apiVersion: "2024-01-01", body: { location: "westeurope", properties: { mode: "${mode}" } } });
  `);

it("prints a type's write rules with their sources, or that a search found none", async () => {
  const project = await newProject(widget("a"));
  expect(await project.ok("type", "Microsoft.Sql/servers")).toMatch(
    /goes to the child administrators\/ActiveDirectory.*\(azurerm mssql/s,
  );
  expect(await project.ok("type", "Microsoft.Network/virtualWans")).toMatch(
    /Write rules: None found in azurerm/,
  );
  expect(await project.ok("type", "Microsoft.Test/widgets")).toMatch(/No source has been searched/);
});

it("exits 1 when Azure accepts a write and keeps the old value", { timeout: 90_000 }, async () => {
  const project = await newProject(widget("a"));
  const { azure } = project;
  const group = `/subscriptions/${azure.subscriptionId}/resourceGroups/rg`;
  await azure.request("PUT", group, { location: "westeurope" });
  await project.ok("up", "--yes");
  const putBack = ({ path }) =>
    azure.request("PUT", path, { location: "westeurope", properties: { mode: "a" } });
  azure.inject({ kind: "hook", when: "after", match: { method: "PUT" }, run: putBack });
  project.write("infra.ts", widget("b"));
  const { code, stdout, stderr } = await project.graft("up", "--yes");
  expect(code).toBe(1);
  expect(stdout + stderr).toContain("did not change mode");
  expect(stdout).not.toMatch(/\b1 updated/);
});
