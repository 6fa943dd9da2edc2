// The network team's stack: the hub, its firewall, and the private DNS zones. It knows nothing of any spoke.
import { Stack } from "graft-iac";
import { Lock } from "graft-iac/azure/authorization";
import {
  AzureFirewall,
  FirewallPolicy,
  FirewallPolicyRuleCollectionGroup,
  IpGroup,
  PrivateDnsZone,
  PublicIPAddress,
  VirtualNetwork,
  VirtualNetworkLink,
} from "graft-iac/azure/network";
import { governedGroup, location, type Management, sendLogs } from "./management.js";

export interface Hub {
  readonly stack: Stack;
  readonly networkId: string;
  readonly policyId: string;
  /** The private DNS zone of each service. */
  readonly zoneIds: Readonly<Record<"postgres" | "openAi" | "serviceBus", string>>;
}

export function hubStack(management: Management): Hub {
  const stack = new Stack("hub", { location });
  const resourceGroup = governedGroup(stack, "rg-hub");

  const network = new VirtualNetwork(stack, "vnet-hub", {
    resourceGroup,
    addressSpace: { addressPrefixes: ["10.0.0.0/22"] },
    subnets: [{ name: "AzureFirewallSubnet", addressPrefix: "10.0.0.0/26" }],
  });

  // Each spoke adds its own range to this group.
  const internal = new IpGroup(stack, "ipg-internal", { resourceGroup, ipAddresses: ["10.0.0.0/22"] });

  const policy = new FirewallPolicy(stack, "afwp-hub", {
    resourceGroup,
    threatIntelMode: "Deny",
    dnsSettings: { enableProxy: true },
  });
  const platformRules = new FirewallPolicyRuleCollectionGroup(stack, "platform", {
    parent: policy,
    priority: 100,
    ruleCollections: [
      {
        name: "updates",
        ruleCollectionType: "FirewallPolicyFilterRuleCollection",
        priority: 100,
        action: { type: "Allow" },
        rules: [
          {
            name: "packages",
            ruleType: "ApplicationRule",
            sourceIpGroups: [internal.id],
            protocols: [{ protocolType: "Https", port: 443 }],
            targetFqdns: ["packages.example.com"],
          },
        ],
      },
    ],
  });

  const address = new PublicIPAddress(stack, "pip-firewall", {
    resourceGroup,
    sku: { name: "Standard" },
    publicIPAllocationMethod: "Static",
  });
  const firewall = new AzureFirewall(
    stack,
    "afw-hub",
    {
      resourceGroup,
      firewallPolicy: { id: policy.id },
      ipConfigurations: [
        {
          name: "primary",
          subnet: { id: `${network.id}/subnets/AzureFirewallSubnet` },
          publicIPAddress: { id: address.id },
        },
      ],
    },
    // A firewall cannot be provisioned while its policy is changing.
    { dependsOn: [platformRules] },
  );
  sendLogs(stack, firewall.id, management, ["AZFWApplicationRule", "AZFWNetworkRule"]);
  new Lock(stack, "keep", { scope: firewall, level: "CanNotDelete" });
  stack.output(
    "firewallAddress",
    firewall.ipConfigurations.apply((all) => all?.[0]?.privateIPAddress),
  );

  // The spokes ask the firewall's DNS proxy, so only the hub is linked to the zones.
  function zone(domain: string): string {
    const parent = new PrivateDnsZone(stack, `privatelink.${domain}`, { resourceGroup });
    new VirtualNetworkLink(stack, "hub", {
      parent,
      virtualNetwork: { id: network.id },
      registrationEnabled: false,
    });
    return parent.id;
  }

  const zoneIds = {
    postgres: zone("postgres.database.azure.com"),
    openAi: zone("openai.azure.com"),
    serviceBus: zone("servicebus.windows.net"),
  };
  return { stack, networkId: network.id, policyId: policy.id, zoneIds };
}
