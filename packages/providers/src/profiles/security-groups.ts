import type { JsonObject, Problem } from "#core";
import { ETAG_ENFORCED } from "./guarantees.js";
import { each, type Fields, type InlineChild, type Profile, under } from "./profile.js";
import { eitherOr, entriesOf, propertyOf, root } from "./rules.js";
import { caseless } from "./spellings.js";

/** Each has a singular and a plural field, and a rule uses one of the two. */
const PAIRS = [
  ["sourcePortRange", "sourcePortRanges"],
  ["destinationPortRange", "destinationPortRanges"],
  ["sourceAddressPrefix", "sourceAddressPrefixes"],
  ["destinationAddressPrefix", "destinationAddressPrefixes"],
] as const;

function fieldsOf(end: "source" | "destination"): Fields {
  return {
    [`${end}PortRange`]: { choice: `${end} ports` },
    [`${end}PortRanges`]: { choice: `${end} ports`, key: "value" },
    // It may be a service tag, such as `VirtualNetwork`.
    [`${end}AddressPrefix`]: { choice: end, spelling: caseless },
    [`${end}AddressPrefixes`]: { choice: end, key: "value" },
    [`${end}ApplicationSecurityGroups`]: { choice: end, key: ["id"] },
  };
}

const rules: InlineChild = {
  list: "securityRules",
  writtenBy: "either",
  inBulk: true,
  spans(rule) {
    const [priority, direction] = [
      propertyOf(rule, "priority"),
      propertyOf(rule, "direction")?.toLowerCase(),
    ];
    const label = `priority ${priority} (${direction})`;
    return priority && direction ? [{ space: label, label }] : [];
  },
  fields: under("properties", {
    ...each(["priority", "direction", "access", "protocol"], { required: true }),
    ...fieldsOf("source"),
    ...fieldsOf("destination"),
  }),
};

function checkRules(group: JsonObject): Problem[] {
  return entriesOf(root(group), "properties.securityRules").flatMap((rule) => {
    const problems = PAIRS.flatMap(([one, many]) =>
      eitherOr(rule, "rule", `properties.${one}`, `properties.${many}`),
    );
    const priority = Number(propertyOf(rule.value, "priority"));
    if (!(priority < 100 || priority > 4096)) return problems;
    const message = `The rule "${rule.name}" has priority ${priority}, and Azure allows 100 to 4096.`;
    return [...problems, { message, paths: [rule.path] }];
  });
}

export const securityGroup: Profile = {
  type: "Microsoft.Network/networkSecurityGroups",
  guarantee: `${ETAG_ENFORCED} A few rules are written one by one with the same etag; whether Azure enforces it there is not known.`,
  listed: true,
  children: [rules],
  checks: [checkRules],
  fields: under("properties", {
    flushConnection: { default: false },
    ...each(["defaultSecurityRules", "subnets", "networkInterfaces", "flowLogs"], { readOnly: true }),
  }),
};
