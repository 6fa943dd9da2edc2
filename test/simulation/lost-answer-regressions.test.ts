import { absent, Estate } from "graft-iac";
import { NetworkSecurityGroup } from "graft-iac/azure/network";
import { describe, expect, it, vi } from "vitest";
import { useEstate } from "../harness/estate.js";

/* Histories that the simulation found, in which a run never learns whether its write took effect. */

const estate = useEstate();
const NSG = "Network/networkSecurityGroups/nsg";

describe("a person's tag that is declared absent, on a resource whose creation got no answer", () => {
  const program = (stack) =>
    new NetworkSecurityGroup(stack, "nsg", { resourceGroup: "rg", tags: { draft: absent() } });
  function personWritesBeforeTheNextRead() {
    const run = () => estate.byHand("PUT", NSG, { location: "westeurope", tags: { draft: "mine" } });
    const thenWrite = () => {
      estate.azure.inject({
        kind: "hook",
        when: "before",
        run,
        match: { method: "GET", path: "/nsg", times: 1 },
      });
    };
    estate.azure.inject({ kind: "hook", when: "before", run: thenWrite, match: { method: "PUT", times: 1 } });
    estate.azure.inject({ kind: "drop", when: "before", match: { method: "PUT", times: 1 } });
  }

  it("is not taken for a value that Azure keeps, so an enforced absent() removes it", async () => {
    await estate.up(program);
    await estate.byHand("DELETE", NSG);
    personWritesBeforeTheNextRead();
    await estate.up(program, { force: true });
    expect(estate.get(NSG).tags).toEqual({});
  });

  it("shows that the resource may be that person's, so destroy leaves it", async () => {
    personWritesBeforeTheNextRead();
    await expect(estate.up(program)).rejects.toMatchObject({ code: "Guard" });
    await estate.destroy();
    expect(estate.get(NSG).tags).toEqual({ draft: "mine" });
  });
});

it("passes a forgotten stack's resource on to a stack whose last write is not recorded yet", async () => {
  const program = (tags) => (stack) => new NetworkSecurityGroup(stack, "nsg", { resourceGroup: "rg", tags });
  await estate.up(program({}), { name: "creator" });
  await estate.up(program({}));
  const outage = vi.spyOn(estate.options.ledger, "write");
  const run = () => void outage.mockRejectedValue(new Error("The ledger is out of reach."));
  estate.azure.inject({ kind: "hook", when: "before", run, match: { method: "PATCH", times: 1 } });
  await expect(estate.up(program({ team: "a" }))).rejects.toThrow("out of reach");
  outage.mockRestore();
  await new Estate(estate.options).forgetStack({ name: "creator" });
  expect(await estate.destroy()).toEqual(["DELETE networkSecurityGroups/nsg"]);
});
