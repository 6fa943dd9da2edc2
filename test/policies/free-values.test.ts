import { memoryLedger, UNKNOWN } from "graft-iac";
import { freePrefix, freePriority } from "graft-iac/azure";
import { NetworkSecurityGroup, Subnet } from "graft-iac/azure/network";
import { describe, expect, it } from "vitest";
import { HUB, hub, subnet } from "../harness/networks.js";
import { useWidget } from "../harness/widget.js";

const { estate, extend, set, plan } = useWidget();
const network = { name: "network" };
const free =
  (length: number, name = "mine") =>
  (stack) =>
    new Subnet(stack, name, { parent: estate.id(HUB), addressPrefix: freePrefix(length) });
const prefixOf = (name: string) => estate.get(`${HUB}/subnets/${name}`).properties.addressPrefix;

describe("freePrefix", () => {
  it.each([
    [["10.0.0.0/16"], ["10.0.0.0/24", "10.0.2.0/24"], 24, "10.0.1.0/24"],
    [["10.0.0.0/16"], ["10.0.0.0/28", "10.0.2.0/24"], 23, "10.0.4.0/23"],
    [["10.0.0.0/24", "10.9.0.0/24"], ["10.0.0.128/25"], 24, "10.9.0.0/24"],
    [["10.0.0.0/16", "fd00:db8::/48"], ["fd00:db8::/64"], 64, "fd00:db8:0:1::/64"],
  ])("in %j beside %j picks the first aligned /%i", async (addressPrefixes, taken, length, expected) => {
    const subnets = taken.map((addressPrefix, index) => ({ name: `s${index}`, addressPrefix }));
    await estate.up(hub({ addressSpace: { addressPrefixes }, subnets }), network);
    await estate.up(free(length));
    expect(prefixOf("mine")).toBe(expected);
  });

  it("gives each subnet of a new network its own range, around those that are declared", async () => {
    const subnets = [
      { name: "a", addressPrefix: freePrefix(24) },
      subnet("fixed", 0),
      { name: "b", addressPrefix: freePrefix(24) },
    ];
    await estate.up(hub({ subnets }));
    expect(["a", "b"].map(prefixOf)).toEqual(["10.0.1.0/24", "10.0.2.0/24"]);
  });

  it("is unknown in the plan, and is picked from what is live at the write", async () => {
    await estate.up(hub(), network);
    const program = (stack) => stack.output("range", free(24)(stack).addressPrefix);
    const reviewed = await plan(program);
    expect(reviewed.outputs).toEqual({ range: UNKNOWN });
    const confirm = async () =>
      Boolean(
        await estate.byHand("PUT", `${HUB}/subnets/theirs`, { properties: { addressPrefix: "10.0.0.0/24" } }),
      );
    const { outputs } = await estate.stack(program).up({ ...estate.options, reviewed, confirm });
    expect(outputs).toEqual({ range: "10.0.1.0/24" });
  });

  it("keeps its range when an earlier one comes free, with the ledger or without, and leaves with its stack", async () => {
    await estate.up(hub({ subnets: [subnet("first", 0)] }), network);
    await estate.up(free(24));
    await estate.up(hub(), network);
    expect(await estate.up(free(24))).toEqual([]);
    expect((await plan(free(24), { ledger: memoryLedger() })).resources).toMatchObject([{ action: "none" }]);
    expect(await estate.destroy()).toEqual(["DELETE subnets/mine"]);
  });

  it("fails in the plan when the address space is full", async () => {
    await estate.up(
      hub({ addressSpace: { addressPrefixes: ["10.0.0.0/24"] }, subnets: [subnet("all", 0)] }),
      network,
    );
    await expect(plan(free(26))).rejects.toMatchObject({
      code: "LimitExceeded",
      message: expect.stringContaining("10.0.0.0/24"),
    });
  });

  it.each([0, 30, 24.5, "24", undefined])("refuses the length %s", (length) => {
    expect(() => freePrefix(length)).toThrow(/not a prefix length that a subnet can have/);
  });
});

describe("freePriority", () => {
  const rule = (name, priority, direction = "Inbound") => ({
    name,
    priority,
    direction,
    access: "Allow",
    protocol: "Tcp",
    sourceAddressPrefix: "*",
    destinationAddressPrefix: "*",
    sourcePortRange: "*",
    destinationPortRange: "443",
  });
  const nsg = (securityRules) => (stack) =>
    new NetworkSecurityGroup(stack, "nsg", { resourceGroup: "rg", securityRules });
  const priorityOf = (name) =>
    estate.get(`Network/networkSecurityGroups/nsg/securityRules/${name}`).properties.priority;

  it("picks the lowest one that its direction has free, and fails when there is none", async () => {
    await estate.up(nsg([rule("in", 2000), rule("out", 2001, "Outbound")]), network);
    const picked = (name) => rule(name, freePriority({ from: 2000, to: 2002 }));
    await estate.up(nsg([picked("a"), picked("b")]));
    expect(["a", "b"].map(priorityOf)).toEqual([2001, 2002]);
    await expect(plan(nsg(["a", "b", "c"].map(picked)))).rejects.toThrow(
      /Every priority from 2000 to 2002 is taken/,
    );
  });

  it.each([{ from: 3, to: 2 }, { from: 1 }, undefined])("refuses the range %j", (range) => {
    expect(() => freePriority(range)).toThrow(/has no range/);
  });

  it("is an error outside an entry of a list", async () => {
    await set({});
    await expect(plan(extend({ priority: freePriority({ from: 1, to: 2 }) }))).rejects.toThrow(
      /entry of a list/,
    );
  });
});
