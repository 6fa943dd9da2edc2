import { Tags } from "graft-iac/azure";
import { RoleAssignment } from "graft-iac/azure/authorization";
import { DnsCnameRecordSet, Subnet } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { StorageAccount } from "graft-iac/azure/storage";
import { describe, expect, it } from "vitest";
import { ACCOUNT, guid } from "../harness/bodies.js";
import { HUB, hub } from "../harness/networks.js";
import { useWidget } from "../harness/widget.js";

const { estate, id, declare, extend, named, set, live, plan, stopped } = useWidget();
const once = { onlyIfNotExists: true };

it("leaves a DNS record that a person deleted and made again", async () => {
  const ZONE = "Network/dnsZones/example.com";
  await estate.byHand("PUT", ZONE, { location: "global" });
  await estate.up(
    (stack) =>
      new DnsCnameRecordSet(stack, "www", {
        parent: estate.id(ZONE),
        ttl: 60,
        cnameRecord: { cname: "mine.example" },
      }),
  );
  await estate.byHand("DELETE", `${ZONE}/CNAME/www`);
  await estate.byHand("PUT", `${ZONE}/CNAME/www`, {
    properties: { TTL: 60, CNAMERecord: { cname: "theirs.example" } },
  });
  const { resources } = await plan(() => {}, { destroy: true });
  expect(resources).toMatchObject([
    { action: "release", warnings: [expect.stringContaining("someone has changed it")] },
  ]);
  expect(await estate.destroy()).toEqual([]);
});

it("warns when it cannot list the role assignments that go with a deleted resource", async () => {
  await estate.up(hub());
  estate.azure.inject({ kind: "status", status: 403, match: { method: "GET", path: "/roleAssignments" } });
  const { resources } = await plan(() => {}, { destroy: true });
  expect(resources[0].warnings).toContainEqual(
    expect.stringMatching(/roleAssignments, which cannot be listed/),
  );
});

describe("a resource that has become onlyIfNotExists stays on destroy", () => {
  it.each([
    ["with values", (options) => declare({ x: 1 }, options)],
    ["with none", (options) => (stack) => new ResourceGroup(stack, "own", {}, options)],
  ])("%s", async (_, program) => {
    await estate.up(program({}));
    await estate.up(program(once));
    expect(await estate.destroy()).toEqual([]);
  });

  it("though the option was never deployed", async () => {
    await estate.up(declare({ x: 1 }));
    await estate.stack(declare({ x: 1 }, once)).destroy(estate.options);
    expect(live()).toEqual({ x: 1 });
  });

  it("as an inline child too", async () => {
    await estate.up(hub(), { name: "network" });
    const subnet = (options) => (stack) =>
      new Subnet(stack, "a", { parent: estate.id(HUB), addressPrefix: "10.0.1.0/24" }, options);
    await estate.up(subnet({}));
    await estate.up(subnet(once));
    expect(await estate.destroy()).toEqual([]);
  });

  it("unlike one that was created so", async () => {
    await estate.up((stack) => new ResourceGroup(stack, "own", {}, once));
    expect(await estate.destroy()).toEqual(["DELETE resourceGroups/own"]);
  });
});

describe("an up that drops all the stack's resources", () => {
  it.each([
    ["existing()", extend()],
    ["onlyIfNotExists", declare({ x: 1 }, once)],
    ["Tags with no tag", (stack) => new Tags(stack, id(), {})],
  ])("is a guard, though it still reads one with %s", async (_, reads) => {
    await set({ x: 2 });
    await estate.up((stack) => [reads(stack), named(stack, "own")]);
    expect(await stopped(reads)).toEqual(["overwrite"]);
  });
});

describe("a resource that is declared after the plan, as a forgotten await does,", () => {
  it.each([
    ["with new", (stack) => named(stack, "late")],
    ["as existing", (stack) => extend()(stack)],
  ])("stops the run before any removal: %s", async (_, declareLate) => {
    await estate.up((stack) => [named(stack, "first"), named(stack, "late"), declare({})(stack)]);
    const stack = estate.stack((each) => named(each, "first", { x: 1 }));
    estate.azure.inject({
      kind: "hook",
      when: "before",
      run: () => declareLate(stack),
      match: { method: "PUT", times: 1 },
    });
    await expect(stack.up(estate.options)).rejects.toMatchObject({
      code: "InvalidProgram",
      message: expect.stringContaining("await"),
    });
    expect([live(), live("late")]).toEqual([{}, {}]);
  });
});

describe("a protected role assignment for an account's identity is not taken for deleted when a tag changes", () => {
  it.each([
    ["through the identity", (account) => account.identity.apply((identity) => identity.principalId)],
    ["through a value that changes", (account) => account.tags.apply(() => account.identity.principalId)],
  ])("%s", async (_, principalOf) => {
    const program = (release) => (stack) => {
      const args = {
        resourceGroup: "rg",
        ...ACCOUNT,
        identity: { type: "SystemAssigned" },
        tags: { release },
      };
      const principalId = principalOf(new StorageAccount(stack, "data", args));
      new RoleAssignment(
        stack,
        { scope: estate.id(""), principalId, roleDefinitionId: guid(7) },
        { protect: true },
      );
    };
    await estate.up(program("1"));
    expect((await plan(program("2"))).resources.map(({ action }) => action)).not.toContain("delete");
    expect(await estate.up(program("2"))).toEqual(["PATCH tags/default"]);
  });
});
