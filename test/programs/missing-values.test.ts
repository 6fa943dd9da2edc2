import { Estate, initial, interpolate, MASK, merge, replace, secret, UNKNOWN } from "graft-iac";
import { Subnet, VirtualNetwork } from "graft-iac/azure/network";
import { Site } from "graft-iac/azure/web";
import { describe, expect, it } from "vitest";
import { listed } from "../harness/bodies.js";
import { HUB, hub, subnet } from "../harness/networks.js";
import { useWidget } from "../harness/widget.js";

const { estate, declare, named, live, plan, stopped } = useWidget();

describe("an output with no value does not remove what it deployed without a guard", () => {
  const program = (shape, read) => (stack) =>
    declare(shape(read(named(stack, "db", { host: "db.example", entry: { name: "a" } }).properties)))(stack);
  const [right, wrong] = [(db) => db.host, (db) => db.fqdn];

  it.each([
    ["as a value", (host) => ({ host }), "properties.host"],
    ["in an entry", (value) => ({ env: [{ name: "HOST", value }] }), "properties.env[HOST].value"],
    ["in a policy", (host) => ({ host: replace(host) }), "properties.host"],
    ["under an enforced replace", (host) => ({ o: replace({ host, port: 1 }) }), "properties.o.host"],
    ["in a list that is one value", (host) => ({ args: ["--host", host] }), "properties.args"],
    ["in a list with no other entry", (host) => ({ args: [host] }), "properties.args"],
  ])("%s", async (_, shape, path) => {
    await estate.up(program(shape, right));
    expect(await stopped(program(shape, wrong))).toEqual([`overwrite ${path}`]);
  });

  it("as a whole entry, or from a callback", async () => {
    const shape = (entry) => ({ env: [entry, { name: "b" }] });
    await estate.up(program(shape, (db) => db.entry));
    expect(await stopped(program(shape, (db) => db.apply((all) => all.entri)))).toEqual([
      "overwrite properties.env[a]",
    ]);
  });

  it.each([
    ["an object", (url) => ({ url, port: 1 }), "properties.made.url"],
    ["a nested object", (url) => ({ inner: { url }, port: 1 }), "properties.made.inner.url"],
    ["an entry", (value) => [{ name: "URL", value }], "properties.made[URL].value"],
    ["a list that is one value", (url) => ["--url", url], "properties.made"],
  ])("in %s that apply() returns", async (_name, make, path) => {
    const reading = (read) =>
      program(
        (made) => ({ made }),
        (db) => db.apply((all) => make(read(all))),
      );
    await estate.up(reading(right));
    expect(await stopped(reading(wrong))).toEqual([`overwrite ${path}`]);
    expect(await stopped(reading(() => null))).toEqual([`overwrite ${path}`]);
  });

  it("and warns with the members that exist", async () => {
    await estate.up((stack) => named(stack, "db", { host: "db.example", entry: { name: "a" } }));
    const { resources } = await plan(program((host) => ({ host }), wrong));
    expect(resources.flatMap(({ warnings }) => warnings)).toEqual([
      expect.stringMatching(/^host: .*"properties\.fqdn".*members: .*host, entry/),
    ]);
  });
});

describe("an empty secret", () => {
  it.each([
    ["by itself", (key) => secret(key)],
    ["in replace()", (key) => replace(secret(key))],
    ["in a longer text", (key) => interpolate`Password=${secret(key)};`],
    ["in a list that is one value", (key) => ["--key", secret(key)]],
  ])("does not replace a value without a guard: %s", async (_, use) => {
    await estate.up(declare({ key: use("the-key") }));
    expect(await stopped(declare({ key: use("") }))).toEqual(["overwrite properties.key"]);
  });

  it("does not blank a site's setting, and the guard says why", async () => {
    const site = (key) => (stack) =>
      new Site(stack, "shop", {
        resourceGroup: "rg",
        siteConfig: { appSettings: [{ name: "KEY", value: secret(key) }] },
      });
    await estate.up(site("the-key"));
    await expect(estate.up(site(""))).rejects.toThrow(/The secret is empty/);
    expect(await listed(estate, "Web/sites/shop")).toEqual({ KEY: "the-key" });
  });
});

it("refuses text that was read from a file in another encoding, and quotes none of it", async () => {
  const garbled = Buffer.from("Zoë", "latin1").toString("utf8");
  for (const value of [garbled, { [garbled]: 1 }, secret(garbled), interpolate`${garbled}!`]) {
    const error = await plan(declare({ value })).catch((thrown) => thrown);
    expect(error).toMatchObject({
      code: "InvalidProgram",
      message: expect.stringMatching(/not saved as UTF-8/),
    });
    expect(error.message).not.toContain("Zo");
  }
});

it("fails when a list that holds an unset secret has another change, and not otherwise", async () => {
  const program = (key, flag) => declare({ args: merge(["--key", secret(key), flag], { key: [] }) });
  await estate.up(program("the-key", "--old"));
  expect(await estate.up(program(undefined, "--old"))).toEqual([]);
  await expect(estate.up(program(undefined, "--new"))).rejects.toMatchObject({ code: "SecretUnavailable" });
});

describe("a text that looks like one of the plan's placeholders stays text", () => {
  it.each([UNKNOWN, `ip is ${UNKNOWN}`, MASK])("%s", async (text) => {
    await estate.up((stack) => stack.output("note", declare({ note: text })(stack).properties.note), {
      name: "first",
    });
    await estate.up((stack) => named(stack, "copy", { note: stack.outputOf("first", "note") }));
    expect([live(), live("copy")]).toEqual([{ note: text }, { note: text }]);
    expect(await new Estate(estate.options).stacks()).toContainEqual(
      expect.objectContaining({ outputs: { note: text } }),
    );
  });
});

it("gives an output one value in a run, though the run writes the place that it reads", async () => {
  await estate.up(hub({ subnets: [subnet("a", 0)] }), { name: "network" });
  const stack = estate.stack((each) => {
    const network = VirtualNetwork.existing(each, "hub", { resourceGroup: "rg" });
    const free = () => network.subnets.apply((subnets) => `10.0.${subnets.length}.0/24`);
    new Subnet(each, "b", { parent: network, addressPrefix: initial(free()) });
    each.output("range", free());
  });
  const { outputs } = await stack.up(estate.options);
  expect([outputs.range, estate.get(`${HUB}/subnets/b`).properties.addressPrefix]).toEqual([
    "10.0.1.0/24",
    "10.0.1.0/24",
  ]);
});
