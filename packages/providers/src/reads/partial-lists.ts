import type { ResourceId } from "../base/ids.js";
/*
 * The types whose list may leave values out. A plan takes such a list's item as a glance: it believes the values that it
 * shows, and reads the resource itself for anything else. A type is here only if recorded traffic has its list beside
 * its own answer, with the same value wherever both show one. A profile's `listed` is for a list that leaves out nothing.
 */

export interface PartialList {
  /** The places where the list is not to be believed. Names only. */
  readonly doubted?: readonly string[];
  /** Its service allows far fewer lists than reads. See `affordable` in `listings.ts`. */
  readonly isScarce?: boolean;
}

/** The same for each of the types in a text, which white space separates. */
function within(namespace: string, types: string, list: PartialList = {}): [string, PartialList][] {
  return types
    .trim()
    .split(/\s+/)
    .map((type) => [`${namespace}/${type}`.toLowerCase(), list]);
}

/** By type, in lower case. */
export const PARTIAL_LISTS: ReadonlyMap<string, PartialList> = new Map([
  ...within("Microsoft.Cache", "redis/firewallRules"),
  ...within("Microsoft.Compute", "availabilitySets disks virtualMachines"),
  ...within("Microsoft.DBforPostgreSQL", "flexibleServers/databases flexibleServers/firewallRules"),
  ...within(
    "Microsoft.DocumentDB",
    `databaseAccounts databaseAccounts/sqlDatabases databaseAccounts/sqlDatabases/containers databaseAccounts/tables
     databaseAccounts/mongodbDatabases databaseAccounts/mongodbDatabases/collections`,
  ),
  ...within(
    "Microsoft.EventGrid",
    "domains domains/topics topics topics/eventSubscriptions systemTopics/eventSubscriptions",
  ),
  ...within("Microsoft.EventHub", "namespaces namespaces/eventhubs namespaces/eventhubs/consumergroups"),
  ...within("Microsoft.Insights", "actionGroups autoscaleSettings diagnosticSettings metricAlerts"),
  ...within(
    "Microsoft.Network",
    `applicationGateways applicationSecurityGroups loadBalancers natGateways networkInterfaces privateEndpoints
     privateLinkServices publicIPPrefixes`,
  ),
  ...within("Microsoft.Search", "searchServices"),
  ...within(
    "Microsoft.ServiceBus",
    `namespaces namespaces/authorizationRules namespaces/queues namespaces/topics namespaces/topics/subscriptions
     namespaces/topics/subscriptions/rules`,
  ),
  ...within("Microsoft.Sql", "servers servers/databases servers/elasticPools servers/virtualNetworkRules"),
  ...within("Microsoft.Storage/storageAccounts", "blobServices/containers fileServices/shares", {
    isScarce: true,
  }),
  // No recording has these two lists, so they show only that a queue or a table is there.
  ...within("Microsoft.Storage/storageAccounts", "queueServices/queues tableServices/tables", {
    isScarce: true,
    doubted: ["properties"],
  }),
  // A subscription's list gives another internal number than the plan's own read.
  ...within("Microsoft.Web", "serverfarms", { doubted: ["properties.serverFarmId"] }),
  // A list has shown `alwaysOn: false` for a site that had just been given `true`.
  ...within("Microsoft.Web", "sites", { doubted: ["properties.siteConfig"] }),
]);

export function partialListOf({ type }: ResourceId): PartialList | undefined {
  return PARTIAL_LISTS.get(type.toLowerCase());
}
