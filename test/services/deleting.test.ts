import type { Stack } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { Vault } from "graft-iac/azure/keyvault";
import { ResourceGroup } from "graft-iac/azure/resources";
import { Site } from "graft-iac/azure/web";
import { describe, expect, it } from "vitest";
import { VAULT } from "../harness/bodies.js";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();

describe("deleting the last app of an App Service plan", () => {
  const PLAN = "Web/serverfarms/shared";
  const createPlan = () => estate.byHand("PUT", PLAN, { location: "westeurope", sku: { name: "B1" } });

  it("by hand deletes the plan", async () => {
    await createPlan();
    const body = { location: "westeurope", properties: { serverFarmId: estate.id(PLAN) } };
    for (const name of ["a", "b"]) await estate.byHand("PUT", `Web/sites/${name}`, body);
    await estate.byHand("DELETE", "Web/sites/a");
    expect(estate.get(PLAN)).toBeDefined();
    await estate.byHand("DELETE", "Web/sites/b");
    expect(estate.get(PLAN)).toBeUndefined();
  });

  it("through Graft keeps the plan", async () => {
    await createPlan();
    await estate.up(
      (stack) => new Site(stack, "shop", { resourceGroup: "rg", serverFarmId: estate.id(PLAN) }),
    );
    expect(await estate.destroy()).toEqual(["DELETE sites/shop"]);
    expect(estate.get(PLAN)).toBeDefined();
  });
});

describe("a resource whose name stays held after a deletion", () => {
  const vault = (location: string) => (stack: Stack) =>
    new Vault(stack, "keys", { resourceGroup: "rg", properties: VAULT, location });
  const generic = (path: string) => (location: string) => (stack: Stack) =>
    new GenericResource(stack, estate.id(path), { apiVersion: "2024-01-01", body: { location } });

  async function failureOf(program: (stack: Stack) => unknown, recreate: string[]) {
    estate.azure.clearRequests();
    const run = estate.stack(program).up({ ...estate.options, force: true, recreate });
    const error = await run.catch((thrown) => thrown);
    expect(estate.azure.writes()).toEqual([]);
    return error;
  }

  it.each([
    ["KeyVault/vaults/keys", vault],
    ...[
      "OperationalInsights/workspaces/logs",
      "CognitiveServices/accounts/vision",
      "ApiManagement/service/gateway",
      "AppConfiguration/configurationStores/flags",
    ].map((path) => [path, generic(path)] as const),
  ])("is not recreated: %s", async (path, program) => {
    await estate.up(program("westeurope"));
    const error = await failureOf(program("northeurope"), [estate.id(path)]);
    expect(error).toMatchObject({ code: "Refused", message: expect.stringContaining("keeps its name") });
  });

  it("gets no advice to pass --recreate", async () => {
    await estate.up(vault("westeurope"));
    const error = await failureOf(vault("northeurope"), []);
    expect(error).toMatchObject({ code: "Immutable", message: expect.stringContaining("another name") });
    expect(error.message).not.toContain("--recreate");
  });

  it("stops the recreation of the group around it", async () => {
    const program = (location: string) => (stack: Stack) => {
      const resourceGroup = new ResourceGroup(stack, "own", { location });
      new Vault(stack, "keys", { resourceGroup, properties: VAULT, location: "westeurope" });
    };
    await estate.up(program("westeurope"));
    const error = await failureOf(program("northeurope"), [estate.id("").replace(/rg$/, "own")]);
    expect(error).toMatchObject({ code: "Refused", message: expect.stringContaining("vaults/keys") });
  });
});
