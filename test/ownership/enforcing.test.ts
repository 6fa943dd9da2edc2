import { absent, initial, merge, replace, secret, upsert } from "graft-iac";
import { NetworkSecurityGroup } from "graft-iac/azure/network";
import { StorageAccount } from "graft-iac/azure/storage";
import { Site } from "graft-iac/azure/web";
import { describe, expect, it } from "vitest";
import { ACCOUNT, listed } from "../harness/bodies.js";
import { useWidget } from "../harness/widget.js";

const { estate, declare, extend, set, plan, stopped } = useWidget();
const resourceGroup = "rg";

describe("a new policy is not enforced in the run that brings it", () => {
  const NSG = "Network/networkSecurityGroups/nsg";
  const fields = (priority, access = "Allow") => ({
    priority,
    access,
    direction: "Inbound",
    protocol: "Tcp",
    sourceAddressPrefix: "*",
    destinationAddressPrefix: "*",
    sourcePortRange: "*",
    destinationPortRange: "22",
  });
  const [a, b, c] = ["a", "b", "c"].map((name, at) => ({ name, ...fields(100 + at) }));
  const nsg = (securityRules) => (stack) =>
    new NetworkSecurityGroup(stack, "nsg", { resourceGroup, securityRules });
  const deny = () => estate.byHand("PUT", `${NSG}/securityRules/a`, { properties: fields(100, "Deny") });
  const access = () => estate.get(`${NSG}/securityRules/a`).properties.access;

  it.each([
    ["replace()", replace([a])],
    ["upsert()", upsert([a])],
    ["replace() of one entry", [replace(a)]],
  ])("so an edit while the prompt is open is a guard under %s, in the next run too", async (_, rules) => {
    await estate.up(nsg([a, b]));
    const confirm = async () => Boolean(await deny());
    await expect(estate.up(nsg(rules), { confirm })).rejects.toMatchObject({ code: "Guard" });
    await expect(estate.up(nsg(rules))).rejects.toMatchObject({ code: "Guard" });
    expect(access()).toBe("Deny");
  });

  it("so an edit between two of its calls is a guard", async () => {
    await estate.up(nsg([a, b]));
    estate.azure.inject({ kind: "hook", when: "before", run: deny, match: { method: "DELETE", times: 1 } });
    await expect(estate.up(nsg(replace([a, c])))).rejects.toMatchObject({ code: "Guard" });
    expect(access()).toBe("Deny");
  });

  it("so a value that comes back while the prompt is open is a guard under absent()", async () => {
    await estate.up(declare({ goes: 1 }));
    const confirm = async () => Boolean(await set({ goes: 1, x: "theirs" }));
    await expect(estate.up(declare({ x: absent() }), { confirm })).rejects.toMatchObject({ code: "Guard" });
    expect(await stopped(declare({ x: absent() }))).toEqual(["overwrite properties.x"]);
  });
});

describe("a replace() is not enforced on what no run has compared:", () => {
  it.each([
    ["a secret that was unset", secret(undefined), "mine"],
    ["an object that was merged", merge({}), {}],
    ["an initial value", initial("mine"), "mine"],
  ])("%s", async (_, first, second) => {
    await set({ o: { x: typeof second === "string" ? "theirs" : { theirs: 1 } } });
    await estate.up(extend({ o: replace({ x: first }) }));
    expect(await stopped(extend({ o: replace({ x: second }) }))).toEqual([
      expect.stringContaining("overwrite properties.o.x"),
    ]);
  });

  it("a required value that it had to leave", async () => {
    const properties = { networkAcls: { defaultAction: "Deny" } };
    await estate.byHand("PUT", "Storage/storageAccounts/data", {
      ...ACCOUNT,
      location: "westeurope",
      properties,
    });
    const account = (rules) => (stack) =>
      StorageAccount.existing(stack, "data", { resourceGroup, networkRuleSet: replace(rules) });
    await estate.up(account({ bypass: "AzureServices" }));
    expect(await stopped(account({ bypass: "AzureServices", defaultAction: "Allow" }))).toEqual([
      "overwrite properties.networkAcls.defaultAction",
    ]);
  });
});

describe("a replace() around a site's hidden settings", () => {
  const SHOP = "Web/sites/shop";
  const site = (siteConfig?) => (stack) => new Site(stack, "shop", { resourceGroup, siteConfig });
  const strict = site(replace({ alwaysOn: true }));
  const addSetting = () =>
    estate.byHand("PUT", `${SHOP}/config/appsettings`, { properties: { THEIRS: "1" } });

  it("reads them, and asks in its first run", async () => {
    await estate.up(site());
    await addSetting();
    expect(await stopped(strict)).toEqual(["overwrite properties.siteConfig.appSettings[THEIRS]"]);
    await estate.up(strict, { force: true });
    expect(await listed(estate, SHOP)).toEqual({});
  });

  it("is enforced on them from then on", async () => {
    await estate.up(strict);
    await addSetting();
    expect((await plan(strict)).resources).toMatchObject([{ changes: [{ cause: "drift" }] }]);
  });

  it("is not deployed by a caller who may not read them", async () => {
    await estate.up(site());
    estate.azure.inject({ kind: "status", status: 403, match: { method: "POST" } });
    await expect(estate.up(strict)).rejects.toMatchObject({ code: "SecretUnavailable" });
  });

  it("does not keep a setting whose value was initial from leaving", async () => {
    await estate.up(site({ appSettings: [{ name: "MODE", value: initial("a") }] }));
    await estate.up(site());
    expect(await listed(estate, SHOP)).toEqual({});
  });
});
