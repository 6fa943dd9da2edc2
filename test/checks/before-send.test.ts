import { formatPath, type Stack, secret } from "graft-iac";
import { ContainerApp } from "graft-iac/azure/app";
import { Vault } from "graft-iac/azure/keyvault";
import { NetworkSecurityGroup } from "graft-iac/azure/network";
import { Site } from "graft-iac/azure/web";
import { afterEach, describe, expect, it, vi } from "vitest";
import type { DocumentType, Provider } from "#core";
import { securityGroup } from "../../packages/providers/src/profiles/security-groups.js";
import { listed, policy, VAULT } from "../harness/bodies.js";
import type { Program } from "../harness/estate.js";
import { HUB, hub, subnet } from "../harness/networks.js";
import { useWidget } from "../harness/widget.js";

/* Each test plants a fault at the provider's seam, where the engine hands over a merge and gets a request back. */

const planted = vi.hoisted(() => ({
  fault: undefined as undefined | ((route: DocumentType["route"]) => DocumentType["route"]),
}));

vi.mock("../../packages/providers/src/provider/provider.js", async (original) => {
  const real = await original<typeof import("../../packages/providers/src/provider/provider.js")>();
  const createProvider: typeof real.createProvider = (...parameters): Provider => {
    const provider = real.createProvider(...parameters);
    const describe: Provider["describe"] = (target) => {
      const type = provider.describe(target);
      return planted.fault ? Object.assign(type, { route: planted.fault(type.route.bind(type)) }) : type;
    };
    return { ...provider, describe };
  };
  return { ...real, createProvider };
});

// biome-ignore lint/suspicious/noExplicitAny: a fault edits raw JSON freely
type Tamper = (value: any) => unknown;

/** The merge hands over a wrong document. */
function plantInMerge(tamper: Tamper): void {
  planted.fault = (routeOf) => (request) => {
    const merged = structuredClone(request.merged);
    tamper(merged);
    return routeOf({ ...request, merged });
  };
}

/** The first request is changed after it has been built. */
function plantInRequest(tamper: Tamper): void {
  planted.fault = (routeOf) => (request) => {
    const route = routeOf(request);
    const calls = route.calls.map((call) => {
      const write = structuredClone(Reflect.get(call, "write"));
      tamper(write);
      return { ...call, method: write.method, write };
    });
    return { ...route, calls };
  };
}

afterEach(() => {
  planted.fault = undefined;
  Reflect.deleteProperty(securityGroup, "finish");
});

const { estate, extend, set } = useWidget();
const resourceGroup = "rg";

/** Checks that `up` stops before any write, whatever its flags, and gives the message. */
async function refusal(program: Program): Promise<string> {
  estate.azure.clearRequests();
  const run = estate.stack(program).up({ ...estate.options, force: true, takeOver: true });
  const error = await run.catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "Internal" });
  expect(estate.azure.writes()).toEqual([]);
  return error.message;
}

describe("a faulty merge is stopped before any write", () => {
  const THEIRS = { rules: [{ name: "theirs", port: 22 }], order: [1, 2], mode: "strict", size: 1 };

  it.each<[string, Tamper]>([
    ["remove properties.rules[theirs]", (body) => body.properties.rules.shift()],
    ["change properties.rules[theirs].port", (body) => Object.assign(body.properties.rules[0], { port: 23 })],
    ["add properties.rules[mine].port", (body) => Object.assign(body.properties.rules[1], { port: 81 })],
    ["add properties.rules[extra]", (body) => body.properties.rules.push({ name: "extra" })],
    ["add properties.open", (body) => Object.assign(body.properties, { open: true })],
    ["remove properties.mode", (body) => Object.assign(body.properties, { mode: null })],
    ["change properties.order", (body) => body.properties.order.reverse()],
  ])("when it would %s", async (violation, tamper) => {
    await set(THEIRS);
    plantInMerge(tamper);
    expect(await refusal(extend({ rules: [{ name: "mine", port: 80 }] }))).toContain(`allows: ${violation}.`);
  });

  it("when it drops a hidden setting, and the message shows no value", async () => {
    const site = (value: string) => (stack: Stack) =>
      new Site(stack, "shop", { resourceGroup, siteConfig: { appSettings: [{ name: "MINE", value }] } });
    await estate.up(site("first-secret"));
    const properties = { THEIRS: "their-secret", ...(await listed(estate, "Web/sites/shop")) };
    await estate.byHand("PUT", "Web/sites/shop/config/appsettings", { properties });
    plantInMerge((body) => body.properties.siteConfig?.appSettings?.shift());
    const message = await refusal(site("second-secret"));
    expect(message).toContain("remove properties.siteConfig.appSettings[THEIRS]");
    expect(message).not.toContain("-secret");
  });

  it("when it drops a member of a set, which may be a secret", async () => {
    await estate.up(hub({ addressSpace: { addressPrefixes: ["10.0.0.0/16", secret("10.7.0.0/16")] } }));
    plantInMerge((body) => body.properties.addressSpace.addressPrefixes.splice(1, 1));
    const prefixes = ["10.0.0.0/16", secret("10.7.0.0/16"), "10.8.0.0/16"];
    const message = await refusal(hub({ addressSpace: { addressPrefixes: prefixes } }));
    expect(message).toContain("remove properties.addressSpace.addressPrefixes[(secret)]");
    expect(message).not.toContain("10.7");
  });
});

