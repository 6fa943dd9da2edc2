// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Bicep has the same syntax
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { installBicep, needsBicep } from "./testing/bicep.js";
import { failureOf, planOf, projectWith, withBicep } from "./testing/projects.js";

it("says how to get the compiler when there is none", async () => {
  const project = await projectWith({ "main.bicep": "" });
  project.env.PATH = ".";
  // One in the working folder could be anybody's.
  symlinkSync(process.execPath, join(project.folder, "bicep"));
  expect(await failureOf(project, "plan main.bicep -g rg")).toMatch(
    /main.bicep needs the Bicep compiler.*az bicep install/s,
  );
});

describe("with the compiler", () => {
  beforeEach(needsBicep);

  it("finds the one that az installed", async () => {
    const project = await projectWith({ "main.bicep": "output a int = 1" });
    installBicep(join(project.env.AZURE_CONFIG_DIR, "bin"));
    project.env.PATH = "/nowhere";
    expect((await planOf(project, "main.bicep -g rg")).outputs).toEqual({ a: 1 });
  });

  it("adopts a server without sending its password, by the policy that the guard prints", async () => {
    const template = `@secure()
param password string
resource sql 'Microsoft.Sql/servers@2021-11-01' = {
  name: 'orders'
  location: 'westeurope'
  properties: { administratorLogin: 'orders', administratorLoginPassword: password }
}
`;
    const project = await projectWith({ "main.bicep": template });
    withBicep(project);
    await project.azure.request("PUT", `${project.groupId()}/providers/Microsoft.Sql/servers/orders`, {
      location: "westeurope",
      properties: { administratorLogin: "orders", administratorLoginPassword: "Earlier-1" },
    });
    const line = "main.bicep -g rg -p password=Declared-2";
    const [{ reason }] = (await planOf(project, line)).guards;
    const [, entry] = reason.split("`metadata graft`: ");
    expect(entry).toBe("'Microsoft.Sql/servers/orders': { 'administratorLoginPassword': 'initial' }");
    project.write("main.bicep", `${template}metadata graft = { policies: { ${entry} } }\n`);
    project.azure.clearRequests();
    await project.ok("up", ...line.split(" "), "--yes");
    expect(project.azure.writes()).toEqual([]);
  });

  it("says how to give a parameter, and a variable, that is missing", async () => {
    const project = await projectWith({
      "main.bicep": "param size string",
      "prod.bicepparam": "using 'main.bicep'\nparam size = readEnvironmentVariable('NO_SUCH_SIZE')",
    });
    withBicep(project);
    expect(await failureOf(project, "plan main.bicep -g rg")).toMatch(/"size".*--parameters NAME=VALUE/s);
    expect(await failureOf(project, "plan prod.bicepparam -g rg")).toMatch(
      /NO_SUCH_SIZE.*\n {2}Set the variable, or load it with --env-file FILE\.\n$/,
    );
  });

  it("compiles again only when a module, a loaded file or a setting has changed", async () => {
    const project = await projectWith({
      "main.bicep":
        "/* it's */ module part 'parts/part.bicep' = { name: 'part' }\noutput text string = part.outputs.text",
      "parts/part.bicep": "output text string = loadTextContent('../text.txt')",
      "text.txt": "one",
    });
    const builds = withBicep(project);
    const run = async () => [(await planOf(project, "main.bicep -g rg")).outputs.text, builds().length];
    expect([await run(), await run()]).toEqual([
      ["one", 1],
      ["one", 0],
    ]);
    project.write("text.txt", "two");
    expect(await run()).toEqual(["two", 1]);
    project.write("parts/bicepconfig.json", "{}");
    expect(await run()).toEqual(["two", 1]);
    project.write(
      "parts/part.bicep",
      "var path = '../text.txt'\r\noutput text string = loadTextContent(path)",
    );
    await run();
    expect(await run()).toEqual(["two", 0]);
    // Only the compiler can tell which file this loads.
    project.write(
      "parts/part.bicep",
      "var paths = { a: '../text.txt' }\noutput text string = loadTextContent(paths.a)",
    );
    await run();
    project.write("text.txt", "three");
    expect(await run()).toEqual(["three", 1]);
  });

  it("follows the variables that a parameter file reads, and caches no secret", async () => {
    const project = await projectWith({
      "main.bicep":
        "@secure()\nparam password string\nvar key = loadTextContent('key.pem')\noutput size int = length('${password}${key}')",
      "prod.bicepparam": "using 'main.bicep'\nparam password = readEnvironmentVariable('PASSWORD')",
      "key.pem": "planted-key",
    });
    const builds = withBicep(project);
    const run = async (line: string, password: string) => {
      project.env.PASSWORD = password;
      await planOf(project, `${line} -g rg`);
      return builds();
    };
    expect(await run("prod.bicepparam", "planted-1")).toEqual(["build-params prod.bicepparam"]);
    expect(await run("main.bicep -p prod.bicepparam", "planted-1")).toEqual([]);
    expect(await run("-p prod.bicepparam", "planted-2")).toHaveLength(1);
    const cache = join(project.folder, ".graft/cache");
    const texts = readdirSync(cache).map((name) => readFileSync(join(cache, name), "latin1"));
    expect(texts).toHaveLength(2);
    expect(texts.join()).not.toMatch(/planted|password/);
  });

  it("lets a later value replace one of a parameter file, also where it works out another from that", async () => {
    const project = await projectWith({
      "main.bicep":
        "param env string\nparam host string\n@minValue(2)\nparam count int\noutput all string = '${env} ${host} ${count}'",
      "prod.bicepparam": "using 'main.bicep'\nparam env = 'prod'\nparam host = '${env}.example.org'",
    });
    withBicep(project);
    expect((await planOf(project, "prod.bicepparam -g rg -p env=test count=3")).outputs).toEqual({
      all: "test test.example.org 3",
    });
  });

  it("takes from a program the outputs that a parameter file leaves out", async () => {
    const project = await projectWith({
      "main.bicep": `param env string
@minLength(36)
param principal string
param settings {
  @minLength(1)
  zones: ('a' | 'b')[]
  kind: 'x' | 'y'
  note: string?
}
output all string = '\${env} \${principal} \${settings.kind}'`,
      "prod.bicepparam": "using 'main.bicep'\nparam env = 'prod'",
      "infra.ts": `import { Stack } from "graft-iac";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { Template } from "graft-iac/template";
const stack = new Stack("shop");
const { principalId } = new UserAssignedIdentity(stack, "id", { resourceGroup: "rg" });
const parameters = { principal: principalId, settings: { zones: ["b"], kind: "y" } };
new Template(stack, "main.bicep", { resourceGroup: "rg", parameterFiles: ["prod.bicepparam"], parameters }).exportOutputs();
export default stack;`,
    });
    withBicep(project);
    expect(JSON.parse(await project.ok("up", "--yes", "--json")).outputs.all).toMatch(
      /^prod [\da-f-]{36} y$/,
    );
  });

  it("reports the compiler's errors with their places, and with no warning and no value", async () => {
    const project = await projectWith({
      "main.bicep": "param count int\nvar unused = 1\nmodule part 'part.bicep' = { name: 'part' }",
      "part.bicep": "\noutput a int = missing",
      "other.bicep": "param count int\nparam size int",
      "prod.bicepparam":
        "using 'other.bicep'\nparam count = toUpper(readEnvironmentVariable('KEY'))\nparam size = int(readEnvironmentVariable('KEY'))",
    });
    withBicep(project);
    project.env.KEY = "hunter2";
    const ofTemplate = await failureOf(project, "up main.bicep -g rg");
    expect(ofTemplate).toContain('part.bicep:2:16: Bicep error BCP057: The name "missing" does not exist');
    expect(ofTemplate).not.toMatch(/unused|BCP104/);
    const ofParameters = await failureOf(project, "up prod.bicepparam -g rg --json");
    expect(ofParameters).toContain("prod.bicepparam:3:14: Bicep error");
    expect(ofParameters).not.toMatch(/hunter2/i);
    expect(await failureOf(project, "up main.bicep -g rg -p prod.bicepparam")).toContain(
      "prod.bicepparam is for other.bicep",
    );
  });
});
