import { exactSets, keyedBy, named, ordered, references, sets, unordered } from "./list-kinds.js";
import type { Endings, FactTable } from "./table.js";

const NETWORKS: Endings = {
  ...named(`
    applicationGatewayIPConfigurations ipConfigurations delegations loadBalancerBackendAddresses
    privateLinkServiceConnections manualPrivateLinkServiceConnections privateDnsZoneConfigs
  `),
  ...references(`
    ipAllocations virtualNetworkTaps applicationSecurityGroups serviceEndpointPolicies
    ipConfigurations[].applicationGatewayBackendAddressPools ipConfigurations[].loadBalancerBackendAddressPools
    ipConfigurations[].loadBalancerInboundNatRules publicIpAddressesV6 publicIpPrefixes publicIpPrefixesV6
  `),
  ...keyedBy(["id", "address"], "publicIpAddresses publicIPs.addresses"),
  ...keyedBy("service", "serviceEndpoints"),
  ...keyedBy("pool.id", "ipamPoolPrefixAllocations"),
  ...keyedBy("fqdn", "customDnsConfigs"),
  ...keyedBy("fqdn ipAddress", "backendAddresses"),
  ...keyedBy("identifier", "tunnelInterfaces"),
  ...sets("addressPrefixes ipAddresses localSubnetNames remoteSubnetNames"),
  ...unordered("serviceEndpoints[].locations groupIds nextHopIpAddresses"),
  ...ordered("dnsServers dnsSettings.servers"),
};

const HUBS_AND_VPN: Endings = {
  ...named(`
    virtualHubRouteTableV2s staticRoutes vpnSiteLinks vpnClientRootCertificates vpnClientRevokedCertificates natRules
    vngClientConnectionConfigurations policyMembers
  `),
  ...keyedBy(["name", "id"], "virtualNetworkGatewayPolicyGroups"),
  ...references("propagatedRouteTables.ids ingressNatRules egressNatRules"),
  ...keyedBy("ipconfigurationId", "bgpPeeringAddresses gatewayCustomBgpIpAddresses"),
  ...keyedBy("radiusServerAddress", "radiusServers"),
  ...keyedBy("tunnelIpAddress", "tunnelProperties"),
  ...sets("attachedConnections propagatedRouteTables.labels routes[].destinations customBgpIpAddresses"),
  ...unordered(`
    routeTable.routes virtualHubRouteTableV2s[].routes nextHops virtualRouterIps virtualRouterIpsV6 vpnClientProtocols
    vpnAuthenticationTypes ipsecPolicies vpnClientIpsecPolicies trafficSelectorPolicies localAddressRanges remoteAddressRanges
  `),
  // The first internal range maps to the first external one, and a chain of certificates starts at its root.
  ...ordered("internalMappings externalMappings inboundAuthCertificateChain"),
};

const FIREWALLS: Endings = {
  ...named(`
    applicationRuleCollections natRuleCollections networkRuleCollections ruleCollections bypassTrafficSettings
    applicationRuleCollections[].rules natRuleCollections[].rules networkRuleCollections[].rules ruleCollections[].rules
  `),
  ...references("signatureOverrides"),
  ...keyedBy("region", "logAnalyticsResources.workspaces"),
  ...keyedBy("headerName", "httpHeadersToInsert"),
  "rules[].protocols": { preferredKeys: [["protocolType", "port"], "value"] },
  ...sets(`
    sourceAddresses sourceIpGroups destinationAddresses destinationIpGroups destinationPorts destinationFqdns targetFqdns
    targetUrls fqdnTags webCategories ipProtocols sourceKubeSelectorGroups sourceGeoLocations destinationGeoLocations
    threatIntelWhitelist.fqdns privateRanges
  `),
};

const WEB_FIREWALLS: Endings = {
  ...named("customRules customRules.rules"),
  ...keyedBy(
    "ruleSetType",
    "managedRuleSets exclusionManagedRuleSets exceptionManagedRuleSets exceptions[].scopes",
  ),
  ...keyedBy("ruleGroupName", "ruleGroupOverrides ruleGroups ruleGroupScopes"),
  ...keyedBy("ruleId", "ruleGroupOverrides[].rules ruleGroups[].rules ruleScopes"),
  ...keyedBy("matchVariable selectorMatchOperator selector", "exclusions scrubbingRules"),
  ...keyedBy("matchVariable selectorMatchOperator selector valueMatchOperator", "exceptions"),
  // Each condition has a list of values that people add to, such as the addresses that a rule blocks.
  ...keyedBy(["matchVariable selector operator"], "rules[].matchConditions"),
  ...exactSets("matchValue matchValues exceptions[].values"),
  ...sets("disabledRuleGroups[].rules"),
  ...unordered("customRules[].matchConditions matchVariables groupByUserSession groupByVariables groupBy"),
  ...ordered("transforms"),
};

const GATEWAYS_AND_FRONT_DOORS: Endings = {
  ...named(`
    routingRules loadBalancingSettings healthProbeSettings backendPools advancedRoutingMaps advancedRoutingRules
    advancedRoutingConditionSets loadDistributionPolicies loadDistributionTargets entraJWTValidationConfigs
    defaultAuthConfigs authConfigs rewriteRules
  `),
  ...keyedBy(
    ["name", "id"],
    "frontendEndpoints authenticationCertificates trustedRootCertificates trustedClientCertificates",
  ),
  ...keyedBy("address", "backends"),
  ...keyedBy("headerName", "requestHeaderConfigurations responseHeaderConfigurations"),
  ...sets("patternsToMatch pathRules[].paths audiences"),
  ...unordered(
    "acceptedProtocols disabledSslProtocols rewriteRules[].conditions routingConditions propertyValues",
  ),
  ...ordered("cipherSuites"),
};

export const NETWORK_LISTS: FactTable = {
  "Microsoft.Network": {
    ...NETWORKS,
    ...HUBS_AND_VPN,
    ...FIREWALLS,
    ...WEB_FIREWALLS,
    ...GATEWAYS_AND_FRONT_DOORS,
  },
  // A rule may hold two conditions or actions of one kind, and the kind is what these call `name`.
  "Microsoft.Cdn": { ...ordered("actions"), ...unordered("conditions") },
};
