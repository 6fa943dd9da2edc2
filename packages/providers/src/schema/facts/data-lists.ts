import { exactSets, keyedBy, named, ordered, references, sets, unordered } from "./list-kinds.js";
import type { Endings, FactTable } from "./table.js";

const MESSAGING: Endings = {
  ...keyedBy("keyName keyVaultUri", "keyVaultProperties"),
  ...keyedBy("locationName", "geoDataReplication.locations"),
};

/** Most services with a firewall spell it in one of these ways. */
export const COMMON_LISTS: FactTable = {
  "": {
    ipRules: { preferredKeys: [["value"], ["ipAddressOrRange"], ["ipMask"], ["ipAddress"], "value"] },
    ...keyedBy("ipMask", "inboundIpRules"),
    ...keyedBy(["id", "subnet.id"], "virtualNetworkRules"),
    ...keyedBy(["name", "id", "privateEndpoint.id"], "privateEndpointConnections"),
    ...sets("allowedFqdnList cors.allowedOrigins"),
  },
};

export const DATA_LISTS: FactTable = {
  "Microsoft.ApiManagement": {
    ...named("templateParameters queryParameters headers formParameters"),
    ...keyedBy("type hostName", "hostnameConfigurations"),
    ...keyedBy("location", "additionalLocations"),
    ...keyedBy("authorizationServerId", "oAuth2AuthenticationSettings"),
    ...keyedBy("openidProviderId", "openidAuthenticationSettings"),
    ...keyedBy("contentType", "representations"),
    ...keyedBy("statusCode", "responses"),
    ...unordered("$.protocols $.certificates bearerTokenSendingMethods values"),
  },
  "Microsoft.CognitiveServices": {
    ...named("locations.regions"),
    ...keyedBy("resourceId", "userOwnedStorage"),
    ...keyedBy("scenario", "networkInjections"),
    ...sets("sharedUserList associatedProjects"),
  },
  "Microsoft.DocumentDB": {
    ...named("capabilities"),
    ...keyedBy("locationName", "$.locations"),
    ...keyedBy("allowedOrigins", "$.cors"),
    ...keyedBy("databaseName", "databasesToRestore gremlinDatabasesToRestore"),
    ...sets("networkAclBypassResourceIds"),
    ...unordered("collectionNames graphNames tablesToRestore"),
  },
  "Microsoft.EventGrid": { ...sets("labels"), ...unordered("includedEventTypes") },
  "Microsoft.EventHub": MESSAGING,
  "Microsoft.MachineLearningServices": named("sharedPrivateLinkResources"),
  "Microsoft.Search": unordered("dataExfiltrationProtections"),
  "Microsoft.ServiceBus": MESSAGING,
  "Microsoft.Storage": {
    ...named("policy.rules blobIndexMatch"),
    // Azure refuses a lifecycle policy with no rule, so one that stays keeps its last rules.
    "$.policy": { required: true },
    ...references("signedIdentifiers"),
    ...exactSets("prefixMatch"),
    ...unordered("blobTypes blobType allowedOrigins allowedMethods allowedHeaders exposedHeaders"),
    // The first rule that matches a request decides.
    ...ordered("corsRules"),
  },
};
