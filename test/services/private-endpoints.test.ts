import { PrivateDnsZone, PrivateDnsZoneGroup, PrivateEndpoint } from "graft-iac/azure/network";
import { beforeEach, expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const resourceGroup = "rg";
const ZONE = "Network/privateDnsZones/privatelink.blob.core.windows.net";

const zone = (stack) => new PrivateDnsZone(stack, "privatelink.blob.core.windows.net", { resourceGroup });

function endpoint(stack, name, hasGroup = true) {
  const parent = new PrivateEndpoint(stack, name, {
    resourceGroup,
    subnet: { id: estate.id("Network/virtualNetworks/hub/subnets/a") },
    privateLinkServiceConnections: [
      { name, privateLinkServiceId: estate.id(`Storage/storageAccounts/${name}`), groupIds: ["blob"] },
    ],
  });
  const privateDnsZoneConfigs = [{ name: "blob", privateDnsZoneId: estate.id(ZONE) }];
  if (hasGroup) new PrivateDnsZoneGroup(stack, "default", { parent, privateDnsZoneConfigs });
}

beforeEach(async () => {
  const subnets = [{ name: "a", properties: { addressPrefix: "10.0.0.0/24" } }];
  await estate.byHand("PUT", "Network/virtualNetworks/hub", {
    location: "westeurope",
    properties: { subnets },
  });
  await estate.up((stack) => [zone(stack), endpoint(stack, "files")]);
});

it("a zone goes with no guard when the same run deletes the endpoint whose record it holds", async () => {
  expect(estate.get(`${ZONE}/A/files`)).toBeDefined();
  await estate.destroy();
  expect(estate.get(ZONE)).toBeUndefined();
});

it("a zone goes with no guard when the same run deletes only the zone group", async () => {
  await estate.up((stack) => endpoint(stack, "files", false));
  expect(estate.get(ZONE)).toBeUndefined();
});

it("the record of an endpoint that stays is a guard", async () => {
  await estate.up((stack) => endpoint(stack, "theirs"), { name: "other" });
  const { guards } = await estate.stack(() => {}).plan(estate.options);
  const records = guards.map(({ live }) => String(live)).filter((id) => id.includes("/A/"));
  expect(records).toEqual([estate.id(`${ZONE}/A/theirs`)]);
});
