import { GenericResource } from "graft-iac/azure";
import { FirewallPolicyRuleCollectionGroup } from "graft-iac/azure/network";
import { beforeEach, describe, expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const plan = (program) => estate.stack(program).plan(estate.options);

describe("a rule collection group", () => {
  const POLICY = "Network/firewallPolicies/hub";
  const collection = (name, priority, rules = []) => ({
    name,
    priority,
    rules,
    ruleCollectionType: "FirewallPolicyFilterRuleCollection",
    action: { type: "Allow" },
  });
  const group =
    (...ruleCollections) =>
    (stack) =>
      new FirewallPolicyRuleCollectionGroup(stack, "shared", {
        parent: estate.id(POLICY),
        priority: 100,
        ruleCollections,
      });
  const byHand = (...ruleCollections) =>
    estate.byHand("PUT", `${POLICY}/ruleCollectionGroups/shared`, {
      properties: { priority: 100, ruleCollections },
    });
  beforeEach(() => estate.byHand("PUT", POLICY, { location: "westeurope" }));

  it("fails its plan on two collections of one priority", async () => {
    await expect(plan(group(collection("a", 200), collection("b", 200)))).rejects.toThrow(
      '"a" and "b" both use priority 200',
    );
  });

  it("fails its plan on a priority that a person's collection has", async () => {
    await byHand(collection("theirs", 200));
    await expect(plan(group(collection("mine", 200)))).rejects.toThrow(
      '"mine" and "theirs" both use priority 200',
    );
  });

  it("fails its plan on the priority of another group, in Azure or in the program", async () => {
    const groups = (priorities) => (stack) => {
      for (const [name, priority] of Object.entries(priorities)) {
        new FirewallPolicyRuleCollectionGroup(stack, name, { parent: estate.id(POLICY), priority });
      }
    };
    await byHand();
    await expect(plan(groups({ a: 100 }))).rejects.toThrow('"a" and "shared" would both use priority 100');
    await expect(plan(groups({ a: 200, b: 200 }))).rejects.toThrow('"a" and "b" would both use priority 200');
    expect(await estate.up(groups({ a: 200, b: 300 }))).toHaveLength(2);
  });

  it("fails its plan on a priority out of range", async () => {
    await expect(plan(group(collection("a", 99)))).rejects.toThrow("Azure allows 100 to 65000");
  });

  it("fails its plan when the merge would mix two types of rules", async () => {
    await byHand(collection("a", 200, [{ name: "dns", ruleType: "NetworkRule" }]));
    const mine = collection("a", 200, [{ name: "web", ruleType: "ApplicationRule" }]);
    await expect(plan(group(mine))).rejects.toThrow("would mix ApplicationRule and NetworkRule");
  });
});

const rules = ["a", "b"].map((name) => ({ name, priority: 10 }));

it.each([
  [
    "azureFirewalls",
    { networkRuleCollections: rules.map(({ name }) => ({ name, properties: { priority: 100 } })) },
  ],
  ["ApplicationGatewayWebApplicationFirewallPolicies", { customRules: rules }],
  ["FrontDoorWebApplicationFirewallPolicies", { customRules: { rules } }],
])("the plan of %s fails on two rules of one priority", async (type, properties) => {
  const program = (stack) =>
    new GenericResource(stack, estate.id(`Network/${type}/a`), {
      apiVersion: "2024-01-01",
      body: { properties },
    });
  await expect(plan(program)).rejects.toThrow('"a" and "b" both use priority');
});
