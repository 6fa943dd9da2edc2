import { NO_ETAG } from "./guarantees.js";
import { each, type Profile, under } from "./profile.js";
import { verbatim } from "./spellings.js";

export const identity: Profile = {
  type: "Microsoft.ManagedIdentity/userAssignedIdentities",
  guarantee: NO_ETAG,
  listed: true,
  stamp: "properties.principalId",
  contains: [{ segment: "federatedIdentityCredentials" }],
  patch: { covers: ["properties", "tags"] },
  fields: under("properties", {
    ...each(["principalId", "clientId", "tenantId"], { readOnly: true }),
    isolationScope: { default: "None" },
  }),
};

export const federatedCredential: Profile = {
  type: `${identity.type}/federatedIdentityCredentials`,
  guarantee: `${NO_ETAG} The credentials of one identity are written one at a time.`,
  listed: true,
  fields: under("properties", {
    // A token must match these to the letter.
    ...each(["issuer", "subject"], { required: true, spelling: verbatim }),
    // Azure takes exactly one, so a declared audience takes the place of the live one.
    audiences: { key: "none", required: true },
    "audiences[]": { spelling: verbatim },
  }),
};
