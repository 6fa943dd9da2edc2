import { expect, it } from "vitest";
import { groupProgram, newProject } from "./testing/project.js";

it("runs an async program in a monorepo, with the tsconfig's paths and an env file", async () => {
  const project = await newProject();
  project.write(
    "tsconfig.base.json",
    '\ufeff{ // shared\r\n "compilerOptions": { "paths": { "@acme/*": ["./libs/*/index.ts"], "~/*": ["./libs/*"], } } }',
  );
  project.write("apps/shop/tsconfig.json", '{ "extends": "../../tsconfig.base.json" }');
  project.write("libs/team.ts", 'export const team: string = "shop";');
  project.write("libs/tags/index.ts", 'export { team } from "~/team.js";');
  project.write(
    "apps/shop/infra.ts",
    `import { env, Stack } from "graft-iac"; import { ResourceGroup } from "graft-iac/azure/resources";
    import { team } from "@acme/tags";
    export default async function () {
      const stack = new Stack("shop", { location: "westeurope", tags: { team: await team, stage: env("STAGE") } });
      new ResourceGroup(stack, "rg");
      return stack;
    }`,
  );
  project.write(
    "my env/prod.env",
    `\ufeffSTAGE="prod"\r\nexport AZURE_SUBSCRIPTION_ID=${project.azure.subscriptionId}\r\n`,
  );
  delete project.env.AZURE_SUBSCRIPTION_ID;
  await project.ok("up", "apps/shop/infra.ts", "--yes", "--env-file", "my env/prod.env");
  expect(project.tags()).toEqual({ team: "shop", stage: "prod" });
});

it("runs a program whose tsconfig extends a package that is not installed", async () => {
  const project = await newProject(groupProgram());
  project.write("tsconfig.json", '{ "extends": "@acme/tsconfig" }');
  expect(await project.ok("plan")).toContain("rg");
});
