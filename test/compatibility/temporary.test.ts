import { fileURLToPath } from "node:url";
import { replace, Stack, temporary } from "graft-iac";
import { Tags } from "graft-iac/azure";
import { ResourceGroup } from "graft-iac/azure/resources";
import { describe, expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";
import { openFixture } from "./testing/open.js";
import { released, whyNoRelease } from "./testing/released.js";

/** The stack `job` has set the tag `access` of the group `rg` from `closed` to `temporary("open")`. Never regenerate it. */
const FIXTURE = fileURLToPath(new URL("fixtures/format-1.1", import.meta.url));

it("opens a ledger of format 1.1, and puts its earlier value back", async () => {
  const { azure, options } = await openFixture(FIXTURE);
  await new Stack("job", { subscriptionId: azure.subscriptionId }).destroy(options);
  expect(azure.get(`/subscriptions/${azure.subscriptionId}/resourceGroups/rg`).tags).toEqual({
    access: "closed",
  });
});

describe.skipIf(whyNoRelease)("release 0.1.0", () => {
  const estate = useEstate();
  function oldStack(name: string, scope = estate.id("")) {
    const { graft, azure } = released();
    const stack = new graft.Stack(name, { subscriptionId: estate.azure.subscriptionId });
    new azure.Tags(stack, scope, { old: "x" });
    return stack;
  }

  it("refuses a resource for as long as it has a temporary value", async () => {
    await estate.byHand("PATCH", "", { tags: { access: "closed" } });
    await estate.up((stack) => new Tags(stack, estate.id(""), { access: temporary("open") }));
    estate.azure.clearRequests();
    await expect(oldStack("old").up(estate.options)).rejects.toThrow(/newer release/);
    await expect(oldStack("main").destroy(estate.options)).rejects.toThrow(/newer release/);
    expect(estate.azure.writes()).toEqual([]);
    await estate.destroy();
    await oldStack("old").up(estate.options);
    expect(estate.get("").tags).toEqual({ access: "closed", old: "x" });
  });

  it("keeps the note that a stack overwrote a value", async () => {
    await estate.byHand("PATCH", "", { tags: { access: "closed" } });
    await estate.up((stack) => new Tags(stack, estate.id(""), { access: replace("open") }));
    await oldStack("old").up(estate.options);
    const { resources } = await estate.stack(() => {}).plan({ ...estate.options, destroy: true });
    expect(resources[0].warnings).toEqual([expect.stringContaining("overwrote")]);
  });

  it("keeps the note that a stack created a resource under onlyIfNotExists", async () => {
    const program = (stack) => new ResourceGroup(stack, "own", {}, { onlyIfNotExists: true });
    await estate.up(program);
    const old = () => oldStack("old", `${estate.id("").slice(0, -2)}own`);
    await old().up(estate.options);
    await old().destroy(estate.options);
    await estate.up(program);
    expect(await estate.destroy()).toEqual(["DELETE resourceGroups/own"]);
  });
});
