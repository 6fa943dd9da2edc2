import { type Output, Stack } from "graft-iac";
import { GenericResource, type Resource, Tags } from "graft-iac/azure";
import { Lock, RoleAssignment } from "graft-iac/azure/authorization";
import { Administrator } from "graft-iac/azure/dbforpostgresql";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { Subnet, type SubnetArgs, VirtualNetwork } from "graft-iac/azure/network";
import { expectTypeOf } from "vitest";

const stack = new Stack("types");
const network = new VirtualNetwork(stack, "net", { resourceGroup: "rg" });
const identity = new UserAssignedIdentity(stack, "app", { resourceGroup: "rg" });
const hub = stack.outputOf("network", "hub");
const generic = { apiVersion: "2024-01-01" };

// With plain names, an id is text.
const args: SubnetArgs = { parent: network };
expectTypeOf(new Subnet(stack, "a", args)).toEqualTypeOf<Subnet>();
expectTypeOf(Subnet.existing(stack, "a", { parent: network.id })).toEqualTypeOf<Subnet>();
expectTypeOf(Subnet.id(stack, "a", { parent: network })).toBeString();
expectTypeOf(new GenericResource(stack, `${network.id}/parts/a`, generic)).toExtend<GenericResource>();
expectTypeOf(new GenericResource(stack, "id", generic)).toExtend<Resource>();

// A class can be extended, and narrows.
class Reserved extends Subnet {
  readonly reason = "firewall";
}
expectTypeOf(Reserved.existing(stack, "a", { parent: network }).reason).toBeString();
const unknown: unknown = network;
if (unknown instanceof Subnet) expectTypeOf(unknown).toEqualTypeOf<Subnet>();

// From an output, it is an output.
const admin = new Administrator(stack, identity.principalId, { parent: "id" });
const subnet = new Subnet(stack, "a", { parent: hub, addressPrefix: "10.0.0.0/24" });
const lock = new Lock(stack, "keep", { scope: subnet, level: "CanNotDelete" }, { dependsOn: admin });
expectTypeOf(admin.id).toEqualTypeOf<Output<string>>();
expectTypeOf(lock.id).toEqualTypeOf<Output<string>>();
expectTypeOf(Subnet.existing(stack, "a", { parent: hub }).id).toEqualTypeOf<Output<string>>();
expectTypeOf(new GenericResource(stack, hub, generic).id).toEqualTypeOf<Output<string>>();
new RoleAssignment(stack, { scope: subnet, principalId: identity.principalId, roleDefinitionId: "Reader" });
new Tags(stack, hub, { a: "b" });

// @ts-expect-error: only a child or an extension takes its name from an output
new VirtualNetwork(stack, hub, { resourceGroup: "rg" });
// @ts-expect-error: misspelt
new Subnet(stack, "a", { parent: hub, adressPrefix: "10.0.0.0/24" });

// A promise fits where an output does.
new VirtualNetwork(stack, "later", {
  resourceGroup: "rg",
  addressSpace: Promise.resolve({ addressPrefixes: ["10.0.0.0/16"] }),
  tags: { build: Promise.resolve("7") },
  // @ts-expect-error: the promise is not of a number
  flowTimeoutInMinutes: Promise.resolve("7"),
});
