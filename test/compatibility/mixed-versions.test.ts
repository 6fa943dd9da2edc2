import { Estate, type Ledger, Stack, temporary } from "graft-iac";
import { Action, Tags } from "graft-iac/azure";
import { beforeEach, expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";
import { released, whyNoRelease } from "./testing/released.js";

/* Teams upgrade one at a time, so release 0.1.0 and this build meet on one ledger. */

const estate = useEstate();
beforeEach(({ skip }) => skip(whyNoRelease !== undefined, whyNoRelease));

function oldStack(name: string, tags: Record<string, string> = {}) {
  const { graft, azure } = released();
  const stack = new graft.Stack(name, { subscriptionId: estate.azure.subscriptionId });
  new azure.Tags(stack, estate.id(""), tags);
  return stack;
}

it("lets each version see the other's claims, and remove what the other brought", async () => {
  await estate.up((stack) => new Tags(stack, estate.id(""), { a: "1" }), { name: "new" });
  await expect(oldStack("old", { a: "2" }).up(estate.options)).rejects.toMatchObject({ code: "Guard" });
  await oldStack("old", { b: "2" }).up(estate.options);

  await oldStack("new").destroy(estate.options);
  expect(estate.get("").tags).toEqual({ b: "2" });
  // The harness takes the release for a person.
  estate.mayLose(/tags\.b/);
  await estate.destroy({ name: "old" });
  expect(estate.get("").tags ?? {}).toEqual({});
});

/** The entries that the release does not know. */
async function newEntries() {
  const ledger = estate.options.ledger as Ledger;
  const keys = (await ledger.list("")).filter((key) => /^(settings|actions|history)\//.test(key));
  return Object.fromEntries(
    await Promise.all(keys.map(async (key) => [key, (await ledger.read(key))?.text])),
  );
}

async function preview(expires: string | undefined, tags: object = { a: "1" }) {
  const site = estate.id("Web/sites/site");
  if (!estate.azure.get(site)) await estate.byHand("PUT", "Web/sites/site", { location: "westeurope" });
  const stack = new Stack("pr", { subscriptionId: estate.azure.subscriptionId, expires });
  new Tags(stack, estate.id(""), tags);
  new Action(stack, site, "restart");
  return stack;
}

it("the release runs a stack that has an expiry, an action and a history, and drops none of them", async () => {
  await (await preview("1ms")).up(estate.options);
  const recorded = await newEntries();
  expect(Object.keys(recorded)).toHaveLength(3);

  await oldStack("pr", { a: "2", b: "2" }).up(estate.options);
  expect(await new (released().graft.Estate)(estate.options).stacks()).toMatchObject([{ name: "pr" }]);
  expect(await newEntries()).toEqual(recorded);

  expect((await (await preview("1ms")).plan(estate.options)).resources.at(-1)?.action).toBe("none");
  expect(await new Estate(estate.options).destroyExpired()).toMatchObject([{ stack: "pr" }]);
  expect(estate.get("").tags ?? {}).toEqual({});
});

it("a new stack inherits no expiry and no action from one that the release destroyed", async () => {
  await (await preview("1ms")).up(estate.options);
  await oldStack("pr").destroy(estate.options);
  const library = new Estate(estate.options);
  expect(await library.destroyExpired()).toEqual([]);
  expect((await (await preview(undefined)).up(estate.options)).resources.at(-1)?.action).toBe("run");
  expect(await library.destroyExpired()).toEqual([]);
});

it("an undo keeps what the release did since, and the release honours the claims that it restores", async () => {
  await estate.byHand("PATCH", "", { tags: { theirs: "1" } });
  await oldStack("main", { own: "1" }).up(estate.options);
  const stack = new Stack("main", { subscriptionId: estate.azure.subscriptionId });
  new Tags(stack, estate.id(""), { theirs: "2" });
  await stack.up({ ...estate.options, force: true });
  await oldStack("other", { later: "1" }).up(estate.options);

  await new Estate(estate.options).undo();
  expect(estate.get("").tags).toEqual({ theirs: "1", own: "1", later: "1" });
  await expect(oldStack("main", { theirs: "2" }).up(estate.options)).rejects.toMatchObject({ code: "Guard" });
  await oldStack("main").destroy(estate.options);
  expect(estate.get("").tags).toEqual({ theirs: "1", later: "1" });
});

it("the release refuses, before any write, a resource that holds a temporary value", async () => {
  await estate.byHand("PATCH", "", { tags: { a: "closed" } });
  await (await preview("1ms", { a: temporary("open") })).up(estate.options);
  estate.azure.clearRequests();
  await expect(oldStack("other", { b: "1" }).up(estate.options)).rejects.toThrow("from a newer release");
  expect(estate.azure.writes()).toEqual([]);
  await new Estate(estate.options).destroyExpired();
  await oldStack("other", { b: "1" }).up(estate.options);
  expect(estate.get("").tags).toEqual({ a: "closed", b: "1" });
});
