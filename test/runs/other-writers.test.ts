import { Subnet } from "graft-iac/azure/network";
import { describe, expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";
import { HUB, hub, subnet } from "../harness/networks.js";

/* A person writes to a resource between two calls of one run. */

const estate = useEstate();
const LOST_ANSWER = { kind: "drop", when: "before" };
const FAILED_CONDITION = { kind: "status", status: 412 };

/** The person's write takes the place of Graft's next PUT, which ends with `fault`. */
function personWins(run, fault, times = 1) {
  estate.azure.inject({ kind: "hook", when: "before", run, match: { method: "PUT", times } });
  estate.azure.inject({ ...fault, match: { method: "PUT", times } });
}

describe("onlyIfNotExists leaves alone what a person creates first", () => {
  const once = { onlyIfNotExists: true };
  const WEB = `${HUB}/subnets/web`;
  const theirSubnet = () => estate.byHand("PUT", WEB, { properties: { addressPrefix: "10.0.1.0/24" } });
  const withSubnet = (args) => (stack) => {
    const network = hub(args)(stack);
    const values = { addressPrefix: "10.0.1.0/24", sharingScope: "Tenant" };
    new Subnet(stack, "web", { parent: network, ...values }, once);
  };

  it("a resource, when the creation got no answer", async () => {
    const properties = { addressSpace: { addressPrefixes: ["10.0.0.0/16"] } };
    personWins(() => estate.byHand("PUT", HUB, { location: "westeurope", properties }), LOST_ANSWER);
    await estate.up(hub({ flowTimeoutInMinutes: 10 }, once));
    expect(estate.get(HUB).properties.flowTimeoutInMinutes).toBeUndefined();
    expect(await estate.destroy()).toEqual([]);
  });

  it.each([
    ["the creation got no answer", LOST_ANSWER, {}],
    ["the run has written the parent's tags already", FAILED_CONDITION, { tags: { team: "a" } }],
  ])("a child, when %s", async (_, fault, args) => {
    await estate.up(hub());
    personWins(theirSubnet, fault);
    await estate.up(withSubnet(args));
    expect(estate.get(WEB).properties.sharingScope).toBeUndefined();
  });
});

describe("a tag that a person keeps removing before the run's next call", () => {
  async function upWhileRemoved(times) {
    await estate.up(hub());
    const removal = { operation: "Delete", properties: { tags: { team: "a" } } };
    const remove = () => estate.byHand("PATCH", `${HUB}/providers/Microsoft.Resources/tags/default`, removal);
    personWins(remove, FAILED_CONDITION, times);
    return estate.up(hub({ tags: { team: "a" }, subnets: [subnet("web", 1)] }));
  }

  it("does not fail the run if the third write holds", async () => {
    await upWhileRemoved(2);
    expect(estate.get(HUB).tags).toEqual({ team: "a" });
  });

  it("is not written a fourth time", async () => {
    await expect(upWhileRemoved(3)).rejects.toThrow(
      "The same write was sent 3 times, and the resource still differs at tags.team.",
    );
  });
});
