import { addressRange, caseless, markup } from "../../profiles/spellings.js";
import { type FactTable, forAll } from "./table.js";

const CASELESS = { spelling: caseless };
const POLICY = { "$.value": { spelling: markup } };
const SCOPES = ["", "/apis", "/apis/operations", "/apis/resolvers", "/products"];

/** Text that an SDK types as plain, and that its service respells. */
export const SPELLINGS: FactTable = {
  ...Object.fromEntries(
    ["service", "service/workspaces"]
      .flatMap((owner) => [...SCOPES.map((scope) => `${owner}${scope}/policies`), `${owner}/policyFragments`])
      .map((type) => [`Microsoft.ApiManagement/${type}`, POLICY]),
  ),
  "Microsoft.CognitiveServices": { "ipRules[].value": { spelling: addressRange } },
  "Microsoft.Compute/galleries": { "features[].value": CASELESS },
  "Microsoft.DBforMySQL": forAll("charset collation", CASELESS),
  "Microsoft.DBforPostgreSQL": forAll("charset collation", CASELESS),
};
