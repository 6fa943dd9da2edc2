import { type JsonObject, memberOf } from "#core";

type Query = Readonly<Record<string, string>>;

/** The last app of an App Service plan takes the plan with it, whoever owns the plan. */
const keepPlan = (): Query => ({ deleteEmptyServerFarm: "false" });
/** The backend is another resource, and its authentication settings may be somebody else's by now. */
const keepBackendAuth = (): Query => ({ isCleaningAuthConfig: "false" });

/** The types whose bare DELETE takes more than the resource, or is refused. Most have no profile, so they are listed here. */
const DELETE_QUERIES: Readonly<Record<string, (live: JsonObject) => Query>> = {
  // The clean-up would delete role assignments and tables in the linked Event Hub and Data Explorer database.
  "microsoft.digitaltwins/digitaltwinsinstances/timeseriesdatabaseconnections": () => ({
    cleanupConnectionArtifacts: "false",
  }),
  // An attached compute is a cluster or a machine of its own. Only one that the workspace made is deleted.
  "microsoft.machinelearningservices/workspaces/computes": (live) => ({
    underlyingResourceAction: isAttached(live) ? "Detach" : "Delete",
  }),
  // By default the share's snapshots go too, and they are its backups. With this, a share that has any is refused.
  "microsoft.storage/storageaccounts/fileservices/shares": () => ({ $include: "none" }),
  "microsoft.web/sites": keepPlan,
  "microsoft.web/sites/slots": keepPlan,
  "microsoft.web/staticsites/builds/linkedbackends": keepBackendAuth,
  "microsoft.web/staticsites/linkedbackends": keepBackendAuth,
};

function isAttached(compute: JsonObject): boolean {
  const stated = memberOf(compute, "properties", "isAttachedCompute");
  return typeof stated === "boolean" ? stated : Boolean(memberOf(compute, "properties", "resourceId"));
}

/** The query with which a DELETE takes the resource and nothing else. */
export function deleteQueryOf(type: string, live: JsonObject): Query | undefined {
  return DELETE_QUERIES[type.toLowerCase()]?.(live);
}
