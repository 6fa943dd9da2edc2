import { Stack } from "graft-iac";
import { RoleAssignment } from "graft-iac/azure/authorization";
import { ResourceGroup } from "graft-iac/azure/resources";
import { guidOf, LOCATION } from "./shape.js";

const stack = new Stack("grants", { location: LOCATION });

const scope = new ResourceGroup(stack, "rg-grants");
for (let index = 0; index < Number(process.env.BENCH_SIZE); index++) {
  new RoleAssignment(stack, {
    scope,
    principalId: guidOf(index),
    principalType: "Group",
    roleDefinitionId: guidOf(0),
  });
}

export default stack;
