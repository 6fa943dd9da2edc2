import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Estate, Stack } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { ResourceGroup } from "graft-iac/azure/resources";
import { Template } from "graft-iac/template";
import { afterAll, describe, expect, it } from "vitest";
import { namesOf, useEstate } from "../harness/estate.js";
import {
  deploying,
  GROUP_SCHEMA,
  identity,
  module,
  network,
  SUBSCRIPTION_SCHEMA,
  subnet,
  vault,
  widget,
} from "./testing/templates.js";

const estate = useEstate();
const HUB = "Network/virtualNetworks/hub";
const hub = (rest = {}) =>
  network("hub", { properties: { addressSpace: { addressPrefixes: ["10.0.0.0/16"] } }, ...rest });
const inHub = (name, third, rest = {}) =>
  subnet(`hub/${name}`, { dependsOn: ["hub"], properties: { addressPrefix: `10.0.${third}.0/24` }, ...rest });
const failure = (program, options = {}) =>
  estate
    .stack(program)
    .up({ ...estate.options, ...options })
    .catch((error) => error);

describe("a template's resources", () => {
  it("are created with no deployment, keep what people add, and go when they leave the template", async () => {
    const both = deploying({ resources: [hub(), inHub("a", 1), inHub("b", 2), identity("id")] });
    expect((await estate.up(both)).sort()).toEqual([
      "PUT userAssignedIdentities/id",
      "PUT virtualNetworks/hub",
    ]);
    await estate.byHand("PUT", `${HUB}/subnets/theirs`, { properties: { addressPrefix: "10.0.9.0/24" } });
    await estate.up(deploying({ resources: [hub({ tags: { env: "dev" } }), inHub("a", 1)] }));
    expect(namesOf(estate.get(HUB).properties.subnets)).toEqual(["a", "theirs"]);
    expect(estate.get("ManagedIdentity/userAssignedIdentities/id")).toBeUndefined();
  });

  it.each([
    ["is `existing`", { w: widget("w", { existing: true }) }],
    [
      "is read",
      {
        w: widget("w", { condition: false }),
        user: widget("user", { properties: { size: "[reference('w').size]" } }),
      },
    ],
    [
      "has its id used",
      { user: widget("user", { properties: { peer: "[resourceId('Microsoft.Example/widgets', 'w')]" } }) },
    ],
  ])(
    "stay as they are while the template no longer deploys one that %s, and go with the stack",
    async (_how, resources) => {
      await estate.up(deploying({ resources: [widget("w", { properties: { size: 3 } }), identity("id")] }));
      const warnings = [];
      const onEvent = ({ type, message }) => type === "warning" && warnings.push(message);
      const program = deploying({ resources: { ...resources, id: identity("id") } });
      await estate.up(program, { onEvent });
      expect(estate.get("Example/widgets/w").properties.size).toBe(3);
      expect(warnings).toContainEqual(expect.stringMatching(/widgets\/w .* a template still refers to it/));
      await estate.stack(program).destroy(estate.options);
      expect(estate.get("Example/widgets/w")).toBeUndefined();
    },
  );

  it("count as found if they were there, unless the template adopts them", async () => {
    await estate.byHand("PUT", "ManagedIdentity/userAssignedIdentities/id", { location: "westeurope" });
    const template = { resources: [identity("id")] };
    expect(await estate.up(deploying(template))).toEqual([]);
    expect(await estate.destroy()).toEqual([]);
    await estate.up(deploying(template, {}, { adopt: true }));
    expect(await estate.destroy()).toEqual(["DELETE userAssignedIdentities/id"]);
  });

  it("can be undone", async () => {
    const sized = (size) => deploying({ resources: [widget("w", { properties: { size } })] });
    await estate.up(sized(1));
    const { receipt } = await estate.stack(sized(2)).up(estate.options);
    await new Estate(estate.options).undo(receipt);
    expect(estate.get("Example/widgets/w").properties.size).toBe(1);
  });

  it("are only created under @onlyIfNotExists", async () => {
    const once = (size) =>
      deploying({
        resources: { w: widget("w", { "@options": { onlyIfNotExists: [] }, properties: { size } }) },
      });
    await estate.up(once(1));
    expect(await estate.up(once(2))).toEqual([]);
  });

  it("stay once dropped, if they were last deployed under @onlyIfNotExists", async () => {
    await estate.up(deploying({ resources: { w: widget("w") } }));
    await estate.up(deploying({ resources: { w: widget("w", { "@options": { onlyIfNotExists: [] } }) } }));
    const dropped = deploying({ resources: {} });
    const { resources } = await estate.stack(dropped).plan(estate.options);
    expect(resources.map(({ action }) => action)).toEqual(["release"]);
    expect(await estate.up(dropped)).toEqual([]);
  });

  it("may name each other's ids in a circle, as ARM allows", async () => {
    const naming = (name, other, rest = {}) =>
      widget(name, {
        properties: { peer: `[resourceId('Microsoft.Example/widgets', '${other}')]` },
        ...rest,
      });
    expect(
      await estate.up(deploying({ resources: [naming("b", "a", { dependsOn: ["a"] }), naming("a", "b")] })),
    ).toEqual(["PUT widgets/a", "PUT widgets/b"]);
  });

  it("may hold a list whose entries share a name, which is then one value", async () => {
    const rules = [
      { name: "r", port: 1 },
      { name: "r", port: 2 },
    ];
    await estate.up(deploying({ resources: [widget("w", { properties: { rules } })] }));
    expect(estate.get("Example/widgets/w").properties.rules).toEqual(rules);
  });

  it("are destroyed with a vault's secret that cannot be deleted or written by itself", async () => {
    const stored = {
      type: "Microsoft.KeyVault/vaults/secrets",
      apiVersion: "2023-07-01",
      name: "kv-shop/db",
    };
    await estate.up(
      deploying({
        resources: [vault("kv-shop"), { ...stored, properties: { value: "v", contentType: "text" } }],
      }),
    );
    expect(await estate.destroy()).toEqual(["DELETE vaults/kv-shop"]);
  });

  it("go to a group that the same template creates", async () => {
    const resources = [
      {
        type: "Microsoft.Resources/resourceGroups",
        apiVersion: "2021-04-01",
        name: "made",
        location: "[deployment().location]",
      },
      module("inner", { resources: [identity("id")] }, { resourceGroup: "made", dependsOn: ["made"] }),
    ];
    const program = (stack) =>
      new Template(stack, { $schema: SUBSCRIPTION_SCHEMA, resources }, { location: "northeurope" });
    expect(await estate.up(program)).toEqual(["PUT resourceGroups/made", "PUT userAssignedIdentities/id"]);
    expect(
      estate.azure.get(estate.id("ManagedIdentity/userAssignedIdentities/id").replace("/rg/", "/made/"))
        .location,
    ).toBe("northeurope");
  });

  it("add to a vault's access policies and a group's tags, where ARM has an operation for that", async () => {
    const policy = (objectId) => ({
      tenantId: "[tenant().tenantId]",
      objectId,
      permissions: { secrets: ["get"] },
    });
    const [first, second] = ["1", "2"].map((digit) => `${digit.repeat(8)}-0000-4000-8000-000000000000`);
    const added = {
      type: "Microsoft.KeyVault/vaults/accessPolicies",
      apiVersion: "2023-07-01",
      name: "kv-shop/add",
      dependsOn: ["kv-shop"],
    };
    const resources = [
      vault("kv-shop", { accessPolicies: [policy(first)] }),
      { ...added, properties: { accessPolicies: [policy(second)] } },
      {
        type: "Microsoft.Resources/tags",
        apiVersion: "2021-04-01",
        name: "default",
        properties: { tags: { team: "shop" } },
      },
    ];
    await estate.up(deploying({ resources }));
    expect(
      estate.get("KeyVault/vaults/kv-shop").properties.accessPolicies.map(({ objectId }) => objectId),
    ).toEqual([first, second]);
    expect(estate.get("").tags).toEqual({ team: "shop" });
  });

  it("are read and written in the newest API version that any part of a resource has", async () => {
    await estate.up(
      deploying({
        resources: [hub({ apiVersion: "2020-06-01" }), inHub("a", 1, { apiVersion: "2024-01-01" })],
      }),
    );
    const { resources } = await estate
      .stack(
        deploying({
          resources: [hub({ apiVersion: "2020-06-01" }), inHub("a", 1, { apiVersion: "2024-01-01" })],
        }),
      )
      .plan(estate.options);
    expect(resources.map(({ apiVersion }) => apiVersion)).toEqual(["2024-01-01"]);
  });
});

