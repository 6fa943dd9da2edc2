import { Stack } from "graft-iac";
import { NetworkSecurityGroup } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { LOCATION } from "./shape.js";

const stack = new Stack("rules", { location: LOCATION });

const securityRules = Array.from({ length: Number(process.env.BENCH_SIZE) }, (_, index) => ({
  name: `rule-${index}`,
  description: index === 0 ? process.env.BENCH_RELEASE : undefined,
  priority: 100 + index,
  direction: "Inbound",
  access: "Allow",
  protocol: "Tcp",
  sourceAddressPrefix: "*",
  sourcePortRange: "*",
  destinationAddressPrefix: "*",
  destinationPortRange: String(10_000 + index),
}));

if (process.env.BENCH_EXISTING)
  NetworkSecurityGroup.existing(stack, "nsg-big", { resourceGroup: "rg-rules", securityRules });
else
  new NetworkSecurityGroup(stack, "nsg-big", {
    resourceGroup: new ResourceGroup(stack, "rg-rules"),
    securityRules,
  });

export default stack;
