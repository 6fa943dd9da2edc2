import { absent, initial, replace, type Stack, secret } from "graft-iac";
import {
  Site,
  SiteAppSettings,
  type SiteArgs,
  SiteConfig,
  SiteConnectionStrings,
  SiteSlot,
} from "graft-iac/azure/web";
import { describe, expect, it } from "vitest";
import { listed } from "../harness/bodies.js";
import { namesOf, useEstate } from "../harness/estate.js";

const estate = useEstate();
const SHOP = "Web/sites/shop";
const SETTINGS = ["PUT config/appsettings"];
const site =
  (args: Partial<SiteArgs> = {}) =>
  (stack: Stack) =>
    new Site(stack, "shop", { resourceGroup: "rg", ...args });
const entries = (settings: Record<string, string>) =>
  Object.entries(settings).map(([name, value]) => ({ name, value }));
const withSettings = (settings: Record<string, string>) =>
  site({ siteConfig: { appSettings: entries(settings) } });
const settings = () => listed(estate, SHOP);
const setByHand = async (more: object) =>
  estate.byHand("PUT", `${SHOP}/config/appsettings`, { properties: { ...(await settings()), ...more } });
const config = async () =>
  ((await estate.byHand("GET", `${SHOP}/config/web`)) as { properties: object }).properties;

describe("a site's settings", () => {
  it("merge by name without case, empty values too", async () => {
    expect(await estate.up(withSettings({ MODE: "a", GONE: "x" }))).toEqual(["PUT sites/shop"]);
    await setByHand({ THEIRS: "1", BLANK: "" });
    expect(new Set(await estate.up(withSettings({ mode: "A", EMPTY: "" })))).toEqual(new Set(SETTINGS));
    expect(await settings()).toEqual({ MODE: "A", THEIRS: "1", BLANK: "", EMPTY: "" });
  });

  it("ask before a replace or a hand edit is lost, and show no value", async () => {
    await estate.up(withSettings({ MODE: "declared-value" }));
    await setByHand({ MODE: "edited-value", THEIRS: "their-value" });
    const program = site({ siteConfig: { appSettings: replace(entries({ MODE: "declared-value" })) } });
    const plan = await estate.stack(program).plan(estate.options);
    expect(plan.guards).toHaveLength(2);
    expect(JSON.stringify(plan)).not.toContain("-value");
    await estate.up(program, { force: true });
    expect(await settings()).toEqual({ MODE: "declared-value" });
  });

  it("are not compared for a reader, and are not written without being read", async () => {
    await estate.up(withSettings({ MODE: "a" }));
    await setByHand({ THEIRS: "1" });
    const reader = { ...estate.options, credential: estate.azure.readerCredential };
    const { resources } = await estate.stack(withSettings({ MODE: "a" })).plan(reader);
    const value = ["properties", "siteConfig", "appSettings", { name: "MODE" }, "value"];
    expect(resources).toMatchObject([{ action: "none", notCompared: expect.arrayContaining([value]) }]);
    estate.azure.inject({ kind: "status", status: 403, match: { method: "POST" } });
    await expect(estate.up(withSettings({ MODE: "b" }))).rejects.toMatchObject({ code: "SecretUnavailable" });
    expect(await settings()).toEqual({ MODE: "a", THEIRS: "1" });
  });

  it("include connection strings, each with its type", async () => {
    await estate.up(site());
    const theirs = { value: "Server=theirs", type: "SQLAzure" };
    await estate.byHand("PUT", `${SHOP}/config/connectionstrings`, { properties: { theirs } });
    const connectionStrings = [
      { name: "mine", connectionString: secret("Host=mine"), type: "PostgreSQL" as const },
    ];
    expect(await estate.up(site({ siteConfig: { connectionStrings } }))).toEqual([
      "PUT config/connectionstrings",
    ]);
    const mine = { value: "Host=mine", type: "PostgreSQL" };
    expect(await listed(estate, SHOP, "connectionstrings")).toEqual({ theirs, mine });
    await estate.up(site());
    expect(await listed(estate, SHOP, "connectionstrings")).toEqual({ theirs });
  });

  it("are the same whether they are declared inline or as a resource", async () => {
    await estate.up(withSettings({ SHARED: "1", OWNER: "1" }));
    const team = (properties: object) => (stack: Stack) =>
      new SiteAppSettings(stack, "appsettings", { parent: estate.id(SHOP), properties });
    await expect(estate.up(team({ OWNER: "2" }), { name: "team" })).rejects.toThrow('"main"');
    await estate.up(team({ SHARED: "1", TEAM: secret("1"), ONCE: initial("1"), OLD: absent() }), {
      name: "team",
    });
    await estate.up(withSettings({ OWNER: "1" }));
    expect(await settings()).toEqual({ SHARED: "1", OWNER: "1", TEAM: "1", ONCE: "1" });
    await estate.destroy({ name: "team" });
    expect(await settings()).toEqual({ OWNER: "1", ONCE: "1" });
  });

  it("go with the site that their stack creates", async () => {
    await estate.up((stack) => {
      const parent = site()(stack);
      new SiteAppSettings(stack, "appsettings", { parent, properties: replace({ A: "1" }) });
      const properties = { db: { value: "Host=db", type: "Custom" as const } };
      new SiteConnectionStrings(stack, "connectionstrings", { parent, properties });
    });
    expect(await settings()).toEqual({ A: "1" });
    expect(await listed(estate, SHOP, "connectionstrings")).toEqual({
      db: { value: "Host=db", type: "Custom" },
    });
    expect(await estate.destroy()).toEqual(["DELETE sites/shop"]);
  });

  it("give their values as secret outputs", async () => {
    await estate.up(withSettings({ MODE: "a" }));
    const reader = (stack: Stack) => {
      const { properties } = SiteAppSettings.existing(stack, "appsettings", { parent: estate.id(SHOP) });
      const value = properties.apply((all) => all?.MODE);
      new Site(stack, "copy", {
        resourceGroup: "rg",
        siteConfig: { appSettings: [{ name: "COPY", value }] },
      });
      stack.output("mode", value);
    };
    const { outputs } = await estate.stack(reader, "reader").up(estate.options);
    expect(outputs).toEqual({ mode: "(secret)" });
    expect(await listed(estate, "Web/sites/copy")).toEqual({ COPY: "a" });
  });

  it("merge in a slot as in a site", async () => {
    const slot = (appSettings: Record<string, string>) => (stack: Stack) =>
      new SiteSlot(stack, "next", {
        parent: site()(stack),
        location: "westeurope",
        siteConfig: { appSettings: entries(appSettings) },
      });
    await estate.up(slot({ A: "1" }));
    await estate.byHand("PUT", `${SHOP}/slots/next/config/appsettings`, {
      properties: { A: "1", THEIRS: "1" },
    });
    await estate.up(slot({ A: "2" }));
    expect(await listed(estate, `${SHOP}/slots/next`)).toEqual({ A: "2", THEIRS: "1" });
    expect(await settings()).toEqual({});
  });
});

