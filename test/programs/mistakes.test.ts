import { secret } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { ActionGroup } from "graft-iac/azure/insights";
import { VirtualNetwork } from "graft-iac/azure/network";
import { ResourceGroup } from "graft-iac/azure/resources";
import { StorageAccount } from "graft-iac/azure/storage";
import { describe, expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const ACCOUNT = { kind: "StorageV2", sku: { name: "Standard_LRS" } };

const program = (declare) => (stack) => declare(stack, ResourceGroup.existing(stack, "rg"));
const account = (args) =>
  program((stack, resourceGroup) => new StorageAccount(stack, "files", { resourceGroup, ...args }));
const generic = (type, body) =>
  program(
    (stack, group) =>
      new GenericResource(stack, `${group.id}/providers/${type}/files`, { apiVersion: "2025-01-01", body }),
  );
const plan = (declare) => estate.stack(declare).plan(estate.options);
const warningsOf = async (declare) => (await plan(declare)).resources.flatMap(({ warnings }) => warnings);

it("reports every mistake in every resource's arguments at once", async () => {
  const error = await plan(
    program((stack, resourceGroup) => {
      const files = new StorageAccount(stack, "files", {
        resourceGroup,
        ...ACCOUNT,
        networkAcls: {},
        acessTier: "Hot",
      });
      new VirtualNetwork(stack, "net", {
        resourceGroup,
        name: "net",
        tags: { files: files.primaryEndpoints.blob },
        subnets: [{ name: "a", adressPrefix: "", etag: "1" }],
        addressSpace: "10.0.0.0/16",
      });
    }),
  ).catch((thrown) => thrown);
  expect(error.code).toBe("InvalidProgram");
  expect(error.message.split("\n")).toEqual([
    expect.stringMatching(/files at networkAcls: .*REST.*"networkRuleSet"/),
    expect.stringMatching(/files at acessTier: .*"accessTier"/),
    expect.stringMatching(/net: `name` is not an argument/),
    expect.stringMatching(/net at subnets\[a\]\.adressPrefix: .*"addressPrefix"/),
    expect.stringMatching(/net at addressSpace: This must be an object/),
    expect.stringMatching(/net at subnets\[a\]\.etag: Azure sets this/),
  ]);
  for (const { details } of error.details.others) expect(details.site).toContain("mistakes.test.ts");
});

describe("an enum's value", () => {
  it("that is unknown is a warning that suggests the nearest", async () => {
    expect(await warningsOf(account({ ...ACCOUNT, sku: { name: "Standard_LSR" } }))).toEqual([
      'sku.name: Graft does not know this value. Did you mean "Standard_LRS"?',
    ]);
  });

  it("is known in any case, and as a set", async () => {
    const networkRuleSet = { defaultAction: "deny", bypass: "Logging, Metrics" };
    expect(await warningsOf(account({ ...ACCOUNT, accessTier: "HOT", networkRuleSet }))).toEqual([]);
  });

  it("is checked in an update, is never quoted, and is in no doubt once Azure holds it", async () => {
    await estate.up(account(ACCOUNT));
    const newer = account({ ...ACCOUNT, accessTier: secret("Glacial") });
    const warnings = await warningsOf(newer);
    expect(warnings).toEqual([
      expect.stringMatching(/^properties\.accessTier: Graft does not know this value/),
    ]);
    expect(warnings.join()).not.toContain("Glacial");
    await estate.up(newer);
    expect(await warningsOf(newer)).toEqual([]);
  });
});

describe("a required property", () => {
  it("that is missing is a warning at creation, and none afterwards", async () => {
    expect(await warningsOf(account({ kind: "StorageV2" }))).toEqual([
      "sku: Azure's API marks this as required, and it is not declared.",
    ]);
    await estate.up(account(ACCOUNT));
    expect(await warningsOf(account({ kind: "StorageV2", accessTier: "Cool" }))).toEqual([]);
  });

  it("is looked for in a list's entries", async () => {
    const args = { enabled: true, groupShortName: "ops", emailReceivers: [{ name: "ops" }] };
    const declare = program(
      (stack, resourceGroup) => new ActionGroup(stack, "ops", { resourceGroup, ...args }),
    );
    expect(await warningsOf(declare)).toEqual([
      expect.stringContaining("properties.emailReceivers[].emailAddress: Azure's API marks"),
    ]);
  });

  it("may come from another declaration of the resource, or from an output", async () => {
    const declare = program((stack, resourceGroup) => {
      new StorageAccount(stack, "files", {
        resourceGroup,
        kind: resourceGroup.location.apply(() => "StorageV2"),
      });
      new StorageAccount(stack, "files", { resourceGroup, sku: ACCOUNT.sku });
    });
    expect(await warningsOf(declare)).toEqual([]);
  });
});

describe("a GenericResource", () => {
  it.each([
    [{ properties: { acessTier: "Hot" } }, /^properties\.acessTier: .*no such property.*"accessTier"/],
    [
      { properties: { networkRuleSet: { defaultAction: "Deny" } } },
      /^properties\.networkRuleSet: .*"networkAcls"/,
    ],
    [{ accessTier: "Hot" }, /^accessTier: .*"properties\.accessTier"/],
    [{ properties: { quantumReady: true } }, /^properties\.quantumReady: .*may be newer/],
    [{ properties: { accessTier: "Hott" } }, /^properties\.accessTier: .*"Hot"/],
  ])("of a known type is warned of %j", async (more, warning) => {
    const declare = generic("Microsoft.Storage/storageAccounts", { ...ACCOUNT, ...more });
    expect(await warningsOf(declare)).toEqual([expect.stringMatching(warning)]);
  });

  it("of an unknown type is taken as it is", async () => {
    expect(await warningsOf(generic("Example.Widgets/widgets", { properties: { anything: 1 } }))).toEqual([]);
  });
});
