// A reusable component: a team's network, joined to the hub, with all its traffic sent through the firewall.
import type { Stack } from "graft-iac";
import {
  FirewallPolicyRuleCollectionGroup,
  IpGroup,
  PrivateDnsZoneGroup,
  PrivateEndpoint,
  RouteTable,
  VirtualNetwork,
  VirtualNetworkPeering,
} from "graft-iac/azure/network";
import type { ResourceGroup } from "graft-iac/azure/resources";
import type { Hub } from "./hub.js";

interface SpokeArgs {
  /** The team's own number, from 1 to 255. It gives its addresses and the priority of its firewall rules. */
  readonly number: number;
  /** The hosts on the internet that the team may call. */
  readonly mayCall: string[];
}

interface Spoke {
  /** Gives a service a private address in the spoke, and a record in the hub's zone. */
  connect(zone: keyof Hub["zoneIds"], serviceId: string, groupId: string): void;
}

export function spoke(
  stack: Stack,
  resourceGroup: ResourceGroup,
  hub: Hub,
  { number, mayCall }: SpokeArgs,
): Spoke {
  const { name } = stack;
  const range = `10.${number}.0.0/16`;
  const firewallAddress = stack.outputOf("hub", "firewallAddress");

  const routes = new RouteTable(stack, `rt-${name}`, {
    resourceGroup,
    routes: [
      {
        name: "firewall",
        addressPrefix: "0.0.0.0/0",
        nextHopType: "VirtualAppliance",
        nextHopIpAddress: firewallAddress,
      },
    ],
  });
  const network = new VirtualNetwork(stack, `vnet-${name}`, {
    resourceGroup,
    addressSpace: { addressPrefixes: [range] },
    dhcpOptions: { dnsServers: [firewallAddress] },
    subnets: [
      { name: "apps", addressPrefix: `10.${number}.0.0/23`, routeTable: { id: routes.id } },
      { name: "endpoints", addressPrefix: `10.${number}.2.0/24` },
    ],
  });
  new VirtualNetworkPeering(stack, "hub", {
    parent: network,
    remoteVirtualNetwork: { id: hub.networkId },
    allowForwardedTraffic: true,
  });

  // These three lie in the network team's resources. This stack brings them, and takes only them away.
  new VirtualNetworkPeering(stack, name, { parent: hub.networkId, remoteVirtualNetwork: { id: network.id } });
  IpGroup.existing(stack, "ipg-internal", { resourceGroup: "rg-hub", ipAddresses: [range] });
  new FirewallPolicyRuleCollectionGroup(stack, name, {
    parent: hub.policyId,
    priority: 1000 + number,
    ruleCollections: [
      {
        name: "outbound",
        ruleCollectionType: "FirewallPolicyFilterRuleCollection",
        priority: 100,
        action: { type: "Allow" },
        rules: [
          {
            name: "partners",
            ruleType: "ApplicationRule",
            sourceAddresses: [range],
            protocols: [{ protocolType: "Https", port: 443 }],
            targetFqdns: mayCall,
          },
        ],
      },
    ],
  });

  return {
    connect(zone, serviceId, groupId) {
      const endpoint = new PrivateEndpoint(stack, `pep-${name}-${zone.toLowerCase()}`, {
        resourceGroup,
        subnet: { id: `${network.id}/subnets/endpoints` },
        privateLinkServiceConnections: [{ name: zone, privateLinkServiceId: serviceId, groupIds: [groupId] }],
      });
      new PrivateDnsZoneGroup(stack, "default", {
        parent: endpoint,
        privateDnsZoneConfigs: [{ name: zone, privateDnsZoneId: hub.zoneIds[zone] }],
      });
    },
  };
}
