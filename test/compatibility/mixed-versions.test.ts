import { Tags } from "graft-iac/azure";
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
