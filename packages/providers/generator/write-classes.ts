/* Writes the typed classes and their types from the committed models. Git ignores the result. */

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ClassSource, classModule } from "./class-module.js";
import { type ModelsFile, shortName } from "./model-facts.js";
import { modelTypesFile } from "./model-types-file.js";
import { GENERATED, textOf, update } from "./output-folder.js";
import { INSTALLED_SDKS } from "./sdks.js";

const CLASSES = join(GENERATED, "resources");
const TYPES = join(GENERATED, "../model-types");
const STAMP = join(GENERATED, "classes.stamp");

function textsIn(folder: string, ending: string): string[] {
  const names = readdirSync(folder).filter((name) => name.endsWith(ending));
  return names.sort().map((name) => readFileSync(join(folder, name), "utf8"));
}

async function write(files: readonly ModelsFile[]): Promise<void> {
  // Only now, as the TypeScript parser is slow to load.
  const { readDeclarations } = await import("./read-sdk.js");
  const types = new Map<string, string>();
  const modules = new Map<string, ClassSource[]>();
  for (const file of files) {
    const described = INSTALLED_SDKS.includes(file.sdk.name) ? readDeclarations(file.sdk.name) : undefined;
    for (const side of ["inputs", "outputs"] as const) {
      types.set(`${shortName(file.sdk.name)}.${side}.d.ts`, modelTypesFile(file, side, described));
    }
    for (const [key, facts] of Object.entries(file.classes)) {
      const [module = "", name = ""] = key.split("/");
      modules.set(module, [...(modules.get(module) ?? []), { name, facts, file, described }]);
    }
  }
  update(TYPES, types);
  update(CLASSES, new Map([...modules].map(([module, classes]) => [`${module}.ts`, classModule(classes)])));
}

const models = textsIn(join(GENERATED, "models"), ".json");
const generator = textsIn(fileURLToPath(new URL(".", import.meta.url)), ".ts");

/** Changes with the models, with this generator, and when a written file is deleted. */
function stamp(): string {
  const folders = [CLASSES, TYPES].filter(existsSync);
  const written = folders.flatMap((folder) => readdirSync(folder));
  return createHash("sha256")
    .update([...models, ...generator, ...written].join())
    .digest("hex");
}

if (textOf(STAMP) !== stamp()) {
  await write(models.map((text) => JSON.parse(text)));
  writeFileSync(STAMP, stamp());
}