describe("beside TypeScript", () => {
  const template = {
    $schema: GROUP_SCHEMA,
    parameters: { principal: { type: "string" } },
    resources: [widget("w", { properties: { principal: "[parameters('principal')]" } })],
    outputs: { widgetName: { type: "string", value: "w" } },
  };

  it("it takes outputs and a group that is yet to be made, and what reads its outputs comes after it", async () => {
    const program = (stack) => {
      const group = new ResourceGroup(stack, "new", { location: "northeurope" });
      const { principalId } = new UserAssignedIdentity(stack, "id", { resourceGroup: group });
      const app = new Template(stack, template, {
        resourceGroup: group,
        parameters: { principal: principalId },
      });
      new GenericResource(stack, estate.id("Example/widgets/reader"), {
        apiVersion: "2024-01-01",
        body: { properties: { of: app.outputs.WidgetName } },
      });
    };
    expect(await estate.up(program)).toEqual([
      "PUT resourceGroups/new",
      "PUT userAssignedIdentities/id",
      "PUT widgets/w",
      "PUT widgets/reader",
    ]);
    const inNew = (path) => estate.azure.get(estate.id(path).replace("/rg/", "/new/"));
    expect(inNew("Example/widgets/w")).toMatchObject({
      location: "northeurope",
      properties: { principal: inNew("ManagedIdentity/userAssignedIdentities/id").properties.principalId },
    });
  });

  it("it can be named in dependsOn, and take dependsOn", async () => {
    const program = (stack) => {
      const first = new GenericResource(stack, estate.id("Example/widgets/first"), {
        apiVersion: "2024-01-01",
      });
      const app = new Template(
        stack,
        template,
        { resourceGroup: "rg", parameters: { principal: "p" } },
        { dependsOn: first },
      );
      new GenericResource(
        stack,
        estate.id("Example/widgets/last"),
        { apiVersion: "2024-01-01" },
        { dependsOn: app },
      );
    };
    const { resources } = await estate.stack(program).plan(estate.options);
    expect(resources.map(({ dependsOn }) => dependsOn.map((id) => id.split("/").at(-1)))).toEqual([
      [],
      ["first"],
      ["w"],
    ]);
  });

  it("one template's output may decide what another deploys", async () => {
    const program = (stack) => {
      const { outputs } = new Template(stack, template, {
        resourceGroup: "rg",
        parameters: { principal: "p" },
      });
      const resources = [
        widget("second", {
          condition: "[equals(parameters('of'), 'w')]",
          properties: { of: "[parameters('of')]" },
        }),
      ];
      deploying(
        { parameters: { of: { type: "string" } }, resources },
        { parameters: { of: outputs.widgetName } },
      )(stack);
    };
    expect(await estate.up(program)).toEqual(["PUT widgets/w", "PUT widgets/second"]);
  });

  it("a resource moves from the template into the program with no write", async () => {
    await estate.up(deploying({ resources: [identity("id", { tags: { a: "b" } }), widget("w")] }));
    const moved = (stack) => {
      deploying({ resources: [widget("w")] })(stack);
      new UserAssignedIdentity(stack, "id", {
        resourceGroup: "rg",
        location: "westeurope",
        tags: { a: "b" },
      });
    };
    expect(await estate.up(moved)).toEqual([]);
  });

  it("an output that the template lacks is an error that names the likely one", async () => {
    const program = (stack) =>
      stack.output(
        "x",
        new Template(stack, template, { resourceGroup: "rg", parameters: { principal: "p" } }).outputs
          .widgetNam,
      );
    expect((await failure(program)).message).toContain(
      'has no output "widgetNam". Did you mean "widgetName"?',
    );
  });
});