it("a profile's hook that erases a tag is stopped before any write", async () => {
  await estate.byHand("PUT", "Network/networkSecurityGroups/web", {
    location: "westeurope",
    tags: { owner: "ops" },
  });
  Object.assign(securityGroup, { finish: ({ body }: { body: object }) => ({ ...body, tags: {} }) });
  const program = (stack: Stack) =>
    new NetworkSecurityGroup(stack, "web", { resourceGroup, flushConnection: true });
  expect(await refusal(program)).toContain(`remove ${formatPath(["tags", "owner"])}`);
});

describe("a faulty request is stopped before any write", () => {
  const app = (names: string[]) => (stack: Stack) => {
    const env = names.map((name) => ({ name, value: "1" }));
    const template = { containers: [{ name: "web", image: "web:1", env }] };
    return new ContainerApp(stack, "web", {
      resourceGroup,
      environmentId: estate.id("App/managedEnvironments/env"),
      template,
    });
  };

  it("when a PATCH sends half a list", async () => {
    await estate.byHand("PUT", "App/managedEnvironments/env", { location: "westeurope", properties: {} });
    await estate.up(app(["A", "B"]));
    plantInRequest(({ method, body }) => {
      expect(method).toBe("PATCH");
      body.properties.template.containers[0].env.splice(0, 2);
    });
    expect(await refusal(app(["A", "B", "C"]))).toMatch(/remove \S+env\[A\], remove \S+env\[B\]/);
  });

  it("when the Tags API is told to replace", async () => {
    await estate.up(hub({ tags: { old: "1" } }));
    plantInRequest(({ body }) => Object.assign(body, { operation: "Replace" }));
    expect(await refusal(hub({ tags: { old: "1", new: "2" } }))).toContain("remove tags.old");
  });

  it.each<[string, Tamper]>([
    [
      "remove properties.subnets[a]",
      (write) => Object.assign(write, { path: write.path.replace(/b$/, "a") }),
    ],
    ["delete the resource", (write) => Object.assign(write, { path: estate.id(HUB) })],
    ["cannot tell what it would change", (write) => Object.assign(write, { path: `${estate.id(HUB)}2` })],
  ])("when a child's DELETE goes astray: %s", async (violation, tamper) => {
    await estate.up(hub({ subnets: [subnet("a", 1), subnet("b", 2)] }));
    plantInRequest(tamper);
    expect(await refusal(hub({ subnets: [subnet("a", 1)] }))).toContain(violation);
  });

  it("when it takes away a permission that stays", async () => {
    const vault =
      (...granted: string[]) =>
      (stack: Stack) =>
        new Vault(stack, "keys", {
          resourceGroup,
          properties: { ...VAULT, accessPolicies: [policy(1, ...granted)] },
        });
    await estate.up(vault("get", "list"));
    plantInRequest(({ body }) => body.properties.accessPolicies[0].permissions.secrets.push("get"));
    expect(await refusal(vault("get"))).toMatch(/remove properties.accessPolicies\[.*\].permissions.secrets/);
  });

  it("when its identity type would drop a user-assigned identity", async () => {
    const identity = "ManagedIdentity/userAssignedIdentities/theirs";
    await estate.byHand("PUT", identity, { location: "westeurope" });
    const userAssignedIdentities = { [estate.id(identity)]: {} };
    await estate.byHand("PUT", "Web/sites/shop", {
      location: "westeurope",
      identity: { type: "UserAssigned", userAssignedIdentities },
    });
    plantInRequest(({ body }) => Object.assign(body.identity, { type: "SystemAssigned" }));
    const program = (stack: Stack) =>
      new Site(stack, "shop", { resourceGroup, identity: { type: "SystemAssigned" } });
    expect(await refusal(program)).toContain("remove identity.userAssignedIdentities");
  });
});
