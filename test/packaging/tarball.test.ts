import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { startEmulator } from "graft-iac/emulator";
import { generate } from "selfsigned";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { startAzurite } from "../../packages/providers/src/ledgers/testing/azurite.js";
import {
  deploysInBothKindsOfProject,
  Folder,
  INSTALL_MS,
  itDeploysTemplates,
  MOST_BYTES,
  manifest,
  NPM_INSTALL,
  ROOT,
} from "./testing/folders.js";
import { COMPONENT, CONSUMER, SCRIPT } from "./testing/programs.js";

/* One pack and one install with npm serve every test here. */

const scratch = Folder.scratch();
const project = scratch.below("my project").write(manifest());
let tarball: string;
let installLog: string;

beforeAll(async () => {
  // From a copy whose `prepare` does nothing: the real one would rewrite the dist/ that other tests are running.
  const packed = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  packed.scripts.prepare = "exit 0";
  const built = scratch.below("built").write({ "package.json": packed });
  for (const name of packed.files) cpSync(join(ROOT, name), join(built.path, name), { recursive: true });
  await built.run("npm", ["pack"]);
  tarball = join(
    built.path,
    readdirSync(built.path).find((name) => name.endsWith(".tgz")),
  );
  installLog = (await project.run("npm", [...NPM_INSTALL, "--engine-strict", tarball])).stderr;
}, INSTALL_MS);

it("installs in less than 20 MB, with no warning but npm's note on the prepare script", () => {
  // "Unknown user config" and its like are about the machine's npm settings, whatever package is installed.
  expect(installLog).not.toMatch(/npm warn (?!Unknown \w+ config|install-scripts)/i);
  expect(installLog).not.toMatch(/install-scripts +(?!graft-iac@)\S+@\d/);
  expect(project.installedBytes()).toBeLessThan(MOST_BYTES);
});

it("takes a newcomer from init to destroy", async () => {
  await deploysInBothKindsOfProject(project);
  await project.graft("emulator tag rg-demo env=test costCentre=42");
  expect(await project.graft("drift --emulator", 2)).toContain('tags.env: "dev" → "test"');
  const owners = await project.graft("owners rg-demo --emulator");
  expect(owners).toMatch(/^demo +drifted +tags\.env: "test"$/m);
  expect(owners).toMatch(/^nobody +tags\.costCentre: "42"$/m);
  await project.graft("up --emulator --yes --force");
  project.write({ "imported.ts": await project.graft("import rg-demo --emulator") });
  expect(await project.graft("plan imported.ts --emulator --detailed-exitcode", 2)).toContain(
    // It writes nothing, and would come to share both resources with the stack that made them.
    "Plan: 2 with a change of ownership.",
  );
  await project.tsc("typescript", "-p", ".");
  expect(await project.graft("destroy --emulator --yes")).toContain("2 deleted");
  await project.graft("emulator request GET rg-demo", 1);
});

itDeploysTemplates(project);

/** Builds a library that emits declarations, then checks a program against those alone, and Graft's with them. */
async function buildsComponent(
  folder: Folder,
  compiler: string,
  module: string,
  moduleResolution: string,
): Promise<void> {
  const shared = { target: "es2022", module, moduleResolution, strict: true, types: [], rootDir: "." };
  folder.write({
    ...manifest(),
    "component.ts": COMPONENT,
    "consumer.ts": CONSUMER,
    "library.json": {
      compilerOptions: { ...shared, declaration: true, outDir: "out", skipLibCheck: true },
      files: ["component.ts"],
    },
    "program.json": { compilerOptions: { ...shared, noEmit: true }, files: ["consumer.ts"] },
  });
  await folder.tsc(compiler, "-p", "library.json");
  expect(readFileSync(join(folder.path, "out/component.d.ts"), "utf8")).not.toMatch(
    /node_modules|#core|graft-iac\/internal/,
  );
  await folder.tsc(compiler, "-p", "program.json");
}

it.each([
  ["typescript54", "nodenext", "nodenext"],
  ["typescript54", "esnext", "bundler"],
  ["typescript", "nodenext", "nodenext"],
  ["typescript", "preserve", "bundler"],
])("builds a component library with %s, module %s", async (compiler, module, resolution) => {
  await buildsComponent(project.below(`${compiler}-${resolution}`), compiler, module, resolution);
});

it.each([
  ["pnpm@10.34.9", "--prefer-offline"],
  ["yarn@1.22.22", "--non-interactive"],
])("installs with %s", { timeout: INSTALL_MS }, async (manager, flag) => {
  const folder = scratch.below(manager).write(manifest());
  const registry = (await folder.run("npm", ["config", "get", "registry"])).stdout.trim();
  const env = {
    YARN_REGISTRY: registry,
    YARN_DISABLE_SELF_UPDATE_CHECK: "true",
    // Yarn 1 would reuse an earlier tarball of the same name and version.
    YARN_CACHE_FOLDER: join(scratch.path, "yarn cache"),
    npm_config_update_notifier: "false",
  };
  const { stdout, stderr } = await folder.run("npx", ["-y", manager, "add", flag, `file:${tarball}`], {
    env,
  });
  expect(stdout + stderr).not.toMatch(/\bengines?\b/i);
  await folder.graft("init");
  expect(await folder.graft("up --emulator --yes")).toContain("2 created");
  await buildsComponent(folder, "typescript", "nodenext", "nodenext");
});

describe("a script that esbuild has bundled", () => {
  it.each([
    ["esm", "deploy.mjs"],
    ["cjs", "deploy.cjs"],
  ] as const)("as %s signs in and deploys with a Blob ledger, alone in a folder", async (format, file) => {
    const empty = scratch.below(`only ${format}`);
    const { warnings } = await build({
      stdin: { contents: SCRIPT, loader: "ts", resolveDir: project.path },
      bundle: true,
      platform: "node",
      format,
      outfile: join(empty.path, file),
    });
    expect(warnings).toEqual([]);

    const { cert, private: key } = await generate([{ name: "commonName", value: "127.0.0.1" }], {
      keyType: "ec",
      algorithm: "sha256",
      extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
    });
    const [azure, storage] = await Promise.all([startEmulator({ tls: { cert, key } }), startAzurite()]);
    onTestFinished(() => Promise.all([azure.close(), storage.close()]));
    const env = {
      NODE_EXTRA_CA_CERTS: join(scratch.write({ "ca.pem": cert }).path, "ca.pem"),
      AZURE_AUTHORITY_HOST: azure.endpoint,
      AZURE_TENANT_ID: azure.tenantId,
      AZURE_CLIENT_ID: "00000000-0000-4000-8000-000000000001",
      AZURE_CLIENT_SECRET: "secret",
      AZURE_SUBSCRIPTION_ID: azure.subscriptionId,
      GRAFT_ENDPOINT: azure.endpoint,
      GRAFT_LEDGER: storage.newLedgerUrl(),
    };
    await project.run(join(project.path, "node_modules/.bin/graft"), ["ledger", "init", env.GRAFT_LEDGER], {
      env,
    });
    const { stdout } = await empty.run(process.execPath, [file], { env });

    expect(stdout).toContain("administratorLoginPassword");
    expect(stdout).not.toContain("Never-shown-1");
    const server = `/subscriptions/${azure.subscriptionId}/resourceGroups/rg/providers/Microsoft.Sql/servers/orders`;
    expect(azure.get(server)).toMatchObject({
      location: "westeurope",
      properties: { administratorLogin: "orders" },
    });
    expect(readdirSync(join(empty.path, ".graft"))).toEqual(["receipts"]);
  });
});
