import { absent, initial, replace, secret, upsert } from "graft-iac";
import { Tags } from "graft-iac/azure";
import { ContainerApp } from "graft-iac/azure/app";
import { NetworkSecurityGroup, VirtualNetwork } from "graft-iac/azure/network";
import { Site } from "graft-iac/azure/web";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { namesOf, useEstate } from "../harness/estate.js";

/* Histories that the simulation found, each shrunk to its cause. */

const estate = useEstate();
const HUB = "Network/virtualNetworks/hub";
const SPACE = { addressPrefixes: ["10.0.0.0/16"] };
const tags = (values) => (stack) => new Tags(stack, estate.id(""), values);
const hub = (args) => (stack) => VirtualNetwork.existing(stack, "hub", { resourceGroup: "rg", ...args });
const makeHub = () =>
  estate.byHand("PUT", HUB, { location: "westeurope", properties: { addressSpace: SPACE } });

describe("a value that another stack wrote with initial() is no default", () => {
  async function seed() {
    await estate.up(tags({ own: "x" }));
    await estate.up(tags({ seeded: initial("one") }), { name: "other" });
  }

  it.each([
    ["another value", { own: "x", seeded: "two" }],
    ["absent()", { own: "x", seeded: absent() }],
    ["replace()", replace({ own: "x" })],
  ])("so %s asks first, and then holds", async (_, declared) => {
    await seed();
    await expect(estate.up(tags(declared))).rejects.toMatchObject({ code: "Guard" });
    await estate.up(tags(declared), { force: true });
    expect(estate.get("").tags.seeded).not.toBe("one");
  });

  it.each([
    ["drops it", replace({})],
    ["declares another value", replace({ seeded: "two" })],
  ])("so a stack that takes over the replace() around it, and %s, asks first", async (_, declared) => {
    await estate.up(tags(replace({ seeded: initial("one") })), { name: "other" });
    await expect(estate.up(tags(declared), { takeOver: true })).rejects.toMatchObject({ code: "Guard" });
    expect(estate.get("").tags).toEqual({ seeded: "one" });
    await estate.up(tags(declared), { takeOver: true, force: true });
    expect(estate.get("").tags?.seeded).not.toBe("one");
  });

  it("so a stack that declares the same value has found it", async () => {
    await seed();
    await estate.up(tags({ own: "x", seeded: "one" }));
    await estate.destroy();
    expect(estate.get("").tags).toEqual({ seeded: "one" });
  });
});

it("removes a stack's own initial value once its replace() leaves it out", async () => {
  await estate.up(tags({ own: "x", seeded: initial("one") }));
  await estate.up(tags(replace({ own: "x" })));
  expect(estate.get("").tags).toEqual({ own: "x" });
});

it("keeps a field that another stack's entry declares as initial", async () => {
  await makeHub();
  await estate.up(hub({ subnets: [{ name: "a", addressPrefix: "10.0.1.0/24" }] }));
  await estate.up(
    hub({ subnets: [{ name: "a", addressPrefix: initial("10.0.1.0/24"), sharingScope: "Tenant" }] }),
    {
      name: "other",
    },
  );
  expect(await estate.destroy()).toEqual([]);
});

describe("a subnet that was written once, with its network", () => {
  const subnets = [{ name: "a", addressPrefix: "10.0.1.0/24" }];
  const network = (args, options?) => (stack) =>
    new VirtualNetwork(stack, "hub", { resourceGroup: "rg", addressSpace: SPACE, ...args }, options);
  const forms = [
    ["onlyIfNotExists", network({ subnets }, { onlyIfNotExists: true })],
    ["an initial() list", network({ subnets: initial(subnets) })],
    ["an initial() entry", network({ subnets: subnets.map((each) => initial(each)) })],
  ] as const;

  it.each(forms)("by %s goes when its own stack deletes the network", async (_, program) => {
    await estate.up(program);
    expect(await estate.destroy()).toEqual(["DELETE virtualNetworks/hub"]);
  });

  it("by onlyIfNotExists is a guard for a stack that adopts the network with that option too", async () => {
    await estate.up(forms[0][1], { name: "other" });
    await estate.up(network({}, { onlyIfNotExists: true, adopt: true }));
    await estate.destroy({ name: "other" });
    await expect(estate.destroy()).rejects.toMatchObject({ code: "Guard" });
  });

  it("by initial() is a guard for the stack that created the network with onlyIfNotExists", async () => {
    await estate.up(network({}, { onlyIfNotExists: true }));
    await estate.up(hub({ subnets: subnets.map((each) => initial(each)) }), { name: "other" });
    await estate.destroy({ name: "other" });
    await expect(estate.destroy()).rejects.toMatchObject({ code: "Guard" });
  });

  it.each(forms)("by %s is a guard for another stack that deletes the network", async (_, program) => {
    await estate.up(program, { name: "other" });
    await estate.up(network({}));
    await estate.destroy({ name: "other" });
    await expect(estate.destroy()).rejects.toMatchObject({ code: "Guard" });
    expect(namesOf(estate.get(HUB).properties.subnets)).toEqual(["a"]);
  });
});

