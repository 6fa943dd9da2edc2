import { expect, it } from "vitest";
import { lookupType } from "../catalogue/catalogue.js";
import { placeAt } from "../routes/body.js";
import { typeOf } from "../schema/resource-type.js";
import { PROFILES } from "./index.js";

it("each profile is for another type that the catalogue knows", () => {
  expect(PROFILES.map(({ type }) => lookupType(type, "default")?.type.toLowerCase())).toEqual([
    ...new Set(PROFILES.map(({ type }) => type.toLowerCase())),
  ]);
});

it.each([
  ["Microsoft.Storage/storageAccounts", "allowBlobPublicAccess", false],
  ["Microsoft.Storage/storageAccounts", "allowCrossTenantReplication", false],
  ["Microsoft.KeyVault/vaults", "enableSoftDelete", true],
])("an older %s that shows no %s is not taken to have the safe value", (type, name, safe) => {
  const place = placeAt(typeOf({ type, name: "x" }).schema, ["properties", name]);
  expect(place.isDefault(safe)).toBe(false);
  expect(place.defaultValue).toBe(safe);
});
