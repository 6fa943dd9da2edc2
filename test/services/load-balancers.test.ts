import type { Stack } from "graft-iac";
import { LoadBalancer, PublicIPAddress } from "graft-iac/azure/network";
import { describe, expect, it } from "vitest";
import { namesOf, useEstate } from "../harness/estate.js";

const estate = useEstate();
const resourceGroup = "rg";
const LB = "Network/loadBalancers/lb";
const sku = { name: "Standard" };

function address(stack: Stack, name: string, more = {}) {
  return new PublicIPAddress(stack, name, {
    resourceGroup,
    sku,
    publicIPAllocationMethod: "Static",
    ...more,
  });
}

describe("load balancers", () => {
  const pool = (...addresses: string[]) => ({
    name: "pool",
    loadBalancerBackendAddresses: addresses.map((ipAddress) => ({ name: ipAddress, ipAddress })),
  });
  const owner =
    (...addresses: string[]) =>
    (stack: Stack) =>
      new LoadBalancer(stack, "lb", {
        resourceGroup,
        sku,
        frontendIPConfigurations: [{ name: "main", publicIPAddress: { id: address(stack, "main").id } }],
        backendAddressPools: [pool(...addresses)],
      });
  const team = (stack: Stack) =>
    LoadBalancer.existing(stack, "lb", {
      resourceGroup,
      frontendIPConfigurations: [{ name: "team", publicIPAddress: { id: address(stack, "team").id } }],
      probes: [{ name: "team", protocol: "Tcp", port: 80 }],
      loadBalancingRules: [
        {
          name: "team",
          protocol: "Tcp",
          frontendPort: 80,
          backendPort: 80,
          frontendIPConfiguration: { id: estate.id(`${LB}/frontendIPConfigurations/team`) },
          probe: { id: estate.id(`${LB}/probes/team`) },
        },
      ],
    });
  const members = () =>
    namesOf(estate.get(`${LB}/backendAddressPools/pool`).properties.loadBalancerBackendAddresses);

  it("set a pool's addresses through the pool, at creation too, and keep others'", async () => {
    expect(await estate.up(owner("10.0.0.4"))).toEqual([
      "PUT publicIPAddresses/main",
      "PUT loadBalancers/lb",
      "PUT backendAddressPools/pool",
    ]);
    const live = estate.get(`${LB}/backendAddressPools/pool`);
    live.properties.loadBalancerBackendAddresses.push({
      name: "theirs",
      properties: { ipAddress: "10.0.0.9" },
    });
    await estate.byHand("PUT", `${LB}/backendAddressPools/pool`, live);
    expect(await estate.up(owner("10.0.0.5"))).toEqual(["PUT backendAddressPools/pool"]);
    expect(members()).toEqual(["10.0.0.5", "theirs"]);
  });

  it("count a pool as the stack's own when a PUT for something else adds it", async () => {
    await estate.byHand("PUT", LB, { location: "westeurope", sku });
    const probes = [{ name: "probe", protocol: "Tcp", port: 80 }];
    const program = (stack: Stack) =>
      LoadBalancer.existing(stack, "lb", { resourceGroup, probes, backendAddressPools: [pool("10.0.0.4")] });
    expect(await estate.up(program)).toEqual(["PUT loadBalancers/lb", "PUT backendAddressPools/pool"]);
    await estate.destroy();
    expect(namesOf(estate.get(LB).properties.backendAddressPools)).toEqual([]);
  });

  it("take a team's frontend, probe and rule in one PUT, and give them back", async () => {
    await estate.up(owner("10.0.0.4"));
    expect(await estate.up(team, { name: "team" })).toEqual([
      "PUT publicIPAddresses/team",
      "PUT loadBalancers/lb",
    ]);
    expect(await estate.up(owner("10.0.0.4"))).toEqual([]);
    expect(await estate.destroy({ name: "team" })).toEqual([
      "PUT loadBalancers/lb",
      "DELETE publicIPAddresses/team",
    ]);
    expect(namesOf(estate.get(LB).properties.frontendIPConfigurations)).toEqual(["main"]);
    expect(members()).toEqual(["10.0.0.4"]);
    expect(await estate.destroy()).toEqual(["DELETE loadBalancers/lb", "DELETE publicIPAddresses/main"]);
  });
});

describe("public addresses", () => {
  const IP = "Network/publicIPAddresses/ip";

  it("keep their address and a label set by hand", async () => {
    await estate.up((stack) => address(stack, "ip", { zones: ["2", "1", "3"] }));
    const live = estate.get(IP);
    await estate.byHand("PUT", IP, {
      ...live,
      properties: { ...live.properties, dnsSettings: { domainNameLabel: "theirs" } },
    });
    expect(
      await estate.up((stack) => address(stack, "ip", { zones: ["1", "2", "3"], idleTimeoutInMinutes: 9 })),
    ).toEqual(["PUT publicIPAddresses/ip"]);
    expect(estate.get(IP).properties).toMatchObject({
      ipAddress: live.properties.ipAddress,
      idleTimeoutInMinutes: 9,
      dnsSettings: { domainNameLabel: "theirs" },
    });
  });

  it("change their SKU only by being created again", async () => {
    await estate.up((stack) => address(stack, "ip"));
    const basic = (stack: Stack) => address(stack, "ip", { sku: { name: "Basic" } });
    await expect(estate.up(basic)).rejects.toMatchObject({ code: "Immutable" });
    expect(await estate.up(basic, { recreate: [estate.id(IP)] })).toEqual([
      "DELETE publicIPAddresses/ip",
      "PUT publicIPAddresses/ip",
    ]);
  });
});
