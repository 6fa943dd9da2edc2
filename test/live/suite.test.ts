import { startEmulator } from "graft-iac/emulator";
import { expect, it, onTestFinished } from "vitest";
import { runSuite } from "./suite.js";

async function run(only, prepare = () => {}) {
  const cloud = await startEmulator();
  onTestFinished(() => cloud.close());
  const subscription = `/subscriptions/${cloud.subscriptionId}`;
  const tags = `${subscription}/providers/Microsoft.Resources/tags/default`;
  await cloud.request("PUT", tags, { properties: { tags: { costCentre: "theirs", owner: "theirs" } } });
  prepare(cloud);
  const shown = [];
  const show = (_kind, text) => shown.push(text);
  const failed = await runSuite({ cloud, location: "westeurope", only, show, heading: () => {} });
  expect(await cloud.request("GET", `${subscription}/resourceGroups`)).toEqual({ value: [] });
  expect((await cloud.request("GET", tags)).properties.tags).toEqual({
    costCentre: "theirs",
    owner: "theirs",
  });
  return { failed, shown };
}

it("answers its questions on the emulator, and leaves the subscription as it was", async () => {
  // The question on certificates needs openssl.
  const { failed, shown } = await run(/A tag is added|^(?!.*certificate).*\?$/);
  expect(failed).toEqual([]);
  expect(shown).toEqual(expect.arrayContaining(["application gateway: ignored", "group: 0 of 10 lost"]));
  expect(shown).toEqual(expect.arrayContaining(["the resource's extensions: shown", "topic: no"]));
});

it("goes on after a part fails, and still deletes its group", async () => {
  const refuse = { kind: "status", status: 403, match: { method: "PUT", path: "none-match" } };
  const { failed, shown } = await run(/If-None-Match|simultaneous/, (cloud) => cloud.inject(refuse));
  expect(failed).toEqual(["Does If-None-Match: * protect a Network create?"]);
  expect(shown).toContain("group: 0 of 10 lost");
});
