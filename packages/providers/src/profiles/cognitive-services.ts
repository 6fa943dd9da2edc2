import { ETAG_SENT } from "./guarantees.js";
import { type Profile, under } from "./profile.js";
import { caseless } from "./spellings.js";

const ACCOUNT = "Microsoft.CognitiveServices/accounts";

const account: Profile = {
  type: ACCOUNT,
  guarantee: ETAG_SENT,
  stamp: "properties.internalId",
  fields: {
    kind: { required: true },
    sku: { required: true },
    ...under("properties", {
      // An account that has none can get one, so it is not `immutable`: Azure refuses only a second one.
      customSubDomainName: { required: true, spelling: caseless },
      endpoint: { readOnly: true, volatile: true },
      restore: { hidden: "never" },
      // A stack that leaves never opens the account to the internet, or lets keys in again.
      publicNetworkAccess: { default: "Enabled", required: true },
      disableLocalAuth: { default: false, required: true },
      networkAcls: { required: true },
      "networkAcls.defaultAction": { default: "Allow", required: true },
    }),
  },
};

const deployment: Profile = {
  type: `${ACCOUNT}/deployments`,
  guarantee: `${ETAG_SENT} An account takes one deployment at a time.`,
  fields: {
    sku: { required: true },
    ...under("properties", {
      model: { required: true },
      // Azure moves a deployment to a newer version of its model, unless `versionUpgradeOption` forbids that.
      "model.version": { serviceOwned: true, required: true, released: true },
      versionUpgradeOption: { default: "OnceNewDefaultVersionAvailable" },
      raiPolicyName: { default: (name) => /^Microsoft\.Default(V\d+)?$/.test(String(name)) },
      currentCapacity: { readOnly: true, volatile: true },
    }),
  },
};

export const cognitiveServicesProfiles: readonly Profile[] = [account, deployment];
