import { replace, secret, temporary } from "graft-iac";
import { StorageAccount } from "graft-iac/azure/storage";
import { Site } from "graft-iac/azure/web";
import { describe, expect, it } from "vitest";
import { ACCOUNT } from "../harness/bodies.js";
import { useWidget } from "../harness/widget.js";

const { estate, declare, extend, set, live, plan, stopped } = useWidget();
const open = extend({ access: temporary("open") });
const [a, b] = [{ name: "a" }, { name: "b" }];

describe("a temporary value", () => {
  it.each([
    ["text", { access: "closed" }],
    ["false", { access: false }],
    ["zero", { access: 0 }],
    ["nothing", {}],
  ])("is set with no guard, and gives way to the %s that was there", async (_, before) => {
    await set({ ...before, other: 1 });
    await estate.up(open);
    expect(live()).toEqual({ access: "open", other: 1 });
    await estate.up(extend({}));
    expect(live()).toEqual({ ...before, other: 1 });
  });

  it("keeps the first earlier value when the program changes the temporary one", async () => {
    await set({ access: "closed" });
    await estate.up(open);
    await estate.up(extend({ access: temporary("ajar") }));
    await estate.destroy();
    expect(live()).toEqual({ access: "closed" });
  });

  it.each([
    [a, b],
    [b, a],
  ])("is put back by the last of several holders", async (first, last) => {
    await set({ access: "closed" });
    for (const stack of [a, b]) await estate.up(open, stack);
    expect(await estate.destroy(first)).toEqual([]);
    await estate.destroy(last);
    expect(live()).toEqual({ access: "closed" });
  });

  it("is not put back over a person's change", async () => {
    await set({ access: "closed" });
    await estate.up(open);
    await set({ access: "theirs" });
    const { resources } = await plan(() => {}, { destroy: true });
    expect(resources[0].warnings).toEqual([expect.stringContaining("someone has changed it")]);
    expect(await estate.destroy()).toEqual([]);
  });

  it("gives way to a person's change that another holder overwrote, whoever leaves last", async () => {
    await set({ access: "closed" });
    await estate.up(open, a);
    await set({ access: "theirs" });
    await estate.up(open, b);
    for (const stack of [b, a]) await estate.destroy(stack);
    expect(live()).toEqual({ access: "theirs" });
  });

  it("is put back though the answer to its write was lost", async () => {
    await set({ access: "closed" });
    estate.azure.inject({ kind: "drop", when: "after", match: { method: "PUT", times: 1 } });
    await estate.up(open);
    await estate.destroy();
    expect(live()).toEqual({ access: "closed" });
  });

  it("is put back where it equals Azure's default", async () => {
    const DATA = "Storage/storageAccounts/data";
    await estate.byHand("PUT", DATA, {
      ...ACCOUNT,
      location: "westeurope",
      properties: { networkAcls: { defaultAction: "Deny" } },
    });
    const networkRuleSet = { defaultAction: temporary("Allow") };
    await estate.up((stack) =>
      StorageAccount.existing(stack, "data", { resourceGroup: "rg", networkRuleSet }),
    );
    await estate.destroy();
    expect(estate.get(DATA).properties.networkAcls.defaultAction).toBe("Deny");
  });

  it("conflicts with another stack's other value", async () => {
    await estate.up(declare({ access: "closed" }), a);
    expect(await stopped(open)).toEqual(["conflict properties.access a"]);
  });
});

describe("temporary() is an error around", () => {
  it.each([
    ["a secret", { x: temporary(secret("the-key")) }],
    ["a secret", { x: secret({ y: temporary("the-key") }) }],
    ["a list", { x: temporary(["a"]) }],
    ["an object", { x: temporary({ y: 1 }) }],
    ["a list", { x: [temporary("a")] }],
    ["a key", { x: [{ name: temporary("a") }] }],
  ])("%s", async (cause, properties) => {
    await set({});
    await expect(plan(extend(properties))).rejects.toMatchObject({
      code: "InvalidProgram",
      message: expect.stringContaining(cause),
    });
  });

  it("a value that the type or another stack holds secret", async () => {
    await estate.up(declare({ x: secret("the-key") }), a);
    await expect(plan(extend({ x: temporary("the-key") }))).rejects.toThrow(/a secret/);
    const siteConfig = { appSettings: [{ name: "MODE", value: temporary("a") }] };
    await expect(
      plan((stack) => new Site(stack, "shop", { resourceGroup: "rg", siteConfig })),
    ).rejects.toThrow(/a secret/);
  });
});

describe("a plan warns", () => {
  it("of a value that the stack overwrote and leaves, and not of one that it only found", async () => {
    await set({ firewall: "Deny", same: 1 });
    await estate.up(extend({ firewall: replace("Allow"), same: 1 }));
    const { resources } = await plan(() => {}, { destroy: true });
    expect(resources[0].warnings).toEqual([expect.stringMatching(/^firewall: .*"Allow".*temporary\(\)/)]);
  });

  it("of a policy around nothing", async () => {
    await set({ image: "web:1" });
    const { resources } = await plan(extend({ image: replace(undefined), l: [replace(undefined)] }));
    expect(resources[0].warnings).toEqual([
      expect.stringMatching(/^image: replace\(\) has no value/),
      expect.stringMatching(/^l: replace\(\) has no value/),
    ]);
  });
});