it("overwrites a default as planned, though the run's first call ends the claim on the object around it", async () => {
  await estate.byHand("PUT", "Web/serverfarms/plan", { location: "westeurope", sku: { name: "B1" } });
  const properties = { serverFarmId: estate.id("Web/serverfarms/plan") };
  await estate.byHand("PUT", "Web/sites/site", { location: "westeurope", properties });
  const site = (siteConfig, options?) => (stack) =>
    Site.existing(stack, "site", { resourceGroup: "rg", siteConfig }, options);
  await estate.up(site({ appSettings: [{ name: "A", value: "1" }] }, { adopt: true }));
  expect(await estate.up(site({ alwaysOn: true }))).toEqual(["PUT config/appsettings", "PATCH config/web"]);
});

it("meets a conflict in Tags with a tag whose write another stack could not record", async () => {
  await makeHub();
  const run = () =>
    void vi.spyOn(estate.options.ledger, "write").mockRejectedValue(new Error("out of reach"));
  estate.azure.inject({ kind: "hook", when: "before", run, match: { method: "PATCH", times: 1 } });
  await expect(estate.up(hub({ tags: { env: "theirs" } }), { name: "other" })).rejects.toThrow(
    "out of reach",
  );
  vi.restoreAllMocks();
  const up = estate.up((stack) => new Tags(stack, estate.id(HUB), { env: "own" }), { force: true });
  await expect(up).rejects.toMatchObject({
    details: { plan: { guards: [{ kind: "conflict", owner: "other" }] } },
  });
});

it("keeps a person's value that a stack took over and then dropped", async () => {
  await estate.up(tags({ env: "one" }), { name: "other" });
  await estate.byHand("PATCH", "", { tags: { env: "theirs" } });
  await estate.up(tags({ env: "theirs" }), { takeOver: true });
  expect(await estate.destroy()).toEqual([]);
});

it("restores a setting that a person clears during a subnet's write", async () => {
  await makeHub();
  await estate.up(hub({ flowTimeoutInMinutes: 10 }));
  estate.azure.inject({ kind: "hook", when: "before", run: makeHub, match: { method: "PUT", times: 1 } });
  await estate.up(hub({ flowTimeoutInMinutes: 10, subnets: [{ name: "a", addressPrefix: "10.0.1.0/24" }] }));
  expect(estate.get(HUB).properties.flowTimeoutInMinutes).toBe(10);
});

it("says that the scope of some tags is missing", async () => {
  const run = estate.up((stack) => new Tags(stack, estate.id(HUB), { a: "b" }));
  await expect(run).rejects.toMatchObject({ code: "NotFound" });
});

