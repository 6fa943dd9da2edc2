import type { JsonObject, Problem } from "#core";
import { NO_ETAG } from "./guarantees.js";
import { each, type Profile, type SeparateChild, under } from "./profile.js";
import { entriesOf, root } from "./rules.js";
import { commaSet } from "./spellings.js";

/** Each kind of account has only some of the four services. */
const DATA: readonly SeparateChild[] = [
  "blobServices/default/containers",
  "fileServices/default/shares",
  "queueServices/default/queues",
  "tableServices/default/tables",
].map((segment) => ({
  segment,
  noneIf: ["FeatureNotSupportedForAccount", "OperationNotAllowedOnKind"],
  // Logs, metrics and the change feed. `$web` and `$root` hold the user's files.
  madeByService: ({ name }) => /^\$(?!web$|root$)/.test(String(name)),
}));

function checkAddresses(account: JsonObject): Problem[] {
  return entriesOf(root(account), "properties.networkAcls.ipRules", "value")
    .filter(({ name }) => /\/3[12]$/.test(name))
    .map(({ name, path }) => ({
      message: `The IP rule "${name}" is narrower than /30. Storage takes such addresses one by one, with no prefix length.`,
      paths: [path],
    }));
}

export const storageAccount: Profile = {
  type: "Microsoft.Storage/storageAccounts",
  guarantee: `${NO_ETAG} The network rules travel as one value, so a rule that another tool adds in that moment is lost.`,
  listed: true,
  contains: DATA,
  patch: {
    covers: ["properties", "sku", "kind", "identity", "tags"],
    // A PATCH of a part of `networkAcls` has dropped the rest. The others have members that the model requires.
    whole: [
      "sku",
      "properties.networkAcls",
      "properties.encryption",
      "properties.azureFilesIdentityBasedAuthentication",
      "properties.customDomain",
      "properties.sasPolicy",
    ],
    resets: true,
  },
  checks: [checkAddresses],
  fields: {
    extendedLocation: { immutable: true },
    ...under("properties", {
      ...each(["isHnsEnabled", "isNfsV3Enabled", "encryption.requireInfrastructureEncryption"], {
        immutable: true,
        default: false,
      }),
      dnsEndpointType: { immutable: true, default: "Standard" },
      accessTier: { default: "Hot" },
      publicNetworkAccess: { default: "Enabled" },
      ...each(["supportsHttpsTrafficOnly", "allowSharedKeyAccess"], { default: true }),
      ...each(
        [
          "allowBlobPublicAccess",
          "allowCrossTenantDelegationSas",
          "allowCrossTenantReplication",
          "defaultToOAuthAuthentication",
          "isSftpEnabled",
        ],
        { default: false },
      ),
      ...each(["allowBlobPublicAccess", "allowCrossTenantReplication"], { filledWith: false }),
      // Its default has changed with the API version.
      minimumTlsVersion: { serviceOwned: true, chosenIf: () => true },
      "encryption.keySource": { default: "Microsoft.Storage" },
      "encryption.services.*.enabled": { default: true },
      "encryption.services.*.keyType": { immutable: true, default: "Account" },
      "customDomain.useSubDomainName": { hidden: "never" },
      ...under("networkAcls", {
        // A stack that leaves never opens the firewall on those who stay.
        defaultAction: { default: "Allow", required: true },
        bypass: { default: "AzureServices", spelling: commaSet },
        ...each(["ipRules", "ipv6Rules"], { key: ["value"] }),
        virtualNetworkRules: { key: ["id"] },
        resourceAccessRules: { key: ["tenantId", "resourceId"] },
        ...each(["ipRules[].action", "ipv6Rules[].action", "virtualNetworkRules[].action"], {
          default: "Allow",
        }),
        "virtualNetworkRules[].state": { readOnly: true },
      }),
    }),
  },
};

/** The settings of an account's four services, which come with it. Their defaults are among the general facts. */
export const storageServices: readonly Profile[] = ["blob", "file", "queue", "table"].map((service) => ({
  type: `${storageAccount.type}/${service}Services`,
  guarantee: NO_ETAG,
}));
