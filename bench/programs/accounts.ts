import { Stack } from "graft-iac";
import { ResourceGroup } from "graft-iac/azure/resources";
import { StorageAccount } from "graft-iac/azure/storage";
import { LOCATION, uniqueName } from "./shape.js";

const stack = new Stack("accounts", { location: LOCATION });

const resourceGroup = new ResourceGroup(stack, "rg-accounts");
const ipRules = [{ iPAddressOrRange: `203.0.113.${process.env.BENCH_RELEASE}` }];
for (let index = 0; index < Number(process.env.BENCH_SIZE); index++) {
  new StorageAccount(stack, uniqueName(`st${index}x`), {
    resourceGroup,
    sku: { name: "Standard_LRS" },
    kind: "StorageV2",
    networkRuleSet: { defaultAction: "Deny", ipRules },
  });
}

export default stack;
