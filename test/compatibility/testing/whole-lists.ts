import { fileURLToPath } from "node:url";
import type { Stack } from "graft-iac";
import type { GenericResource } from "graft-iac/azure";

/**
 * The ledger and the emulator's state after release 0.1.0 deployed `shop` with the lists `DEPLOYED`. That release knew
 * no key for them and had no class for the account, so it claimed each list as one value and took enums for plain text.
 */
export const FIXTURE = fileURLToPath(new URL("../fixtures/whole-lists", import.meta.url));

export const DEPLOYED = { addresses: ["203.0.113.9", "203.0.113.1"], consistency: "Session" };

export const idOf = (subscriptionId: string, path: string): string =>
  `/subscriptions/${subscriptionId}/resourceGroups/rg/providers/Microsoft.${path}`;

export const PATHS = {
  account: "DocumentDB/databaseAccounts/shop",
  group: "Network/ipGroups/office",
  policy: "Network/ApplicationGatewayWebApplicationFirewallPolicies/waf",
};

/** The classes are arguments, so that a release can run this very program. */
export function shop(
  stack: Stack,
  Resource: typeof GenericResource,
  { addresses, consistency }: typeof DEPLOYED,
): Stack {
  const declare = (path: string, properties: object) =>
    new Resource(stack, idOf(stack.subscriptionId, path), {
      apiVersion: "2024-05-01",
      body: { location: "westeurope", properties },
    });
  declare(PATHS.account, {
    locations: [{ locationName: "West Europe", failoverPriority: 0 }],
    consistencyPolicy: { defaultConsistencyLevel: consistency },
    ipRules: addresses.map((ipAddressOrRange) => ({ ipAddressOrRange })),
  });
  declare(PATHS.group, { ipAddresses: addresses });
  const rules = addresses.map((address) => ({ ruleId: `94210${address.at(-1)}`, state: "Disabled" }));
  const ruleGroupOverrides = [{ ruleGroupName: "SQLI", rules }];
  declare(PATHS.policy, {
    managedRules: { managedRuleSets: [{ ruleSetType: "OWASP", ruleSetVersion: "3.2", ruleGroupOverrides }] },
  });
  return stack;
}
