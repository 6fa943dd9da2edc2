import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { Folder, manifest, ROOT } from "./testing/folders.js";
import { startLanguageServer } from "./testing/language-server.js";

/* What an editor shows for the built package. */

const project = Folder.scratch().write({
  ...manifest(),
  "infra.ts": "",
  "tsconfig.json": { compilerOptions: { target: "es2023", module: "nodenext", strict: true, types: [] } },
});
symlinkSync(ROOT, join(project.below("node_modules").path, "graft-iac"), "junction");
const editor = startLanguageServer(project.path);
afterAll(editor.close);

const program = (
  code: string,
) => `import { type Input, type Output, type Policy, replace, Stack, upsert } from "graft-iac";
import { ContainerApp } from "graft-iac/azure/app";
import { FlexibleServer } from "graft-iac/azure/dbforpostgresql";
import { DatabaseAccount } from "graft-iac/azure/documentdb";
import { VirtualNetwork } from "graft-iac/azure/network";
import { StorageAccount } from "graft-iac/azure/storage";
const stack = new Stack("shop");
${code}`;
const declare = (name: string, args: string) =>
  program(`new ${name}(stack, "a", { resourceGroup: "rg", ${args} });`);

describe("completion", () => {
  it.each([
    ["ContainerApp", "configuration: { ingress: { |> } }", "targetPort", "fqdn"],
    ["VirtualNetwork", "subnets: upsert([{ |> }])", "addressPrefix", "provisioningState"],
    ["FlexibleServer", "|>", "administratorLogin", "fullyQualifiedDomainName"],
  ])("in a %s at `%s` offers %s, and not the read-only %s", async (name, args, writable, readOnly) => {
    const offered = await editor.completions(declare(name, args));
    expect(offered).toContain(writable);
    expect(offered).not.toContain(readOnly);
  });

  it.each([
    ["StorageAccount", 'minimumTlsVersion: "|>"', "TLS1_2"],
    ["StorageAccount", 'networkRuleSet: { defaultAction: replace("|>") }', "Deny"],
    ["FlexibleServer", 'sku: { tier: "|>" }', "Burstable"],
  ])("in a %s at `%s` offers %s, and other text is accepted too", async (name, args, value) => {
    expect(await editor.completions(declare(name, args))).toContain(value);
    expect(await editor.errors(declare(name, args.replace("|>", "Newer")))).toEqual([]);
  });

  it("offers the members of an output", async () => {
    const source = program(
      'StorageAccount.existing(stack, "a", { resourceGroup: "rg" }).primaryEndpoints.|>',
    );
    expect(await editor.completions(source)).toEqual(expect.arrayContaining(["blob", "apply"]));
  });
});

describe("hover text", () => {
  it("describes arguments and outputs at any depth", async () => {
    expect(
      await editor.hover(declare("ContainerApp", "configuration: { ingress: { target|>Port: 80 } }")),
    ).toMatch(/port/i);
    const output = program(
      'StorageAccount.existing(stack, "a", { resourceGroup: "rg" }).primaryEndpoints.bl|>ob',
    );
    expect(await editor.hover(output)).toMatch(/blob/);
  });

  it("gives a class's type and links to its reference page", async () => {
    const text = await editor.hover(program("Flexible|>Server;"));
    expect(text).toContain("`Microsoft.DBforPostgreSQL/flexibleServers`");
    expect(text).toContain(
      "https://learn.microsoft.com/azure/templates/microsoft.dbforpostgresql/flexibleservers",
    );
  });
});

describe("a misspelt property", () => {
  it.each([
    ["VirtualNetwork", "adressSpace: {}", "addressSpace"],
    ["ContainerApp", "configuration: { ingress: { targetPrt: 80 } }", "targetPort"],
    ["ContainerApp", 'template: { containers: [{ name: "a", env: [{ name: "A", valeu: "" }] }] }', "value"],
    ["VirtualNetwork", 'subnets: upsert([{ name: "a", adressPrefix: "" }])', "addressPrefix"],
    ["VirtualNetwork", 'subnets: [replace({ name: "a", adressPrefix: "" })]', "addressPrefix"],
    ["FlexibleServer", "storage: { storageSizeGb: 32 }", "storageSizeGB"],
    [
      "DatabaseAccount",
      'backupPolicy: { type: "Periodic", periodicModeProperties: { backupIntervalInMinute: 60 } }',
      "backupIntervalInMinutes",
    ],
  ])("in a %s at `%s` gets one short error that names %s", async (name, args, meant) => {
    const errors = await editor.errors(declare(name, args));
    expect(errors).toEqual([expect.stringContaining(`Did you mean to write '${meant}'?`)]);
    expect(errors[0].length).toBeLessThan(300);
  });
});

it("refuses an object in place of an enum's text", async () => {
  expect(await editor.errors(declare("StorageAccount", "minimumTlsVersion: {}"))).toHaveLength(1);
});

it("accepts helpers that are generic in their inputs", async () => {
  const source = program(`
    export const replaced = <T>(value: Output<T>): Policy<T> => replace(value);
    export const both = <T extends object>(value: Output<T>, policy: Policy<T>): Input<T>[] => [value, policy];
    export const inside = <T>(value: Output<T>): Input<{ a: T }> => ({ a: value });
    declare function typeOf<T>(input: Input<T>): T;
    const hub = VirtualNetwork.existing(stack, "hub", { resourceGroup: "rg" });
    export const texts: (string | undefined)[] = [typeOf("a"), typeOf(hub.location), typeOf(replace<string>("a"))];
    new VirtualNetwork(stack, "copy", { resourceGroup: "rg", addressSpace: hub.addressSpace, subnets: hub.subnets });`);
  expect(await editor.errors(source)).toEqual([]);
});