describe("a container app", () => {
  const ENVIRONMENT = "App/managedEnvironments/env";
  const template = { containers: [{ name: "web", image: "web:1" }] };
  const app = (args, options?) => (stack) =>
    new ContainerApp(
      stack,
      "web",
      { resourceGroup: "rg", environmentId: estate.id(ENVIRONMENT), template, ...args },
      options,
    );
  beforeEach(() => estate.byHand("PUT", ENVIRONMENT, { location: "westeurope" }));

  it("is created with an identity block that names no identity", async () => {
    const writes = await estate.up(app({ identity: { userAssignedIdentities: replace({}) } }));
    expect(writes).toEqual(["PUT containerApps/web"]);
  });

  it("loses an identity that onlyIfNotExists wrote, once another stack forces its identities absent", async () => {
    const IDENTITY = "ManagedIdentity/userAssignedIdentities/i";
    await estate.byHand("PUT", IDENTITY, { location: "westeurope" });
    await estate.up(
      app({ identity: { userAssignedIdentities: { [estate.id(IDENTITY)]: {} } } }, { onlyIfNotExists: true }),
      { name: "other" },
    );
    const without = (stack) =>
      ContainerApp.existing(stack, "web", {
        resourceGroup: "rg",
        identity: { userAssignedIdentities: absent() },
      });
    await expect(estate.up(without)).rejects.toMatchObject({ code: "Guard" });
    await estate.up(without, { force: true });
    expect(estate.get("App/containerApps/web").identity.userAssignedIdentities).toBeUndefined();
  });

  it("is created with its identities declared absent", async () => {
    expect(await estate.up(app({ identity: { userAssignedIdentities: absent() } }))).toEqual([
      "PUT containerApps/web",
    ]);
  });

  it.each([
    ["absent()", (id) => ({ [id]: absent() })],
    ["replace()", () => replace({})],
  ])("gets no identity that another stack's %s rules out", async (_, without) => {
    const IDENTITY = "ManagedIdentity/userAssignedIdentities/i";
    await estate.byHand("PUT", IDENTITY, { location: "westeurope" });
    await estate.up(app({ identity: { userAssignedIdentities: without(estate.id(IDENTITY)) } }));
    const run = estate.up(app({ identity: { userAssignedIdentities: { [estate.id(IDENTITY)]: {} } } }), {
      name: "other",
    });
    await expect(run).rejects.toMatchObject({ details: { plan: { guards: [{ kind: "conflict" }] } } });
  });

  describe("that became existing keeps its last container", () => {
    const env = [{ name: "TOKEN", secretRef: "x" }];
    const released = (stack) => ContainerApp.existing(stack, "web", { resourceGroup: "rg" });
    const live = () => estate.get("App/containerApps/web").properties;
    beforeEach(() =>
      estate.up(
        app({
          configuration: { secrets: [{ name: "x", value: "one" }] },
          template: { containers: [{ name: "web", image: "web:1", env }] },
        }),
      ),
    );

    it("without the variables and secrets that the stack dropped", async () => {
      expect(await estate.up(released)).toEqual(["PATCH containerApps/web"]);
      expect(live().template.containers).toMatchObject([{ name: "web", image: "web:1" }]);
      expect(live().template.containers[0].env ?? []).toEqual([]);
      expect(live().configuration.secrets ?? []).toEqual([]);
    });

    it("when the list is declared with no entries", async () => {
      await estate.up((stack) =>
        ContainerApp.existing(stack, "web", { resourceGroup: "rg", template: { containers: [] } }),
      );
      expect(live().template.containers).toMatchObject([{ name: "web", image: "web:1" }]);
    });

    it("with a variable that a person set, and asks nothing", async () => {
      const theirs = { name: "MODE", value: "live" };
      await estate.byHand("PATCH", "App/containerApps/web", {
        properties: { template: { containers: [{ name: "web", image: "web:1", env: [...env, theirs] }] } },
      });
      await estate.up(released);
      expect(live().template.containers).toMatchObject([{ name: "web", image: "web:1", env: [theirs] }]);
    });
  });

  it("keeps the value of a secret that stays for another stack", async () => {
    await estate.up(app({ configuration: { secrets: [{ name: "x", value: "one" }] } }));
    await estate.up(app({ configuration: { secrets: [{ name: "x" }] } }), { name: "other" });
    expect(await estate.destroy()).toEqual([]);
  });
});

it("keeps the prefix of a subnet that stays for another stack", async () => {
  await makeHub();
  await estate.up(hub({ subnets: [{ name: "a", addressPrefix: "10.0.1.0/24" }] }));
  await estate.up(hub({ subnets: [{ name: "a", sharingScope: "Tenant" }] }), { name: "other" });
  expect(await estate.destroy()).toEqual([]);
  expect(await estate.destroy({ name: "other" })).toEqual(["DELETE subnets/a"]);
});

it("ends another stack's upsert() entry when a take-over moves all that is in it", async () => {
  const subnets = [{ name: "a", addressPrefix: "10.0.1.0/24" }];
  await makeHub();
  await estate.up(hub({ subnets: upsert(subnets) }), { name: "other" });
  expect(await estate.up(hub({ subnets }), { takeOver: true })).toEqual([]);
});

