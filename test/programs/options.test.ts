import { absent, memoryLedger, replace, secret, upsert } from "graft-iac";
import { Tags } from "graft-iac/azure";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { Subnet, VirtualNetwork } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { describe, expect, it } from "vitest";
import { namesOf } from "../harness/estate.js";
import { HUB, hub, subnet } from "../harness/networks.js";
import { useWidget } from "../harness/widget.js";

const { estate, declare, named, set, live, stopped } = useWidget();
const subnets = () => namesOf(estate.get(HUB).properties.subnets);
const once = { onlyIfNotExists: true };

describe("onlyIfNotExists", () => {
  it("keeps what it creates, whatever policies it has", async () => {
    const args = { tags: replace({ a: "1" }), subnets: upsert([subnet("a", 1), absent({ name: "b" })]) };
    expect(await estate.up(hub(args, once))).toEqual(["PUT virtualNetworks/hub"]);
    expect(subnets()).toEqual(["a"]);
    expect(estate.get(HUB).tags).toEqual({ a: "1" });
    expect(await estate.destroy()).toEqual(["DELETE virtualNetworks/hub"]);
  });

  it("removes nothing when it is added to a resource that is deployed", async () => {
    const args = { tags: { a: "1" }, subnets: [subnet("a", 1)] };
    await estate.up(hub(args));
    expect(await estate.up(hub(args, once))).toEqual([]);
    expect(await estate.up(hub({ tags: { a: "2" }, subnets: [subnet("b", 2)] }, once))).toEqual([]);
  });

  it("leaves the stack's other declarations of the resource to come and go", async () => {
    const parent = hub({ tags: { a: "1" }, subnets: [subnet("a", 1)] }, once);
    await estate.up((stack) => {
      const network = parent(stack);
      new Tags(stack, network, { b: "2" });
      new Subnet(stack, "b", { parent: network, addressPrefix: "10.0.2.0/24" });
    });
    expect(subnets().sort()).toEqual(["a", "b"]);
    await estate.up(parent);
    expect(subnets()).toEqual(["a"]);
    expect(estate.get(HUB).tags).toEqual({ a: "1" });
  });

  it("is in no conflict with a stack that declares other values", async () => {
    await estate.up(hub({ tags: replace({ a: "1" }) }), { name: "other" });
    expect(await estate.up(hub({ tags: { a: "2", b: "2" } }, once))).toEqual([]);
  });

  it("only reads a resource that someone creates first", async () => {
    const ledger = memoryLedger();
    const write = ledger.write.bind(ledger);
    ledger.write = async (key, text, version) => {
      if (key.startsWith("resources/") && !live()) await set({ b: 2 });
      return write(key, text, version);
    };
    estate.azure.inject({ kind: "status", status: 412, match: { method: "PUT", times: 1 } });
    await estate.stack(declare({ a: 1 }, once)).up({ ...estate.options, ledger });
    expect(live()).toEqual({ b: 2 });
  });

  it("keeps its secrets out of outputs, and only those", async () => {
    const { outputs } = await estate
      .stack((stack) => {
        const { login } = declare(
          { login: { user: "me", password: secret("hunter22") } },
          once,
        )(stack).properties;
        stack.output("user", login.user);
        stack.output("password", login.password);
      })
      .up(estate.options);
    expect(outputs).toEqual({ user: "me", password: "(secret)" });
  });
});

it("adopt on Tags adopts the tags, and not the resource that the stack found", async () => {
  await set({ a: 1 });
  await estate.up((stack) => new Tags(stack, declare({})(stack), { a: "1" }, { adopt: true }));
  expect(await estate.destroy()).toEqual(["PATCH tags/default"]);
  expect(live()).toEqual({ a: 1 });
});

it("retainOnDelete keeps a child under its parent's replace, until it is declared absent", async () => {
  const parent = hub({ subnets: replace([subnet("a", 1)]) });
  await estate.up((stack) => {
    new Subnet(stack, "b", { parent: parent(stack), addressPrefix: "10.0.2.0/24" }, { retainOnDelete: true });
  });
  expect(await estate.up(parent)).toEqual([]);
  const without = hub({ subnets: replace([subnet("a", 1), absent({ name: "b" })]) });
  expect(await estate.up(without, { force: true })).toEqual(["DELETE subnets/b"]);
});

it("a network that becomes existing keeps its address space", async () => {
  await estate.up(hub());
  expect(await estate.up((stack) => VirtualNetwork.existing(stack, "hub", { resourceGroup: "rg" }))).toEqual(
    [],
  );
});

describe("protect stands against force", () => {
  const program = (location: string, options: object) => (stack) => {
    const resourceGroup = new ResourceGroup(stack, "own", { location });
    new UserAssignedIdentity(stack, "id", { resourceGroup }, options);
  };

  it("when the group around it is recreated", async () => {
    await estate.up(program("westeurope", { protect: true }));
    const options = { force: true, recreate: [estate.id("").replace(/rg$/, "own")] };
    expect(await stopped(program("northeurope", { protect: true }), options, "Refused")).toEqual(["refusal"]);
  });

  it("when it is retained, and the group around it is deleted", async () => {
    await estate.up(program("westeurope", { protect: true, retainOnDelete: true }));
    expect(await stopped(() => {}, { force: true, destroy: true }, "Refused")).toEqual(["refusal"]);
  });

  it("when it comes with the change that needs a recreation", async () => {
    await estate.up(hub());
    const moved = hub({ location: "northeurope" }, { protect: true });
    expect(await stopped(moved, { force: true, recreate: [estate.id(HUB)] }, "Refused")).toEqual(["refusal"]);
  });
});

it.each([
  [{ after: "plan" }, "`after`"],
  [{ reviewed: {} }, "`reviewed`"],
  [{ confirm: true }, "`confirm`"],
  [{ onEvent: 1 }, "`onEvent`"],
  [{ signal: new AbortController() }, "`signal`"],
  [{ lockTimeoutMs: "5s" }, "`lockTimeoutMs`"],
  [{ destroy: true }, "`destroy`"],
])("a run refuses the option %j by name", async (option: object, name) => {
  const stack = estate.stack(declare({ a: 1 }));
  const options = { ...estate.options, ...option };
  await expect("after" in option ? stack.plan(options) : stack.up(options)).rejects.toMatchObject({
    code: "Configuration",
    message: expect.stringContaining(name),
  });
  expect(live()).toBeUndefined();
});

it("protect outlasts a run that fails between two steps of its resource", async () => {
  const program = (version: string) => (stack) => {
    const first = declare({ version })(stack);
    const between = named(stack, "between", { version }, { dependsOn: first });
    declare({}, { protect: true, dependsOn: between })(stack);
  };
  await estate.up(program("1"));
  estate.azure.inject({ kind: "status", status: 400, match: { method: "PUT", path: /between$/ } });
  await expect(estate.stack(program("2")).up(estate.options)).rejects.toMatchObject({ code: "Request" });
  expect(await stopped(() => {}, { destroy: true }, "Refused")).toEqual(["refusal"]);
});
