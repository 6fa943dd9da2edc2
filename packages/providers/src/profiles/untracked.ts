/**
 * Children whose SDK model has a location and tags, and which only their service keeps. ARM does not track them, so
 * the Tags API does not know them.
 */
const UNTRACKED =
  /^microsoft\.(documentdb\/databaseaccounts|logic\/integrationaccounts|recoveryservices\/vaults|machinelearningservices\/workspaces|servicefabric\/clusters)\/|\/privateendpointconnections$/i;

export function isKnownUntracked(type: string): boolean {
  return UNTRACKED.test(type);
}
