import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Estate, existing, initial, replace, rule, Stack, secret, temporary, UNKNOWN } from "graft-iac";
import { Action, GenericResource } from "graft-iac/azure";
import { ContainerApp, ManagedEnvironment } from "graft-iac/azure/app";
import { Disk } from "graft-iac/azure/compute";
import { Vault } from "graft-iac/azure/keyvault";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { PublicIPAddress } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { Site } from "graft-iac/azure/web";
import { expect, it } from "vitest";
import { RULES, type RuleName } from "../../packages/core/src/rules/table.js";
import { scratchFolder } from "../cli/testing/project.js";
import { guid, VAULT } from "../harness/bodies.js";
import { HUB, hub } from "../harness/networks.js";
import { from } from "../harness/repositories.js";
import { useWidget } from "../harness/widget.js";
import { deploying, identity } from "../templates/testing/templates.js";

const { estate, declare, extend, named, set, live, plan } = useWidget();
const resourceGroup = "rg";
const nothing = () => {};

/** The reasons of a plan's stops, each after its kind. */
async function stopsOf(program, options = {}) {
  const { guards, refusals } = await plan(program, options);
  return [...guards, ...refusals].map((stop) => `${stop.kind ?? "refusal"}: ${stop.reason}`);
}

async function expectStop(pattern: RegExp, program, options = {}) {
  expect(await stopsOf(program, options)).toEqual([expect.stringMatching(pattern)]);
}

