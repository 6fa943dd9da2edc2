import { NO_ETAG } from "./guarantees.js";
import { each, type Profile, under } from "./profile.js";
import { ofText } from "./spellings.js";

export const redis: Profile = {
  type: "Microsoft.Cache/redis",
  guarantee: NO_ETAG,
  fields: under("properties", {
    ...each(["subnetId", "staticIP"], { immutable: true }),
    // A write names the major version, and a read shows `6.0` or `6.0.14`.
    redisVersion: {
      serviceOwned: true,
      required: true,
      spelling: ofText((text) => text.replace(/\..*/, "")),
    },
    // A stack that leaves never opens the cache to the internet, or lets keys in again.
    publicNetworkAccess: { default: "Enabled", required: true },
    disableAccessKeyAuthentication: { default: false, required: true },
    enableNonSslPort: { default: false },
    updateChannel: { default: "Stable" },
    ...each(["replicasPerMaster", "replicasPerPrimary", "zonalAllocationPolicy"], { serviceOwned: true }),
    // Azure works these out from the size of the cache.
    ...under(
      "redisConfiguration",
      each(["maxmemory-reserved", "maxfragmentationmemory-reserved", "maxmemory-delta"], {
        serviceOwned: true,
      }),
    ),
  }),
};
