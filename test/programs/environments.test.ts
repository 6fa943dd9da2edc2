import { absent, all, Estate, env, initial, replace, Stack } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { Subnet, VirtualNetwork } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { afterEach, describe, expect, it, vi } from "vitest";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const resourceGroup = "rg";
const identity = (name) => `ManagedIdentity/userAssignedIdentities/${name}`;

describe("env", () => {
  afterEach(() => vi.unstubAllEnvs());

  it("gives the text, else the fallback, else an error that names the variable", () => {
    vi.stubEnv("IMAGE", "web:2");
    vi.stubEnv("EMPTY", "");
    expect([env("IMAGE", "x"), env("EMPTY", "x"), env("NO_SUCH_NAME", "")]).toEqual(["web:2", "x", ""]);
    expect(() => env("EMPTY")).toThrow("The environment variable EMPTY is empty.");
    expect(() => env("toString")).toThrow("The environment variable toString is not set.");
  });
});

describe("a stack's tags", () => {
  async function up(tags, program) {
    const stack = new Stack("main", {
      subscriptionId: estate.azure.subscriptionId,
      location: "uksouth",
      tags,
    });
    program(stack);
    estate.azure.clearRequests();
    await stack.up(estate.options);
  }

  it("reach each new resource that takes tags, and nothing else", async () => {
    const addressSpace = { addressPrefixes: ["10.0.0.0/16"] };
    const program = (stack) => {
      ResourceGroup.existing(stack, "rg");
      const parent = new VirtualNetwork(stack, "net", { resourceGroup, addressSpace });
      new Subnet(stack, "a", { parent, addressPrefix: "10.0.0.0/24" });
      new GenericResource(stack, estate.id("Example/widgets/w"), { apiVersion: "2024-01-01" });
      new GenericResource(stack, estate.id("Example/widgets/w/parts/p"), { apiVersion: "2024-01-01" });
    };
    await up({ env: "dev" }, program);
    const tagsOf = (path) => estate.get(path).tags;
    expect(["Network/virtualNetworks/net", "Example/widgets/w"].map(tagsOf)).toEqual([
      { env: "dev" },
      { env: "dev" },
    ]);
    for (const path of ["", "Network/virtualNetworks/net/subnets/a", "Example/widgets/w/parts/p"]) {
      expect(tagsOf(path) ?? {}).toEqual({});
    }
    await up({ env: "dev" }, program);
    expect(estate.azure.writes()).toEqual([]);
    await up({}, program);
    expect(tagsOf("Network/virtualNetworks/net") ?? {}).toEqual({});
  });

  it.each([
    ["in another case", { ENV: "own" }, { ENV: "own", team: "shop" }],
    ["left undefined", { env: undefined }, { env: "dev", team: "shop" }],
    ["declared absent", { env: absent() }, { team: "shop" }],
    ["all absent", absent(), {}],
    ["under replace", replace({ env: "own" }), { env: "own", team: "shop" }],
    ["under initial", initial({ a: "b" }), { a: "b", env: "dev", team: "shop" }],
    ["from an output", all({ env: "own" }), { env: "own", team: "shop" }],
  ])("give way to a resource's own, %s", async (_, tags, expected) => {
    await up(
      { env: "dev", team: "shop" },
      (stack) => new UserAssignedIdentity(stack, "a", { resourceGroup, tags }),
    );
    expect(estate.get(identity("a")).tags ?? {}).toEqual(expected);
  });
});

describe("estate.read", () => {
  it("gives the live body, or undefined, and fails on any other answer", async () => {
    await estate.byHand("PUT", identity("a"), { location: "uksouth" });
    const reader = new Estate({ ...estate.options, credential: estate.azure.readerCredential });
    expect(await reader.read(estate.id(identity("a")))).toEqual(estate.get(identity("a")));
    expect(await reader.read(estate.id(identity("b")))).toBeUndefined();
    estate.azure.inject({ kind: "status", status: 403 });
    await expect(reader.read(estate.id(identity("b")))).rejects.toMatchObject({ details: { status: 403 } });
    await expect(reader.read("rg")).rejects.toThrow("is not an Azure resource id");
  });
});