describe("files", () => {
  const folder = mkdtempSync(join(tmpdir(), "graft-templates-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const write = (name, text) => {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const parameters = { a: { type: "string" }, b: { type: "string" }, c: { type: "string" } };
  const body = {
    properties: {
      text: "[concat(deployment().name, parameters('a'),\r\n parameters('b'), parameters('c'))]",
    },
  };
  const text = JSON.stringify(
    { $schema: GROUP_SCHEMA, parameters, resources: [widget("w", body)] },
    null,
    2,
  ).replace("\\r\\n", "\n");

  it.each([
    ["comments, CRLF and a BOM", `\uFEFF// The shop.\r\n${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
  ])("are read with %s, and later parameters win", async (_form, content) => {
    const parameterFiles = [
      write(
        "all.json",
        JSON.stringify({ parameters: { a: { value: "1" }, b: { value: "1" }, c: { value: "1" } } }),
      ),
      write("prod.json", JSON.stringify({ B: { value: "2" }, c: { value: "2" } })),
    ];
    await estate.up(
      (stack) =>
        new Template(stack, write("shop.json", content), {
          resourceGroup: "rg",
          parameterFiles,
          parameters: { C: "3" },
        }),
    );
    expect(estate.get("Example/widgets/w").properties.text).toBe("shop123");
  });

  it("link to others by a path from their own folder", async () => {
    const linking = (relativePath) =>
      JSON.stringify({ resources: [{ ...module("m", {}), properties: { templateLink: { relativePath } } }] });
    write("parts/middle.json", linking("leaf.json"));
    const program = (stack) =>
      new Template(stack, write("main.json", linking("parts/middle.json")), { resourceGroup: "rg" });
    expect((await failure(program)).message).toMatch(
      /middle\.json, module "m", resource .*There is no file .*parts.leaf\.json/,
    );
    write("parts/leaf.json", JSON.stringify({ resources: [widget("leaf")] }));
    expect(await estate.up(program)).toEqual(["PUT widgets/leaf"]);
  });
});

describe("bad input stops before any write", () => {
  const good = widget("good");
  it.each([
    [
      "a missing parameter",
      deploying({ parameters: { size: { type: "int" } }, resources: [good] }),
      "InvalidProgram",
      'parameter "size"',
    ],
    [
      "a wrong scope",
      deploying({ $schema: SUBSCRIPTION_SCHEMA, resources: [good] }),
      "InvalidProgram",
      "is for a subscription, and it is given a resource group",
    ],
    [
      "no group",
      deploying({ resources: [good] }, { resourceGroup: undefined }),
      "InvalidProgram",
      "--resource-group",
    ],
    [
      "a group that is not there",
      deploying({ resources: [good] }, { resourceGroup: "typo" }),
      "NotFound",
      'group "typo" does not exist',
    ],
    [
      "a circle",
      deploying({ resources: [good, widget("a", { dependsOn: ["b"] }), widget("b", { dependsOn: ["a"] })] }),
      "Cycle",
      "widgets/a",
    ],
    [
      "too many copies",
      deploying({ resources: [good, widget("a", { copy: { name: "l", count: 9999 } })] }),
      "LimitExceeded",
      "800",
    ],
    [
      "a name that no id can have",
      deploying({ resources: [good, widget("a?b")] }),
      "InvalidProgram",
      'resource "Microsoft.Example/widgets/a?b"',
    ],
    [
      "a group's resource outside one",
      deploying(
        { $schema: SUBSCRIPTION_SCHEMA, resources: [identity("id", { location: "westus" })] },
        { resourceGroup: undefined },
      ),
      "InvalidProgram",
      "needs a resource group",
    ],
    [
      "Microsoft Graph",
      deploying({
        resources: {
          good,
          inner: module("m", {
            resources: { app: { import: "graph", type: "Microsoft.Graph/applications@v1.0" } },
          }),
        },
      }),
      "InvalidProgram",
      'module "inner", resource "app": It is a Microsoft.Graph/applications@v1.0',
    ],
  ])("%s", async (_what, program, code, text) => {
    estate.azure.clearRequests();
    expect(await failure(program)).toMatchObject({ code, message: expect.stringContaining(text) });
    expect(estate.azure.writes()).toEqual([]);
  });

  it("a misspelt argument", () => {
    const stack = new Stack("s", { subscriptionId: estate.azure.subscriptionId });
    expect(() => new Template(stack, "main.json", { parameter: {} })).toThrow('Did you mean "parameters"?');
  });

  it("but a destroy needs none of the parameters", async () => {
    const template = { parameters: { size: { type: "int" } }, resources: [good] };
    await estate.up(deploying(template, { parameters: { size: 1 } }));
    await estate.stack(deploying(template)).destroy(estate.options);
    expect(estate.get("Example/widgets/good")).toBeUndefined();
  });
});
