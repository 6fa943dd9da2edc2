import { GraftError, type Json, type Query, type QueryAnswer } from "#core";
import type { ArmClient } from "../arm/client.js";
import { claimsOf } from "../arm/token-claims.js";
import { textAt } from "../base/documents.js";
import { parseId, roleAssignmentName } from "../base/ids.js";
import type { Reader } from "../profiles/profile.js";
import { findListed } from "../profiles/role-assignments.js";
import type { SharedLists } from "../reads/shared-lists.js";
import type { VaultSecrets } from "../vaults/vault-secrets.js";
import type { RoleNames } from "./role-names.js";

/** What outputs can ask beyond a resource's body. */
export const QUESTIONS = {
  /** The id is a vault's secret, and the argument a version, if any. */
  secretValue: "secretValue",
  /** The id is a scope, and the argument a role's name. */
  roleGuid: "roleGuid",
  /** The id is a role assignment's, and the argument a principal and a role on two lines. It gives the id that this grant has, or null. */
  grantId: "grantId",
  /** The body at any path, or null. The argument is the API version. */
  body: "body",
  /** The items of the collection at any path. The argument is the API version, and on a second line a filter, if any. */
  list: "list",
  /** The `objectId`, `tenantId`, `userPrincipalName` and `isUser` of whoever is signed in to the subscription with this id. */
  caller: "caller",
  /** The origin of ARM. */
  endpoint: "endpoint",
} as const;

interface Sources {
  readonly client: ArmClient;
  readonly roles: RoleNames;
  readonly secrets: VaultSecrets;
  /** Those of the current plan. */
  lists(): SharedLists;
}

const ASSIGNMENTS_VERSION = "2022-04-01";

async function grantId({ id, argument = "" }: Query, { lists }: Sources): Promise<Json> {
  const [principal = "", role = ""] = argument.split("\n");
  const list: Reader["list"] = (path, query) => lists().get(path, ASSIGNMENTS_VERSION, { query });
  const assignment = parseId(id);
  const name = roleAssignmentName(assignment.scope?.id ?? "/", principal, role);
  const found = (await findListed(list, { ...assignment, name }))?.id;
  return found === undefined ? null : id.replace(/[^/]+$/, () => parseId(found).name);
}

async function caller({ id }: Query, { client }: Sources): Promise<Json> {
  const claims = claimsOf(await client.tokenFor(id));
  const [objectId, tenantId, userPrincipalName = ""] = ["oid", "tid", "upn"].map((name) =>
    textAt(claims, name),
  );
  // Only a token that acts for a person has delegated scopes.
  const isUser =
    textAt(claims, "idtyp") === "user" || textAt(claims, "scp") !== undefined || userPrincipalName !== "";
  if (objectId && tenantId) return { objectId, tenantId, userPrincipalName, isUser };
  throw new GraftError("Configuration", "The access token does not say whose it is.", {
    hint: "Sign in with Microsoft Entra.",
  });
}

const ANSWERS: Readonly<Record<string, (query: Query, sources: Sources) => Promise<Json>>> = {
  [QUESTIONS.roleGuid]: ({ id, argument = "" }, { roles }) => roles.guidOf(argument, id),
  [QUESTIONS.grantId]: grantId,
  [QUESTIONS.body]: async ({ id, argument = "" }, { client }) =>
    (await client.read(id, argument))?.body ?? null,
  [QUESTIONS.list]: ({ id, argument = "" }, { client }) => {
    const [version = "", $filter] = argument.split("\n");
    return client.list(id, version, { query: $filter ? { $filter } : undefined });
  },
  [QUESTIONS.caller]: caller,
  [QUESTIONS.endpoint]: async (_query, { client }) => client.endpoint,
};

/** Answers the queries of one run. */
export function queryAnswerer(sources: Sources): (query: Query) => Promise<QueryAnswer> {
  return async (query) => {
    if (query.question === QUESTIONS.secretValue) return sources.secrets.read(query.id, query.argument);
    const answer = ANSWERS[query.question];
    if (!answer) throw new GraftError("Internal", `There is no question "${query.question}".`);
    return { value: await answer(query, sources) };
  };
}
