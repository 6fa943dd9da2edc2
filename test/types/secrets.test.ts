import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Estate, memoryLedger, Stack } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { credential, type Playback, startPlayback } from "../recordings/testing/playback.js";

vi.mock("node:crypto", async (original) =>
  (await import("../recordings/testing/fast-digests.js")).withFastScrypt(await original()),
);

const AZURE_TYPES = process.env.GRAFT_AZURE_TYPES;
const subscriptionId = "00000000-0000-0000-0000-000000000000";

let playback: Playback;
beforeAll(async () => {
  playback = await startPlayback();
});
afterAll(() => playback.close());

/** A body with one value, at a path such as `properties.secrets[].value`. */
function bodyWith(path: string, value: string) {
  return path.split(".").reduceRight<unknown>((inner, step) => {
    const name = step.replace("[]", "");
    return { [name]: name === step ? inner : [{ name: "first", ...Object(inner) }] };
  }, value);
}

/** Which of `plan`, `owners` and `import` print a value that Azure shows at a path, or the one that a program declares there. */
async function printedBy(type: string, path: string, value = "live-marker"): Promise<string[]> {
  const [namespace, ...segments] = type.split("/");
  const id = `/subscriptions/${subscriptionId}/resourceGroups/rg/providers/${namespace}/${segments.join("/x/")}/x`;
  const get = { id, name: "x", ...Object(bodyWith(path, value)) };
  const apiVersion = "2024-01-01";
  playback.serve({ label: type, type, id, apiVersion, put: get, get, same: true }, true);
  const options = { endpoint: playback.endpoint, credential, ledger: memoryLedger() };
  const stack = new Stack("main", { subscriptionId });
  new GenericResource(stack, id, { apiVersion, body: bodyWith(path, value.replace("live", "declared")) });
  const plan = await stack.plan(options);
  expect(plan.resources[0].changes, `${type} ${path}`).not.toEqual([]);
  const estate = new Estate(options);
  const printed = { plan, owners: await estate.owners(id), import: await estate.importProgram([id]) };
  return Object.entries(printed).flatMap(([name, output]) =>
    JSON.stringify(output).includes("-marker") ? name : [],
  );
}

it.each([
  ["Microsoft.App/managedEnvironments/daprComponents", "properties.secrets[].value"],
  ["Microsoft.Web/staticSites", "properties.repositoryToken"],
  ["Microsoft.Web/certificates", "properties.pfxBlob"],
  ["Microsoft.CognitiveServices/accounts/connections", "properties.credentials.key"],
  ["Microsoft.KubernetesConfiguration/extensions", "properties.configurationProtectedSettings.anything"],
  ["Microsoft.Network/expressRouteCircuits", "properties.authorizationKey"],
  ["Microsoft.Network/expressRouteCircuits", "properties.serviceKey"],
  ["Acme.Unknown/things", "properties.ingest.licenseKey"],
  ["Acme.Unknown/things", "properties.secrets[].value"],
  ["Acme.Unknown/things", "properties.login.credentials.phrase"],
  ["Acme.Unknown/things", "properties.backup.sasUri"],
])("%s masks %s", async (type, path) => {
  expect(await printedBy(type, path)).toEqual([]);
});

it("a connection string is masked whatever holds it", async () => {
  expect(
    await printedBy("Acme.Unknown/things", "properties.target", "Server=db;Password=live-marker"),
  ).toEqual([]);
});

it.each([
  "partitionKey",
  "secretName",
  "keyVaultUri",
  "credentials.username",
  "ssh.publicKey",
  "labels[].key",
])("%s is shown", async (path) => {
  expect(await printedBy("Acme.Unknown/things", `properties.${path}`)).toContain("plan");
});

it.skipIf(!AZURE_TYPES)(
  "every field that Azure's specifications mark as secret is masked (needs GRAFT_AZURE_TYPES)",
  async () => {
    const rows = readFileSync(join(AZURE_TYPES ?? "", "hidden-fields.tsv"), "utf8")
      .split(/\r?\n/)
      .map((row) => row.split("\t"))
      .filter(([, , , mark]) => mark === "secret");
    const printed: string[] = [];
    for (const [type, , path] of rows) {
      printed.push(...(await printedBy(type, path)).map((command) => `${command}: ${type} ${path}`));
    }
    console.log(`${rows.length} secret fields, ${printed.length} printed.`);
    expect(rows.length).toBeGreaterThan(50);
    expect(printed).toEqual([]);
  },
  120_000,
);
