import { Lock } from "graft-iac/azure/authorization";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { Subnet, VirtualNetwork } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { describe, expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const LOCK = "Authorization/locks/theirs";

/** A group with some identities, and a lock on the group if there is a level. The lock is declared first. */
const program =
  (level, names, tags = {}) =>
  (stack) => {
    const resourceGroup = new ResourceGroup(stack, "locked");
    if (level) new Lock(stack, "keep", { scope: resourceGroup, level });
    for (const name of names) new UserAssignedIdentity(stack, name, { resourceGroup, tags });
  };

async function warnings(declare) {
  const { resources } = await estate.stack(declare).plan(estate.options);
  return resources.flatMap((each) => each.warnings).filter((warning) => warning.includes("in the way"));
}

describe("a stack's own lock", () => {
  it("is made after the resources beside it, and removed before them", async () => {
    expect(await warnings(program("ReadOnly", ["a", "b"]))).toEqual([]);
    expect((await estate.up(program("ReadOnly", ["a", "b"]))).at(-1)).toBe("PUT locks/keep");
    expect((await estate.destroy())[0]).toBe("DELETE locks/keep");
  });

  it("is made after the run's removals", async () => {
    await estate.up(program(undefined, ["a", "b"]));
    expect(await estate.up(program("CanNotDelete", ["a"]))).toEqual([
      "DELETE userAssignedIdentities/b",
      "PUT locks/keep",
    ]);
  });

  it.each([
    ["removed", undefined, "DELETE"],
    ["loosened", "CanNotDelete", "PUT"],
  ])("is %s before a resource under it changes", async (_how, level, method) => {
    await estate.up(program("ReadOnly", ["a"]));
    const next = program(level, ["a"], { env: "prod" });
    expect(await warnings(next)).toEqual([]);
    expect(await estate.up(next)).toEqual([`${method} locks/keep`, "PATCH tags/default"]);
  });

  it("is waited for when Azure goes on enforcing it for a while after its removal", async () => {
    await estate.up(program("ReadOnly", ["a"]));
    const lingering = `${estate.id("").replace(/rg$/, "locked")}/providers/Microsoft.Authorization/locks/lingering`;
    const around = (when, method, body?) =>
      estate.azure.inject({
        kind: "hook",
        when,
        match: { method: "PATCH", times: 1 },
        run: () => estate.azure.request(method, lingering, body),
      });
    around("before", "PUT", { properties: { level: "ReadOnly" } });
    around("after", "DELETE");
    const writes = await estate.up(program(undefined, ["a"], { env: "prod" }));
    expect(writes.filter((write) => write.startsWith("PATCH"))).toHaveLength(2);
  });

  it("is tightened after a resource under it changes", async () => {
    await estate.up(program("CanNotDelete", ["a"]));
    expect(await estate.up(program("ReadOnly", ["a"], { env: "prod" }))).toEqual([
      "PATCH tags/default",
      "PUT locks/keep",
    ]);
  });

  it("is not made around a run that failed, so that the next run can finish", async () => {
    const match = { method: "PUT", path: "userAssignedIdentities/a", times: 1 };
    estate.azure.inject({ kind: "status", status: 400, code: "BadRequest", match });
    await expect(estate.up(program("ReadOnly", ["a"]))).rejects.toThrow();
    expect(await estate.up(program("ReadOnly", ["a"]))).toEqual([
      "PUT userAssignedIdentities/a",
      "PUT locks/keep",
    ]);
  });

  it("keeps its place when a resource waits for it", async () => {
    const writes = await estate.up((stack) => {
      const lock = new Lock(stack, "keep", { scope: estate.id(""), level: "CanNotDelete" });
      new UserAssignedIdentity(stack, "a", { resourceGroup: "rg" }, { dependsOn: [lock] });
    });
    expect(writes).toEqual(["PUT locks/keep", "PUT userAssignedIdentities/a"]);
  });

  it("is named in the plan when it stays and is in the way", async () => {
    await estate.up(program("ReadOnly", ["a"]));
    expect(await warnings(program("ReadOnly", ["a"], { env: "prod" }))).toEqual([
      expect.stringMatching(
        /ReadOnly lock \S+\/keep is in the way: the PATCH .* out of the program for one run/,
      ),
    ]);
  });
});

describe("somebody else's lock", () => {
  const network = (subnets) => (stack) => {
    const addressSpace = { addressPrefixes: ["10.0.0.0/16"] };
    const parent = new VirtualNetwork(stack, "hub", { resourceGroup: "rg", addressSpace });
    for (const name of subnets) new Subnet(stack, name, { parent, addressPrefix: `10.0.${name}.0/24` });
  };

  it("that is CanNotDelete is named for a deletion, and not for an update", async () => {
    await estate.up(network(["1"]));
    await estate.byHand("PUT", LOCK, { properties: { level: "CanNotDelete" } });
    expect(await warnings(network(["1", "2"]))).toEqual([]);
    expect(await warnings(network([]))).toEqual([
      expect.stringContaining(`${estate.id(LOCK)} is in the way: the DELETE`),
    ]);
  });

  it("on a child is named for the deletion of its parent", async () => {
    await estate.up(network(["1"]));
    const lock = `Network/virtualNetworks/hub/subnets/1/providers/Microsoft.${LOCK}`;
    await estate.byHand("PUT", lock, { properties: { level: "CanNotDelete" } });
    expect(await warnings(() => {})).toHaveLength(1);
  });

  it("costs a plan with nothing to do no request, and a plan that may not list locks no error", async () => {
    await estate.up(network([]));
    expect(estate.azure.requests.filter(({ path }) => path.endsWith("/locks"))).toEqual([]);
    estate.azure.inject({
      kind: "status",
      status: 403,
      code: "AuthorizationFailed",
      match: { path: /\/locks$/ },
    });
    expect(await warnings(network(["1"]))).toEqual([]);
  });
});
