import { replace, type Stack, secret } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { AgentPool, ManagedCluster, type ManagedClusterArgs } from "graft-iac/azure/containerservice";
import { describe, expect, it } from "vitest";
import { SYSTEM_POOL } from "../harness/bodies.js";
import { namesOf, useEstate } from "../harness/estate.js";

const estate = useEstate();
const AKS = "ContainerService/managedClusters/aks";
const cluster =
  (args: Partial<ManagedClusterArgs> = {}) =>
  (stack: Stack) =>
    new ManagedCluster(stack, "aks", {
      resourceGroup: "rg",
      dnsPrefix: "aks",
      agentPoolProfiles: [SYSTEM_POOL],
      ...args,
    });
const withPool = (pool: object) => cluster({ agentPoolProfiles: [SYSTEM_POOL, { name: "work", ...pool }] });
const pool = () => estate.get(`${AKS}/agentPools/work`).properties;
const changePool = (changes: object) =>
  estate.byHand("PUT", `${AKS}/agentPools/work`, { properties: { ...pool(), ...changes } });

describe("clusters", () => {
  it("are created with their pools, and write each later one through its own endpoint", async () => {
    expect(await estate.up(cluster())).toEqual(["PUT managedClusters/aks"]);
    expect(await estate.up(withPool({ count: 1 }))).toEqual(["PUT agentPools/work"]);
    expect(await estate.up(withPool({ count: 2 }))).toEqual(["PUT agentPools/work"]);
    expect(pool().count).toBe(2);
    expect(await estate.up(cluster())).toEqual(["DELETE agentPools/work"]);
  });

  it("take a pool as a resource to be the same as one inline", async () => {
    await estate.up(withPool({ count: 1, type: "VirtualMachineScaleSets" }));
    const program = (stack: Stack) => {
      const args = { parent: cluster()(stack), count: 1, typePropertiesType: "VirtualMachineScaleSets" };
      stack.output("count", new AgentPool(stack, "work", args).count);
    };
    expect(await estate.up(program)).toEqual([]);
    expect((await estate.stack(program).plan(estate.options)).outputs).toEqual({ count: 1 });
  });

  it("take a policy on the properties of a pool's own body for one on its entry", async () => {
    await estate.up(cluster());
    await estate.byHand("PUT", `${AKS}/agentPools/work`, {
      properties: { count: 1, nodeLabels: { old: "1" } },
    });
    const body = { properties: replace({ count: 2 }) };
    const program = (stack: Stack) =>
      new GenericResource(stack, estate.id(`${AKS}/agentPools/work`), { apiVersion: "2026-06-01", body });
    expect(await estate.up(program, { name: "team", force: true })).toEqual(["PUT agentPools/work"]);
    expect(pool().count).toBe(2);
    expect(pool().nodeLabels).toBeUndefined();
  });

  it("leave the pools and an unchanged password out of their own PUT", async () => {
    const windowsProfile = { adminUsername: "admin", adminPassword: secret("first") };
    await estate.up(cluster({ windowsProfile }));
    await estate.byHand("PUT", `${AKS}/agentPools/theirs`, { properties: { count: 3 } });
    estate.azure.clearRequests();
    await estate.stack(cluster({ windowsProfile, disableLocalAccounts: true })).up(estate.options);
    const sent = JSON.stringify(estate.azure.writes().map(({ body }) => body));
    expect(sent).toContain("disableLocalAccounts");
    expect(sent).not.toMatch(/agentPoolProfiles|first/);
    expect(namesOf(estate.get(AKS).properties.agentPoolProfiles)).toEqual(["system", "theirs"]);
  });

  it("merge a pool's labels and taints, and ask before undoing a count set by hand", async () => {
    await estate.up(withPool({ count: 1 }));
    await changePool({ nodeLabels: { theirs: "1" }, nodeTaints: ["theirs=1:NoSchedule"] });
    await estate.up(withPool({ count: 1, nodeLabels: { mine: "" }, nodeTaints: ["mine=1:NoSchedule"] }));
    expect(pool().nodeLabels).toEqual({ theirs: "1", mine: "" });
    expect(pool().nodeTaints).toEqual(["theirs=1:NoSchedule", "mine=1:NoSchedule"]);
    await changePool({ count: 4 });
    await expect(estate.up(withPool({ count: 1 }))).rejects.toMatchObject({ code: "Guard" });
  });

  it("hand the count to the autoscaler when it is turned on, and still withdraw the pool", async () => {
    await estate.up(withPool({ count: 1 }));
    const scaling = withPool({ count: 1, enableAutoScaling: true, minCount: 1, maxCount: 9 });
    await estate.up(scaling);
    await changePool({ count: 6 });
    expect(await estate.up(scaling)).toEqual([]);
    expect(await estate.up(cluster())).toEqual(["DELETE agentPools/work"]);
  });

  it("are not deleted with somebody else's pool in them", async () => {
    await estate.up(cluster());
    await estate.byHand("PUT", `${AKS}/agentPools/theirs`, { properties: { count: 3 } });
    await expect(estate.destroy()).rejects.toMatchObject({ code: "Guard" });
  });
});
