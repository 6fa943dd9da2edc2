import { Stack } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { beforeEach, describe, expect, it } from "vitest";
import { openFixture } from "./testing/open.js";
import { DEPLOYED, FIXTURE, idOf, PATHS, shop } from "./testing/whole-lists.js";

/* The fixture was written by a release. Never regenerate it. */

let opened: Awaited<ReturnType<typeof openFixture>>;
beforeEach(async () => {
  opened = await openFixture(FIXTURE);
});

const id = (path: string) => idOf(opened.azure.subscriptionId, path);
const stack = (name = "shop") => new Stack(name, { subscriptionId: opened.azure.subscriptionId });
const up = (changes = {}) => shop(stack(), GenericResource, { ...DEPLOYED, ...changes }).up(opened.options);

/** The last digit of each entry, in each of the three lists. */
function entries() {
  const [account, group, policy] = Object.values(PATHS).map((path) => opened.azure.get(id(path)).properties);
  return [
    account.ipRules.map(({ ipAddressOrRange }) => ipAddressOrRange),
    group.ipAddresses,
    policy.managedRules.managedRuleSets[0].ruleGroupOverrides[0].rules.map(({ ruleId }) => ruleId),
  ].map((list) => list.map((entry) => entry.at(-1)).join(""));
}

async function addByHand() {
  const [account, group, policy] = Object.values(PATHS).map((path) => opened.azure.get(id(path)));
  account.properties.ipRules.push({ ipAddressOrRange: "203.0.113.7" });
  group.properties.ipAddresses.unshift("203.0.113.7");
  policy.properties.managedRules.managedRuleSets[0].ruleGroupOverrides[0].rules.push({ ruleId: "942107" });
  for (const body of [account, group, policy]) await opened.azure.request("PUT", body.id, body);
}

const CHANGED = { addresses: ["203.0.113.1", "203.0.113.2"], consistency: "Strong" };

describe("lists that a release claimed as one value", () => {
  it("need no write, and are still the stack's own in the run after", async () => {
    await up();
    expect(opened.azure.writes()).toEqual([]);
    await up(CHANGED);
    expect(entries()).toEqual(["12", "12", "12"]);
  });

  it("can change in the first run, with no guard", async () => {
    await up(CHANGED);
    expect(entries()).toEqual(["12", "12", "12"]);
    expect(opened.azure.get(id(PATHS.account)).properties.consistencyPolicy.defaultConsistencyLevel).toBe(
      "Strong",
    );
  });

  it("keep what a person has added since", async () => {
    await addByHand();
    await up();
    await up(CHANGED);
    expect(entries()).toEqual(["172", "712", "172"]);
  });

  it("take another stack's entry, before their own stack has run again", async () => {
    const other = stack("other");
    const body = { properties: { ipAddresses: ["203.0.113.7"] } };
    GenericResource.existing(other, id(PATHS.group), { apiVersion: "2024-05-01", body });
    await other.up(opened.options);
    await up(CHANGED);
    expect(entries()[1]).toBe("172");
  });
});
