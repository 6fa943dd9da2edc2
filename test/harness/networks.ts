import type { Stack } from "graft-iac";
import type { ResourceOptions } from "graft-iac/azure";
import { VirtualNetwork, type VirtualNetworkArgs } from "graft-iac/azure/network";

export const HUB = "Network/virtualNetworks/hub";

export const subnet = (name: string, third: number) => ({ name, addressPrefix: `10.0.${third}.0/24` });

/** A program that declares the network `hub` in the group `rg`. */
export const hub =
  (args: Partial<VirtualNetworkArgs> = {}, options?: ResourceOptions) =>
  (stack: Stack) =>
    new VirtualNetwork(
      stack,
      "hub",
      { resourceGroup: "rg", addressSpace: { addressPrefixes: ["10.0.0.0/16"] }, ...args },
      options,
    );
