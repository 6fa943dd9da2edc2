import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { groupProgram, newProject, program } from "./testing/project.js";

const network = (args) =>
  `new VirtualNetwork(stack, "v", { resourceGroup: new ResourceGroup(stack, "rg", {}), ${args} });`;

describe("a bad program gets its cause and line, no stack trace and no write", () => {
  it.each([
    ["a throw", program('throw new Error("no quota");'), /no quota\n.*infra\.ts:4$/m],
    ["a thrown string", program('throw "oops";'), /threw oops/],
    ["a syntax error", program("const = 1;"), /Syntax error: Unexpected token.*\n.*infra\.ts:4$/m],
    ["a missing module", program('import "./nowhere";'), /Cannot find module '\.\/nowhere'\n.*infra\.ts:4$/m],
    [
      "an unknown namespace",
      program('import "graft-iac/azure/nope";'),
      /no module "graft-iac\/azure\/nope".*infra\.ts:4.*GenericResource/s,
    ],
    [
      "a misspelt class",
      program('import { Vnet } from "graft-iac/azure/network"; new Vnet();'),
      /Vnet is not exported.*infra\.ts:4/s,
    ],
    ["a bad name", program('new ResourceGroup(stack, "a/b", {});'), /a\/b.*infra\.ts:4/s],
    ["a misspelt property", program(network("subnet: []")), /(?=.*subnets)(?=.*infra\.ts:4)/s],
    [
      "a duplicate key",
      program(network('subnets: [{ name: "a" }, { name: "a" }]')),
      /(?=.*subnets)(?=.*infra\.ts:4)/s,
    ],
    [
      "an output in a string",
      program('"" + new ResourceGroup(stack, "rg", {}).location;'),
      /(?=.*interpolate)(?=.*infra\.ts:4)/s,
    ],
    [
      "a throw in apply",
      program('stack.output("x", stack.tenantId.apply(() => { throw new Error("mine"); }));'),
      /mine.*infra\.ts:4/s,
    ],
    [
      "a throw further down in a resource's async callback",
      program(network('tags: { a: stack.tenantId.apply(async () => {\nawait 1;\nJSON.parse("{");\n}) }')),
      /apply\(\) failed.*JSON.*resource: rg\/.*\/v\n.*infra\.ts:6$/ms,
    ],
    [
      "a throw that quotes a secret",
      program('stack.output("x", secret("s3cr3t").apply(JSON.parse));'),
      /^(?!.*s3cr3t).*withheld.*infra\.ts:4/s,
    ],
    [
      "a missing part of interpolate",
      program(
        'import { interpolate } from "graft-iac"; stack.output("x", interpolate(["a", ""], undefined));',
      ),
      /Part 1 of interpolate.*infra\.ts:4/s,
    ],
    [
      "an output of a stack that is not deployed",
      program('stack.output("x", stack.outputOf("base", "y"));'),
      /no stack "base".*infra\.ts:4.*Deploy that stack first/s,
    ],
    [
      "a parent from a stack that is not deployed",
      program(
        'import { Subnet } from "graft-iac/azure/network"; new Subnet(stack, "a", { parent: stack.outputOf("base", "y") });',
      ),
      /^Error: The ledger has no stack "base".*\n {2}program: +infra\.ts:4\n {2}Deploy that stack first/,
    ],
    [
      "a cycle",
      program(`const a = new ResourceGroup(stack, "a", { tags: { other: ResourceGroup.id(stack, "b") } });
        new ResourceGroup(stack, "b", {}, { dependsOn: [a] });`),
      /circle: a → b → a\..*infra\.ts:4/s,
    ],
    [
      "a malformed id",
      program('new GenericResource(stack, "/subscriptions/x/oops", { apiVersion: "2024-01-01", body: {} });'),
      /oops.*infra\.ts:4/s,
    ],
    ["a name with ?", program('new ResourceGroup(stack, "a?b", {});'), /a\?b.*infra\.ts:4/s],
    ["the name ..", program('new ResourceGroup(stack, "..", {});'), /"\.\.".*infra\.ts:4/s],
    ["no stack", program("", "{}"), /exports no stack.*export default stack/s],
    ["an empty file", "", /exports no stack/],
    ["a stranger in the array", program("", "[stack, undefined]"), /not a stack/],
    ["a promise that never settles", program("await new Promise(() => {});"), /never settles/],
    ["UTF-16", Buffer.from(`\ufeff${groupProgram()}`, "utf16le"), /not saved as UTF-8/],
    ["Windows-1252", Buffer.from(groupProgram({ city: "Zürich" }), "latin1"), /not saved as UTF-8/],
  ])("%s", async (_, source, message) => {
    const project = await newProject();
    project.write("infra.ts", source);
    const { code, stdout, stderr } = await project.graft("up", "--yes");
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at |node_modules|dist\//m);
    expect({ code, stdout, writes: project.azure.writes() }).toEqual({ code: 1, stdout: "", writes: [] });
  });

  it.each([
    ["tags.json", '{ "owner": "Zoë" }'],
    ["tags.cjs", 'module.exports = { owner: "Zoë" };'],
  ])("an imported %s in Windows-1252", async (name, text) => {
    const project = await newProject(program(`import tags from "./${name}"; void tags.owner;`));
    project.write(name, Buffer.from(text, "latin1"));
    const { code, stderr } = await project.graft("plan");
    expect(stderr).toMatch(/not saved as UTF-8/);
    expect({ code, named: stderr.includes(name) }).toEqual({ code: 1, named: true });
    project.write(name, text);
    expect((await project.graft("plan")).code).toBe(0);
  });

  it("points into an imported file", async () => {
    const project = await newProject(program('import { make } from "./lib/my parts.js"; make();'));
    project.write("lib/my parts.ts", "export function make(): void {\n  (undefined as any).x;\n}\n");
    expect((await project.graft("plan")).stderr).toMatch(/program: +lib.my parts\.ts:2$/m);
  });
});

