import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { it } from "vitest";
import { shortName } from "../../packages/providers/generator/model-facts.js";
import { INSTALLED_SDKS } from "../../packages/providers/generator/sdks.js";
import { Folder, manifest, ROOT } from "../packaging/testing/folders.js";

/* The first release took its types from the SDKs themselves, so the declarations must say what those say. */

const scratch = Folder.scratch();
const HELPERS = `
type Live<T> = T extends Date | Uint8Array ? string : T extends object ? { [Name in keyof T]: Live<T[Name]> } : T;
type Fits<Value extends Wanted, Wanted> = Value;
type NamesOf<T> = T extends unknown ? keyof T : never;`;
/** These have a property that Graft renames. */
const RENAMED = ["ConnectedRegistry", "RoleManagementPolicyAssignment"];

function checksOf(sdk: string): string {
  const file = join(ROOT, `packages/providers/src/generated/models/${shortName(sdk)}.json`);
  const classes = Object.values(JSON.parse(readFileSync(file, "utf8")).classes);
  const models = (side) =>
    [...new Set(classes.flatMap((each) => each[side] ?? []))].filter((name) => !RENAMED.includes(name));
  return [
    `import type * as sdk from "${sdk}";`,
    `import type * as inputs from "graft-iac/models/${shortName(sdk)}.inputs";`,
    `import type * as outputs from "graft-iac/models/${shortName(sdk)}.outputs";`,
    HELPERS,
    ...models("put").map((name) => `export type Put${name} = Fits<sdk.${name}, inputs.${name}>;`),
    ...models("get").flatMap((name) => [
      `export type Get${name} = Fits<outputs.${name}, Live<sdk.${name}>>;`,
      `export type Names${name} = Fits<NamesOf<sdk.${name}>, NamesOf<outputs.${name}>>;`,
    ]),
  ].join("\n");
}

it("accepts every argument, and gives every output, of the SDKs of the first release", async () => {
  const modules = scratch.below("node_modules").path;
  symlinkSync(ROOT, join(modules, "graft-iac"), "junction");
  symlinkSync(join(ROOT, "node_modules/@azure"), join(modules, "@azure"), "junction");
  scratch.write({
    ...manifest(),
    ...Object.fromEntries(INSTALLED_SDKS.map((sdk) => [`${shortName(sdk)}.ts`, checksOf(sdk)])),
    "tsconfig.json": {
      compilerOptions: { module: "nodenext", strict: true, noEmit: true, skipLibCheck: true, types: [] },
    },
  });
  await scratch.tsc("typescript", "-p", ".");
});
