import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryLedger, Stack } from "graft-iac";
import { Tags } from "graft-iac/azure";
import { startEmulator } from "graft-iac/emulator";
import { expect, it, onTestFinished } from "vitest";
import { ForeignValues } from "./foreign-values.js";

/** Plays a run that erases a person's tag, with a request of its own in place of a faulty engine's. */
async function lossesOfFaultyRun(consent) {
  const folder = mkdtempSync(join(tmpdir(), "graft-foreign-"));
  const stateFile = join(folder, "azure.jsonl");
  const foreign = new ForeignValues(stateFile);
  const azure = await startEmulator({ stateFile, onRequest: foreign.onRequest });
  onTestFinished(() => azure.close().then(() => rmSync(folder, { recursive: true })));
  const { endpoint, credential, token, subscriptionId } = azure;
  const group = `/subscriptions/${subscriptionId}/resourceGroups/rg`;
  await azure.request("PUT", group, { location: "westeurope", tags: { theirs: "x" } });
  const stack = new Stack("main", { subscriptionId });
  new Tags(stack, group, { mine: "y" });
  foreign.watch(stack);
  const erase = () =>
    fetch(`${endpoint}${group}?api-version=2024-05-01`, {
      method: "PUT",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify({ location: "westeurope" }),
    });
  const confirm = async () => (await erase()).ok;
  await stack.up({ endpoint, credential, ledger: memoryLedger(), confirm, ...consent });
  return foreign.losses([]);
}

it("reports a person's value that a run loses", async () => {
  expect(await lossesOfFaultyRun({})).toEqual([
    expect.stringMatching(/^main lost .* tags\.theirs .*a person/),
  ]);
});

it("lets a run with force lose it", async () => {
  expect(await lossesOfFaultyRun({ force: true })).toEqual([]);
});
