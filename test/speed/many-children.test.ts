import { NetworkSecurityGroup } from "graft-iac/azure/network";
import { beforeEach, expect, it } from "vitest";
import { namesOf, useEstate } from "../harness/estate.js";

const estate = useEstate();
const GROUP = "Network/networkSecurityGroups/shared";
const ANY = {
  sourceAddressPrefix: "*",
  sourcePortRange: "*",
  destinationAddressPrefix: "*",
  destinationPortRange: "*",
};
const ruleAt = (priority) => ({ priority, direction: "Inbound", access: "Allow", protocol: "Tcp", ...ANY });
const addByHand = (name, priority) =>
  estate.byHand("PUT", `${GROUP}/securityRules/${name}`, { properties: ruleAt(priority) });
const names = () => namesOf(estate.get(GROUP).properties.securityRules);

const rules =
  (count, options = {}) =>
  (stack) => {
    const securityRules = Array.from({ length: count }, (_, index) => ({
      name: `r${index}`,
      ...ruleAt(200 + index),
    }));
    NetworkSecurityGroup.existing(stack, "shared", { resourceGroup: "rg", securityRules }, options);
  };

beforeEach(async () => {
  await estate.byHand("PUT", GROUP, { location: "westeurope" });
  await addByHand("theirs", 100);
});

it("writes up to ten rules of somebody else's group one by one", async () => {
  expect(await estate.up(rules(10))).toHaveLength(10);
});

it("adds and removes more in one conditional PUT each, and keeps the others' rules", async () => {
  expect(await estate.up(rules(11))).toEqual(["PUT networkSecurityGroups/shared"]);
  expect(names()).toHaveLength(12);
  expect(await estate.destroy()).toEqual(["PUT networkSecurityGroups/shared"]);
  expect(names()).toEqual(["theirs"]);
});

it("keeps a rule that somebody adds between the last read and that PUT", async () => {
  const match = { method: "PUT", path: "/shared", times: 1 };
  estate.azure.inject({ kind: "hook", when: "before", match, run: () => addByHand("late", 101) });
  await estate.up(rules(11));
  expect([names().length, names().includes("late")]).toEqual([13, true]);
});

it("goes one by one for a caller who may write only rules", async () => {
  estate.azure.inject({
    kind: "status",
    status: 403,
    code: "AuthorizationFailed",
    match: { method: "PUT", path: "/shared" },
  });
  const [denied, ...single] = await estate.up(rules(11));
  expect([denied, single.length, names().length]).toEqual(["PUT networkSecurityGroups/shared", 11, 12]);
});

it("goes one by one with an older API version, which may not know all of the others' rules", async () => {
  expect(await estate.up(rules(11, { apiVersion: "2020-05-01" }))).toHaveLength(11);
});
