import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, extname, resolve } from "node:path";
import { GraftError, isRule, type Rule, Stack } from "graft-iac";
import type { Jiti } from "jiti";
import { hasCode, privateFolder } from "../folders.js";
import { programError } from "./errors.js";

const LIBRARY = /^graft-iac(\/|$)/;
const EXPORT_HINT =
  "End it with `export default stack;`, or export an array of stacks, or a function that returns either.";
const require = createRequire(import.meta.url);

function libraryModule(name: string): unknown {
  try {
    require.resolve(name);
  } catch {
    throw new GraftError("InvalidProgram", `Graft has no module "${name}".`, {
      hint:
        "Typed resources are under graft-iac/azure/<namespace>, in lower case, such as graft-iac/azure/network. " +
        "For any other type, use GenericResource from graft-iac/azure.",
    });
  }
  return require(name);
}

/** This copy of the library, whatever the project has installed. A module loads when a program imports it. */
const virtualModules = new Proxy<Record<string, unknown>>(
  {},
  {
    has: (_, name) => typeof name === "string" && LIBRARY.test(name),
    get: (_, name) => libraryModule(String(name)),
  },
);

/** TypeScript anywhere, and the JavaScript and JSON that is no installed package's. */
const OWN_SOURCE = /\.[cm]?tsx?$|^(?!.*[\\/]node_modules[\\/]).*\.([cm]?jsx?|json)$/i;

/** Read as UTF-8, another encoding would put wrong letters into Azure. */
function checkEncoding(file: string): void {
  if (isUtf8(readFileSync(file))) return;
  throw new GraftError("InvalidProgram", "The program is not saved as UTF-8.", {
    site: file,
    hint: "Save it as UTF-8. In Windows PowerShell, > writes UTF-16: give graft import --out FILE instead.",
  });
}

/** The cache saves time only, so a checkout that cannot be written to does without. */
async function cacheFolder(): Promise<string | false> {
  return privateFolder("cache").catch((error: unknown) => {
    if (["EACCES", "EROFS", "EPERM"].some((code) => hasCode(error, code))) return false;
    throw error;
  });
}

/** Node would end in silence if the program awaited something that never comes. */
function settled<T>(loading: Promise<T>): Promise<T> {
  return new Promise((fulfil, reject) => {
    const stuck = (): void => reject(new Error("The program awaits a promise that never settles."));
    process.once("beforeExit", stuck);
    loading.then(fulfil, reject).finally(() => process.off("beforeExit", stuck));
  });
}

/** A loader that follows the `paths` of the tsconfig.json nearest to the program, in every file that it imports. */
async function loaderFor(path: string): Promise<Jiti> {
  // Node scans a CommonJS file that is imported for its exports, and jiti's is large.
  const { createJiti }: typeof import("jiti") = require("jiti");
  const options = { fsCache: await cacheFolder(), virtualModules };
  try {
    return createJiti(path, { ...options, tsconfigPaths: dirname(path) });
  } catch {
    // A tsconfig may extend a package that a production install leaves out. Only an import by alias needs it.
    return createJiti(path, options);
  }
}

/** jiti knows extensions in lower case only, so it is told the kind of a file such as `INFRA.TS`. */
async function importDefault(jiti: Jiti, path: string): Promise<unknown> {
  const ext = extname(path).toLowerCase();
  if (path.endsWith(ext)) return jiti.import(path, { default: true });
  const loaded = await jiti.evalModule(readFileSync(path, "utf8"), { filename: path, ext, async: true });
  return Object(loaded).default ?? loaded;
}

/** What the program exports by default. A function is called, and a promise awaited. */
async function defaultExport(jiti: Jiti, path: string): Promise<unknown> {
  const exported = await importDefault(jiti, path);
  return typeof exported === "function" ? exported() : exported;
}

/** Runs a file of the user's, with no build step, and gives its default export as a list. */
async function loadExports(file: string): Promise<unknown[]> {
  const path = resolve(file);
  checkEncoding(path);
  const jiti = await loaderFor(path);
  const exported = await settled(defaultExport(jiti, path)).catch((error: unknown) => {
    throw programError(error, path);
  });
  for (const loaded of Object.keys(jiti.cache)) if (OWN_SOURCE.test(loaded)) checkEncoding(loaded);
  return Array.isArray(exported) ? [...exported] : [exported];
}

export async function loadRules(file: string): Promise<Rule[]> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new GraftError("Configuration", `There is no file ${file}.`, { hint: "Check what --rules names." });
  const rules = await loadExports(file);
  if (rules.length > 0 && rules.every(isRule)) return rules;
  throw new GraftError("InvalidProgram", `${file} does not export a list of rules.`, {
    hint: "End it with `export default [rule(...), ...];`.",
  });
}

export async function loadStacks(file: string): Promise<Stack[]> {
  const stacks = await loadExports(file);
  if (stacks.length > 0 && stacks.every(Stack.is)) return [...new Set(stacks)];
  const reason = stacks.some(Stack.is)
    ? `The array that ${file} exports holds something that is not a stack.`
    : `${file} exports no stack.`;
  throw new GraftError("InvalidProgram", reason, { hint: EXPORT_HINT });
}
