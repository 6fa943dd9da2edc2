import { absent, replace, upsert } from "graft-iac";
import { Tags } from "graft-iac/azure";
import { VirtualNetwork } from "graft-iac/azure/network";
import { expect, it } from "vitest";
import { namesOf, useEstate } from "../harness/estate.js";

/* Histories that the simulation found, in which a claim outlives the policy or the resource that it was made for. */

const estate = useEstate();

it.each([
  ["upsert()", upsert({ b: "ours" })],
  ["absent()", { b: absent() }],
])("asks before any write when %s takes the place of an enforced replace()", async (_, successor) => {
  const tags = (values) => (stack) => new Tags(stack, estate.id(""), values);
  await estate.up(tags(replace({ a: "ours" })));
  await estate.byHand("PATCH", "", { tags: { a: "ours", b: "theirs" } });
  await expect(estate.up(tags(successor))).rejects.toMatchObject({ code: "Guard" });
  expect(estate.get("").tags).toEqual({ a: "ours", b: "theirs" });
});

it("removes a subnet that another stack made again without one of this stack's settings", async () => {
  const HUB = "Network/virtualNetworks/hub";
  const web = { name: "web", addressPrefix: "10.0.1.0/24" };
  const hub = (subnets) => (stack) =>
    new VirtualNetwork(stack, "hub", {
      resourceGroup: "rg",
      addressSpace: { addressPrefixes: ["10.0.0.0/16"] },
      subnets,
    });
  await estate.up(hub([{ ...web, privateEndpointNetworkPolicies: "Enabled" }]));
  await estate.byHand("DELETE", HUB);
  await estate.up(hub([web]), { name: "other" });
  await estate.up(hub([]), { name: "other" });
  await estate.destroy();
  expect(namesOf(estate.get(HUB).properties.subnets)).toEqual([]);
});