describe("a security group", () => {
  const NSG = "Network/networkSecurityGroups/nsg";
  const fields = (priority) => ({
    priority,
    access: "Allow",
    direction: "Inbound",
    protocol: "Tcp",
    sourceAddressPrefix: "*",
    destinationAddressPrefix: "*",
    sourcePortRange: "*",
    destinationPortRanges: ["22"],
  });
  const rule = (name, priority) => ({ name, ...fields(priority) });
  const nsg = (args) => (stack) =>
    NetworkSecurityGroup.existing(stack, "nsg", { resourceGroup: "rg", ...args });
  const rules = () => namesOf(estate.get(NSG).properties.securityRules);
  beforeEach(() => estate.byHand("PUT", NSG, { location: "westeurope" }));

  it("gets no port that another stack declares absent, though this one calls it a secret", async () => {
    const withPort = (port) =>
      nsg({ securityRules: [{ ...rule("a", 100), destinationPortRanges: ["22", port] }] });
    await estate.up(withPort(absent("80")), { name: "other" });
    await expect(estate.up(withPort(secret("80")))).rejects.toMatchObject({ code: "Guard" });
    expect(estate.get(`${NSG}/securityRules/a`).properties.destinationPortRanges).toEqual(["22"]);
  });

  it("has two rules that failed written again in one run", async () => {
    const program = nsg({ securityRules: [rule("a", 100), rule("b", 200)] });
    for (const name of ["a", "b"])
      estate.azure.inject({
        kind: "operation-fails",
        match: { method: "PUT", path: `/securityRules/${name}`, times: 1 },
      });
    await expect(estate.up(nsg({ securityRules: [rule("a", 100)] }))).rejects.toThrow("failed");
    await expect(estate.up(program)).rejects.toThrow("failed");
    await estate.up(program);
    expect(await estate.up(program)).toEqual([]);
  });

  it("loses a rule with an absent() port, though the answer to its creation never came", async () => {
    estate.azure.inject({ kind: "drop", when: "after", match: { method: "PUT", times: 1 } });
    await estate.up(
      nsg({ securityRules: [{ ...rule("a", 100), destinationPortRanges: ["22", absent("80")] }] }),
    );
    expect(await estate.destroy()).toEqual(["DELETE securityRules/a"]);
  });

  it("asks before replace() clears a rule that a person made while its own creation failed", async () => {
    const properties = { ...fields(100), description: "theirs" };
    const run = () => estate.byHand("PUT", `${NSG}/securityRules/a`, { properties });
    estate.azure.inject({ kind: "status", status: 500, match: { method: "PUT", times: 1 } });
    estate.azure.inject({
      kind: "hook",
      when: "before",
      run,
      match: { method: "GET", path: "/nsg", skip: 2, times: 1 },
    });
    const up = estate.up(nsg({ securityRules: [replace(rule("a", 100))] }));
    await expect(up).rejects.toMatchObject({ code: "Guard" });
    expect(estate.get(`${NSG}/securityRules/a`).properties.description).toBe("theirs");
  });

  describe("whose rules are declared absent, and are deleted one by one", () => {
    const add = (name, priority) =>
      estate.byHand("PUT", `${NSG}/securityRules/${name}`, { properties: fields(priority) });
    const program = nsg({ securityRules: absent() });
    beforeEach(async () => {
      await add("a", 100);
      await add("b", 200);
    });

    it("loses them all after one yes", async () => {
      await estate.up(program, { confirm: () => true });
      expect(rules()).toEqual([]);
    });

    it("loses them all under a reviewed plan", async () => {
      const reviewed = JSON.parse(JSON.stringify(await estate.stack(program).plan(estate.options)));
      await estate.up(program, { reviewed, force: true });
      expect(rules()).toEqual([]);
    });

    it("asks again about a rule that came after the yes", async () => {
      const confirm = () => add("c", 300).then(() => true);
      await expect(estate.up(program, { confirm })).rejects.toMatchObject({ code: "Guard" });
      expect(rules()).toEqual(["a", "b", "c"]);
    });
  });

  it("does not take a tag that a person sets during a rule's write for Azure's", async () => {
    const program = nsg({ tags: replace({}), securityRules: [rule("a", 100)] });
    const run = () => estate.byHand("PATCH", NSG, { tags: { theirs: "x" } });
    estate.azure.inject({ kind: "hook", when: "before", run, match: { method: "PUT", times: 1 } });
    await expect(estate.up(program)).rejects.toMatchObject({ code: "Guard" });
    expect(estate.get(NSG).tags).toEqual({ theirs: "x" });
  });

  it.each([
    ["replace()", replace([rule("a", 100)])],
    ["absent()", [rule("a", 100), absent({ name: "theirs" })]],
  ])("asks before a new %s removes a rule that came after the plan", async (_, securityRules) => {
    await estate.up(nsg({ securityRules: [rule("a", 100), rule("b", 200)] }));
    const run = () => estate.byHand("PUT", `${NSG}/securityRules/theirs`, { properties: fields(300) });
    const match = { method: "GET", path: "/nsg", skip: 1, times: 1 };
    estate.azure.inject({ kind: "hook", when: "before", run, match });
    await expect(estate.up(nsg({ securityRules }))).rejects.toMatchObject({ code: "Guard" });
    expect(rules()).toEqual(["a", "b", "theirs"]);
  });
});
