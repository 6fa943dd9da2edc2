/**
 * The types whose time of creation is that of their last update, in recorded traffic or users' reports. Taken for a
 * creation stamp, it would make every edit by someone else look like a new resource.
 */
const MOVES_WITH_UPDATES: ReadonlySet<string> = new Set([
  "microsoft.authorization/roledefinitions",
  "microsoft.containerservice/fleets/members",
  "microsoft.dbforpostgresql/servergroupsv2/firewallrules",
  "microsoft.documentdb/mongoclusters/privateendpointconnections",
  "microsoft.marketplaceordering/offertypes/publishers/offers/plans/agreements",
  "microsoft.servicefabric/managedclusters/applicationtypes/versions",
  "microsoft.signalrservice/webpubsub/hubs",
  "microsoft.storagemover/storagemovers/endpoints",
]);

export function hasDependableStamp(type: string): boolean {
  return !MOVES_WITH_UPDATES.has(type.toLowerCase());
}
