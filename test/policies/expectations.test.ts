import { existing, memoryLedger } from "graft-iac";
import { Subnet } from "graft-iac/azure/network";
import { Site } from "graft-iac/azure/web";
import { describe, expect, it } from "vitest";
import { HUB, hub, subnet } from "../harness/networks.js";
import { useWidget } from "../harness/widget.js";

const { estate, declare, extend, set, live, plan } = useWidget();

describe("existing() in a list", () => {
  it("merges into an entry that is there, and never removes it", async () => {
    await set({ containers: [{ name: "web" }] });
    await estate.up(extend({ containers: [existing({ name: "web", mode: "live" })] }));
    expect(live()).toEqual({ containers: [{ name: "web", mode: "live" }] });
    await estate.destroy();
    expect(live()).toEqual({ containers: [{ name: "web" }] });
  });

  it("fails on one that is not, and names those that are", async () => {
    await set({ containers: [{ name: "web" }, { name: "proxy" }] });
    await expect(plan(extend({ containers: [existing({ name: "wbe" })] }))).rejects.toMatchObject({
      code: "NotFound",
      message: expect.stringMatching(/containers\[wbe\].*\[web\], \[proxy\]/),
    });
  });

  it("looks in a hidden list first", async () => {
    const site = (appSettings) => (stack) =>
      new Site(stack, "shop", { resourceGroup: "rg", siteConfig: { appSettings } });
    await estate.up(site([{ name: "MODE", value: "a" }]));
    expect(await estate.up(site([existing({ name: "MODE", value: "b" })]))).toEqual([
      "PUT config/appsettings",
    ]);
    await expect(plan(site([existing({ name: "MOOD", value: "b" })]))).rejects.toMatchObject({
      code: "NotFound",
    });
  });

  it.each([{ o: existing({ x: 1 }) }, { args: [existing("a")] }])(
    "is an error where there is no entry with a key",
    async (properties) => {
      await set({});
      await expect(plan(extend(properties))).rejects.toMatchObject({ code: "InvalidProgram" });
    },
  );
});

describe("mustBeNew", () => {
  const mustBeNew = { mustBeNew: true };
  const TAKEN = { code: "AlreadyExists" };

  it("creates a resource, and goes on deploying it", async () => {
    await estate.up(declare({ x: 1 }, mustBeNew));
    expect(await estate.up(declare({ x: 2 }, mustBeNew))).toEqual(["PUT widgets/w"]);
  });

  it("refuses one that a person or another stack made, whatever the flags", async () => {
    await estate.up(declare({ x: 1 }), { name: "other" });
    await expect(
      estate.up(declare({ x: 2 }, mustBeNew), { force: true, takeOver: true }),
    ).rejects.toMatchObject(TAKEN);
    await expect(plan(declare({ x: 1 }, mustBeNew), { ledger: memoryLedger() })).rejects.toMatchObject(TAKEN);
  });

  it("refuses one that appears after the plan", async () => {
    const confirm = async () => Boolean(await set({ theirs: 1 }));
    await expect(estate.up(declare({ x: 1 }, mustBeNew), { confirm })).rejects.toMatchObject(TAKEN);
    expect(live()).toEqual({ theirs: 1 });
  });

  it("refuses an inline child", async () => {
    await estate.up(hub({ subnets: [subnet("a", 1)] }), { name: "other" });
    const program = (stack) =>
      new Subnet(stack, "a", { parent: estate.id(HUB), addressPrefix: "10.0.1.0/24" }, mustBeNew);
    await expect(plan(program)).rejects.toMatchObject(TAKEN);
  });

  it("gives way to adopt", async () => {
    await set({ x: 1 });
    await estate.up(declare({ x: 1 }, { ...mustBeNew, adopt: true }));
    expect(await estate.up(declare({ x: 1 }, mustBeNew))).toEqual([]);
  });

  it("contradicts existing and onlyIfNotExists", () => {
    expect(() => estate.stack(extend({}, mustBeNew))).toThrow(/mustBeNew/);
    expect(() => estate.stack(declare({}, { ...mustBeNew, onlyIfNotExists: true }))).toThrow(/mustBeNew/);
  });
});
