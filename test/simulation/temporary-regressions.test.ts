import { existing, temporary } from "graft-iac";
import { NetworkSecurityGroup } from "graft-iac/azure/network";
import { Site } from "graft-iac/azure/web";
import { expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";

/* Histories about temporary() that the simulation found, each shrunk to its cause. */

const estate = useEstate();

it("ends a temporary value in a resource that stays because a person has changed it", async () => {
  const SITE = "Web/sites/shop";
  await estate.up(
    (stack) =>
      new Site(stack, "shop", { resourceGroup: "rg", httpsOnly: true, tags: { open: temporary("yes") } }),
  );
  await estate.byHand("PATCH", SITE, { properties: { httpsOnly: false } });
  await estate.destroy();
  expect(estate.get(SITE).tags ?? {}).toEqual({});
});

it("keeps a required temporary value that has no earlier one, in an entry that stays", async () => {
  const NSG = "Network/networkSecurityGroups/nsg";
  const rule = { name: "a", priority: temporary(300), access: "Allow", direction: "Inbound" };
  const nsg = (entry) => (stack) =>
    NetworkSecurityGroup.existing(stack, "nsg", { resourceGroup: "rg", securityRules: [entry] });
  await estate.byHand("PUT", NSG, { location: "westeurope" });
  await estate.up(nsg(rule));
  await estate.up(nsg(existing(rule)));
  await estate.destroy();
  expect(estate.get(NSG).properties.securityRules).toMatchObject([{ properties: { priority: 300 } }]);
});