it("names a missing file, and the = that --force needs", async () => {
  const project = await newProject();
  expect((await project.graft("plan")).stderr).toMatch(/no file infra\.ts.*graft init/s);
  expect((await project.graft("up", "--force", project.groupId())).stderr).toContain("--force=ID");
});

it("loads a program and rules whose extensions are in capitals", async () => {
  const project = await newProject();
  project.write("tags.ts", 'export const tags: Record<string, string> = { env: "dev" };');
  project.write(
    "INFRA.TS",
    program('import { tags } from "./tags"; new ResourceGroup(stack, "rg", { tags: await tags });'),
  );
  project.write(
    "RULES.MTS",
    `import { type Rule, rule } from "graft-iac";
const rules: Rule[] = [rule("has-owner", "*", () => "It has no owner.")];
export default rules;`,
  );
  await project.ok("up", "INFRA.TS", "--yes");
  expect(project.tags()).toEqual({ env: "dev" });
  expect(await project.ok("plan", "INFRA.TS", "--rules", "RULES.MTS")).toContain("It has no owner.");
});

it("names a missing subscription, and takes --subscription before the program loads", async () => {
  const project = await newProject(groupProgram());
  delete project.env.AZURE_SUBSCRIPTION_ID;
  expect(await project.graft("plan")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--subscription"),
  });
  const subscriptionId = "11111111-2222-4333-8444-555555555555";
  expect(JSON.parse(await project.ok("plan", "--json", "--subscription", subscriptionId))).toMatchObject({
    subscriptionId,
  });
});

it.each([
  ["infra.ts", `\ufeff${groupProgram({ city: "Zürich" }).replaceAll("\n", "\r\n")}`],
  ["my stacks/infra.mts", groupProgram({ city: "Zürich" })],
  [
    "infra.cts",
    `const { Stack } = require("graft-iac"); const { ResourceGroup } = require("graft-iac/azure/resources");
    module.exports = new Stack("shop", { location: "westeurope" });
    new ResourceGroup(module.exports, "rg", { tags: { city: "Zürich" } });`,
  ],
])("runs %s", async (file, source) => {
  const project = await newProject();
  project.write(file, source);
  await project.ok("up", file, "--yes");
  expect(project.tags()).toEqual({ city: "Zürich" });
});

it("keeps a program's logging out of stdout, and ends despite its timers", async () => {
  const project = await newProject(program('console.log("hello"); setInterval(() => {}, 1000); await 1;'));
  const { stdout, stderr } = await project.graft("plan", "--json");
  expect(JSON.parse(stdout).stack).toBe("shop");
  expect(stderr).toBe("hello\n");
});

it("loads only the namespaces that the program imports, and no SDK, emulator or terminal library", async () => {
  const project = await newProject(groupProgram().replace(/import \{ VirtualNetwork.*/, ""));
  project.env.NODE_V8_COVERAGE = "loaded";
  await project.ok("plan");
  const [file] = readdirSync(join(project.folder, "loaded"));
  const loaded = JSON.parse(project.read(`loaded/${file}`)).result.map(({ url }) => url);
  expect(loaded.filter((url) => url.includes("/generated/resources/")).map((url) => basename(url))).toEqual([
    "resources.js",
  ]);
  expect(loaded.filter((url) => /packages\/emulator|log-update|wrap-ansi/.test(url))).toEqual([]);
  const ownFiles = loaded.filter((url) => url.includes("/chunks/"));
  const holdsSdk = (url) =>
    /class (AzureCliCredential|BlobClient)|(AzureCliCredential|BlobClient) = class/.test(
      readFileSync(new URL(url), "utf8"),
    );
  expect(ownFiles.filter(holdsSdk)).toEqual([]);
});