/** One situation for each row of the table. */
const CASES: Record<RuleName, () => Promise<void>> = {
  async "entry-must-exist"() {
    await set({ containers: [{ name: "web" }] });
    await expect(plan(extend({ containers: [existing({ name: "wbe" })] }))).rejects.toMatchObject({
      code: "NotFound",
    });
  },
  async "not-shared"() {
    await estate.up(declare({}, { share: {} }), { name: "owner" });
    await expectStop(/^refusal: Stack "owner" owns this resource/, extend({ a: 1 }));
  },
  async "misplaced-share"() {
    await set({});
    await expectStop(
      /^refusal: It has `share`, and this stack did not create it/,
      declare({}, { share: {} }),
    );
  },
  async "breaks-rule"() {
    const rules = [rule("never", "*", () => "No.")];
    await expectStop(/^refusal: Rule "never": No\./, declare({}), { rules });
  },
  async "must-be-new"() {
    await set({});
    await expect(plan(declare({}, { mustBeNew: true }))).rejects.toMatchObject({ code: "AlreadyExists" });
  },
  async temporary() {
    await set({ access: "Disabled" });
    expect(await estate.up(extend({ access: temporary("Enabled") }))).toEqual(["PUT widgets/w"]);
    await estate.destroy();
    expect(live()).toEqual({ access: "Disabled" });
  },
  async protected() {
    await estate.up(declare({}, { protect: true }));
    await expectStop(/^refusal: It is protected/, nothing, { destroy: true });
  },
  async "other-stack-claims"() {
    await estate.up(declare({ env: "dev" }), { name: "a" });
    await expectStop(/^conflict: Stack "a" declares another value/, extend({ env: "prod" }));
  },
  async "other-stack-inside"() {
    await estate.up(declare({}));
    await estate.up(extend({ x: 1 }), { name: "a" });
    await expectStop(/^refusal: Stack "a" declares a part of this resource/, nothing, { destroy: true });
  },
  async "still-declared-inside"() {
    await estate.up((stack) => hub({ resourceGroup: new ResourceGroup(stack, "own") })(stack));
    await expectStop(/^refusal: This stack still declares/, hub({ resourceGroup: "own" }));
  },
  async "action-not-on-record"() {
    await set({});
    await expectStop(
      /^overwrite: .*no record of this resource/,
      (stack) => new Action(stack, extend()(stack), "swap"),
    );
  },
  async "trigger-has-no-value"() {
    const restart = (version) => (stack) =>
      new Action(stack, new Site(stack, "site", { resourceGroup }), "restart", { triggers: [version] });
    await estate.up(restart("1"));
    await expectStop(/^overwrite: .*now has none/, restart(undefined));
  },
  async "temporary-made-permanent"() {
    await set({ access: "Disabled" });
    await estate.up(extend({ access: temporary("Enabled") }));
    await expectStop(/^overwrite: .*earlier value "Disabled"/, extend({ access: "Enabled" }));
  },
  async "name-held"() {
    const vault = (location) => (stack) =>
      new Vault(stack, "keys", { resourceGroup, properties: VAULT, location });
    await estate.up(vault("westeurope"));
    const recreate = [estate.id("KeyVault/vaults/keys")];
    expect((await plan(vault("northeurope"), { recreate })).refusals).toMatchObject([
      { rule: "name-held", reason: expect.stringContaining("could not be created again") },
    ]);
  },
  async "unreadable-wiped"() {
    const logs = (more) => (stack) =>
      new ManagedEnvironment(stack, "env", {
        resourceGroup,
        appLogsConfiguration: { destination: "log-analytics", logAnalyticsConfiguration: more },
      });
    await estate.up(logs({ customerId: guid(1), sharedKey: secret("the-key") }));
    await expectStop(/^refusal: The write would wipe/, logs({ customerId: guid(2) }));
  },
  async "service-refuses"() {
    const disk = (diskSizeGB) => (stack) => new Disk(stack, "data", { resourceGroup, diskSizeGB });
    await estate.up(disk(128));
    await expectStop(/^refusal: Azure cannot take it back/, disk(64));
  },
  async "deletes-everything"() {
    await estate.up(declare({}));
    await expectStop(/^overwrite: This run would delete every resource/, nothing);
  },
  async "holds-data"() {
    const stack = () => new Stack("main", { subscriptionId: estate.azure.subscriptionId, protectData: true });
    await estate.up((stack) => new Vault(stack, "keys", { resourceGroup, properties: VAULT }));
    const { guards } = await stack().plan({ ...estate.options, destroy: true });
    expect(guards).toMatchObject([
      { kind: "overwrite", reason: expect.stringMatching(/^It holds data \(secrets/) },
    ]);
  },
  async "stale-companion"() {
    const body = { location: "westeurope", sku: { name: "Basic", tier: "Basic" } };
    await estate.byHand("PUT", "Test/widgets/w", body);
    estate.mayLose(/sku\.tier/); // The hand edit stands in for Azure, which fills in the tier.
    const args = { apiVersion: "2024-01-01", body: { sku: { name: replace("Premium") } } };
    await estate.up((stack) => GenericResource.existing(stack, estate.id("Test/widgets/w"), args));
    expect(estate.get("Test/widgets/w").sku).toEqual({ name: "Premium" });
  },
  async "other-parameters"() {
    const folder = scratchFolder();
    const template = {
      parameters: { env: { type: "string" } },
      resources: [identity("shared"), identity("[parameters('env')]")],
    };
    const inEnvironment = (env, file = env) => {
      writeFileSync(join(folder, `${file}.json`), JSON.stringify({ env: { value: env } }));
      return deploying(template, { parameterFiles: [join(folder, `${file}.json`)] });
    };
    await estate.up(inEnvironment("dev"));
    await expectStop(
      /^overwrite: .* with the parameters of .*dev.json, and this run has .*prod.json/,
      inEnvironment("prod"),
    );
    expect(await stopsOf(inEnvironment("renamed", "dev"))).toEqual([]);
    await estate.up(inEnvironment("prod"), { force: true });
    expect(await stopsOf(inEnvironment("renamed", "prod"))).toEqual([]);
  },
  async "initial-again"() {
    const program = declare({ l: [{ name: "web", image: initial("placeholder") }] });
    await estate.up(program);
    await set({ l: [{ name: "renamed", image: "real" }] });
    await expectStop(/^overwrite: .*initial value a second time/, program);
  },
  async "nothing-there"() {
    await set({ theirs: 1 });
    await estate.up(extend({ mine: 1 }));
    expect(live()).toEqual({ theirs: 1, mine: 1 });
  },
  async "not-known-yet"() {
    await set({ client: "theirs" });
    const program = (stack) =>
      extend({ client: new UserAssignedIdentity(stack, "i", { resourceGroup }).clientId })(stack);
    expect(await plan(program)).toMatchObject({
      guards: [],
      resources: [{}, { changes: [{ after: UNKNOWN }] }],
    });
    await expect(estate.up(program)).rejects.toMatchObject({ code: "Guard" });
    expect(live()).toEqual({ client: "theirs" });
  },
  async "empty-secret"() {
    await estate.up(declare({ key: secret("the-key") }));
    await expectStop(/^overwrite: The secret is empty/, declare({ key: secret("") }));
  },
  async "output-has-no-value"() {
    const program = (name) => (stack) =>
      declare({ host: named(stack, "db", { hostName: "a" }).properties[name] })(stack);
    await estate.up(program("hostName"));
    await expectStop(/^overwrite: .*has no value.*members: .*hostName/, program("fqdn"));
  },
  async "outdated-ledger"() {
    await estate.up(declare({ a: 1, b: 2 }));
    Object.assign(estate.options.ledger ?? {}, { isOutdated: async () => true });
    await expectStop(/^overwrite: Its record in the ledger is older/, declare({ a: 1 }));
  },
  async "single-replace"() {
    await set({ image: "web:1" });
    await estate.up(extend({ image: replace("web:2") }));
    expect(live()).toEqual({ image: "web:2" });
  },
  async enforced() {
    const program = declare({ rules: replace([{ name: "a" }]) });
    await estate.up(program);
    await set({ rules: [{ name: "a" }, { name: "theirs" }] });
    await estate.up(program);
    expect(live()).toEqual({ rules: [{ name: "a" }] });
  },
  async "own-value"() {
    await estate.up(declare({ changes: 1, goes: 1 }));
    await estate.up(declare({ changes: 2 }));
    expect(live()).toEqual({ changes: 2 });
  },
  async "declared-before"() {
    await set({ sku: "Standard" });
    await estate.up(extend({ sku: "Standard" }));
    await estate.up(extend({ sku: "Premium" }));
    expect(live()).toEqual({ sku: "Premium" });
  },
  async "service-default"() {
    const address = (more) => (stack) => new PublicIPAddress(stack, "ip", { resourceGroup, ...more });
    await estate.up(address({}));
    expect(await estate.up(address({ idleTimeoutInMinutes: 10 }))).toEqual(["PUT publicIPAddresses/ip"]);
  },
  async "part-of-own-entry"() {
    estate.mayLose(/description/);
    await estate.up(declare({ rules: [{ name: "a" }] }));
    await set({ rules: [{ name: "a", description: "why" }] });
    await estate.up(declare({ rules: [{ name: "a", description: "why" }] }));
    await estate.up(declare({}));
    expect(live().rules ?? []).toEqual([]);
  },
  async "setting-of-own-resource"() {
    await estate.up(hub());
    await estate.byHand("PATCH", HUB, { tags: { theirs: "x" } });
    expect(await estate.destroy()).toEqual(["DELETE virtualNetworks/hub"]);
  },
  async "recreate-requested"() {
    await estate.up(hub({ location: "westeurope" }));
    const writes = await estate.up(hub({ location: "northeurope" }), { recreate: [estate.id(HUB)] });
    expect(writes).toEqual(["DELETE virtualNetworks/hub", "PUT virtualNetworks/hub"]);
  },
  async "service-requires"() {
    const environmentId = estate.id("App/managedEnvironments/env");
    const template = { revisionSuffix: "v1", containers: [{ name: "web", image: "web:1" }] };
    await estate.byHand("PUT", "App/managedEnvironments/env", { location: "westeurope", properties: {} });
    await estate.byHand("PUT", "App/containerApps/web", {
      location: "westeurope",
      properties: { environmentId, template },
    });
    const containers = [{ name: "web", env: [{ name: "MODE", value: "live" }] }];
    const program = (stack) =>
      ContainerApp.existing(stack, "web", { resourceGroup, template: { containers } });
    const { guards, resources } = await plan(program);
    expect(guards).toEqual([]);
    expect(resources[0].changes).toContainEqual(expect.objectContaining({ before: "v1", after: undefined }));
  },
  async "action-may-have-run"() {
    const program = (stack) => new Action(stack, declare({})(stack), "restart");
    estate.azure.inject({ kind: "drop", when: "before", match: { method: "POST" } });
    await expect(estate.up(program)).rejects.toThrow("may have run");
    await expectStop(/^overwrite: An earlier run began restart/, program);
  },
  async "run-from-elsewhere"() {
    await estate.up(declare({ size: 1 }), from("git@example.com:shop"));
    const reason = /^overwrite: .* from example.com\/shop, and this run comes from example.com\/blog/;
    await expectStop(reason, declare({ size: 2 }), from("git@example.com:blog"));
  },
  async "changed-since-run"() {
    await set({ tag: "a" });
    await estate.up(extend({ tag: "b" }), { force: true });
    await set({ tag: "c" });
    const { guards } = await new Estate(estate.options).planUndo();
    expect(guards).toMatchObject([{ kind: "overwrite", live: "c", declared: "a" }]);
  },
  async "undoes-run"() {
    await set({ firewall: "Deny" });
    await estate.up(extend({ firewall: "Allow" }), { force: true });
    await new Estate(estate.options).undo();
    expect(live()).toEqual({ firewall: "Deny" });
  },
  async "someone-elses"() {
    await set({ firewall: "Deny" });
    await expectStop(/^overwrite: This stack did not write the value/, extend({ firewall: "Allow" }));
  },
};

it.each(RULES.map(({ name }) => name))("the rule %s", (name) => CASES[name]());

it("the docs have the table's rows in its order, each with its result and an example", () => {
  const page = readFileSync(new URL("../../docs/reference/rule-tables.md", import.meta.url), "utf8");
  const rows = [
    ...page
      .slice(page.indexOf("## The rule table"))
      .matchAll(/^\| `([a-z-]+)` \| ([a-z ]+) \| .+ \| .+ \|\r?$/gm),
  ];
  const outcomes = { refusal: "refuse", written: "permit", "decided later": "permit" };
  expect(rows.map(([, name, result]) => `${name} ${outcomes[result] ?? result}`)).toEqual(
    RULES.map(({ name, outcome }) => `${name} ${outcome}`),
  );
});