describe("a site", () => {
  it("changes without touching or fetching its settings", async () => {
    await estate.up(site());
    await setByHand({ THEIRS: "1" });
    estate.azure.clearRequests();
    const args = { httpsOnly: true, clientCertEnabled: true, siteConfig: { healthCheckPath: "/up" } };
    await estate.stack(site(args)).up(estate.options);
    const sent = estate.azure.requests.map(({ method }) => method).filter((method) => method !== "GET");
    expect(sent).toEqual(["PUT", "PATCH"]);
    expect(await settings()).toEqual({ THEIRS: "1" });
    expect(await config()).toMatchObject({ healthCheckPath: "/up" });
  });

  it("shares its configuration with a stack that declares config/web as a resource", async () => {
    await estate.up(site({ siteConfig: { appCommandLine: "run" } }));
    const team = (args: object) => (stack: Stack) =>
      stack.output(
        "command",
        new SiteConfig(stack, "web", { parent: estate.id(SHOP), ...args }).appCommandLine,
      );
    await expect(estate.up(team({ appCommandLine: "other" }), { name: "team" })).rejects.toThrow('"main"');
    expect(await estate.up(team({ healthCheckPath: "/up" }), { name: "team" })).toEqual(["PATCH config/web"]);
    expect((await estate.stack(team({}), "team").plan(estate.options)).outputs).toEqual({ command: "run" });
    await estate.destroy({ name: "team" });
    expect(await config()).toMatchObject({ appCommandLine: "run", healthCheckPath: "" });
  });

  it("merges the configuration that only config/web shows", async () => {
    await estate.up(site());
    const rule = (name: string, priority: number) => ({
      name,
      priority,
      ipAddress: `192.0.2.${priority}/32`,
    });
    const theirs = [rule("theirs", 1), { name: "Deny all", ipAddress: "Any", priority: 2147483647 }];
    const properties = { ipSecurityRestrictions: theirs, appCommandLine: "run" };
    await estate.byHand("PATCH", `${SHOP}/config/web`, { properties });
    const siteConfig = { ipSecurityRestrictions: [rule("mine", 2)], healthCheckPath: "/up" };
    expect(await estate.up(site({ siteConfig }))).toEqual(["PATCH config/web"]);
    expect(namesOf(Reflect.get(await config(), "ipSecurityRestrictions"))).toEqual(["mine", "theirs"]);
    await estate.up(site());
    expect(await config()).toMatchObject({
      ipSecurityRestrictions: [rule("theirs", 1)],
      appCommandLine: "run",
      healthCheckPath: "",
    });
  });
});

it("a site's cors goes when it leaves the program, since its list of origins is sent empty", async () => {
  await estate.up(site({ siteConfig: { cors: { allowedOrigins: ["https://shop.example"] } } }));
  expect(await estate.up(site())).toEqual(["PATCH config/web"]);
  expect(await config()).toMatchObject({ cors: { allowedOrigins: [] } });
});
