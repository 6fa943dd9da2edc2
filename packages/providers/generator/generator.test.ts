import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript6";
import { describe, expect, it, onTestFinished } from "vitest";
import { lookupType } from "../src/catalogue/catalogue.js";
import { DeclaredTypes } from "./declared-types.js";
import { typesForPrograms } from "./generate.js";
import { classNames } from "./names.js";
import { stalePaths, update } from "./output-folder.js";
import { RestShapes } from "./rest-shapes.js";
import { Serializers } from "./serializers.js";

const source = (text) => [ts.createSourceFile("models.ts", text, ts.ScriptTarget.Latest, true)];
const GROUP = "/subscriptions/{s}/resourceGroups/{g}/providers/Microsoft.Shop";

/** An SDK with one model, `Cart`, that can be read and written at these paths. */
function shop(members, paths = ["/carts/{name}"]) {
  const types = new DeclaredTypes(source(`interface Cart { ${members} }`));
  const operation = (path, method) => ({
    method,
    path: GROUP + path,
    version: "1",
    body: "Cart",
    result: "Cart",
    choices: new Map(),
    options: [],
  });
  return {
    name: "@azure/arm-shop",
    types,
    operations: paths.flatMap((path) => [operation(path, "PUT"), operation(path, "GET")]),
    wires: () => new Map(["size", "resourceGroup"].map((name) => [name, { path: ["properties", name] }])),
  };
}

describe("generation fails on", () => {
  const shapeOf = (sdk) => () => new RestShapes().shape(sdk, [sdk.types.resolve("Cart")], []);

  it("a type that it cannot read", () => {
    expect(shapeOf(shop("size: [string, number]"))).toThrow("Cannot read [string, number]");
  });

  it("a property that no serializer places", () => {
    expect(shapeOf(shop("colour: string"))).toThrow("does not say where Cart.colour travels");
  });

  it("a serializer that it cannot read", () => {
    const serializers = new Serializers(
      source("function cartSerializer(item) { return { size: item.a + item.b }; }"),
      source("declare function cartSerializer(item: Cart): any;"),
    );
    expect(() => serializers.wires("Cart")).toThrow("Cannot read size: item.a + item.b");
  });
});

describe("by general rules", () => {
  const namesOf = (paths) => [...classNames(typesForPrograms(shop("", paths))).values()];
  const fieldsOf = (members) => {
    const [{ sdk }] = typesForPrograms(shop(members));
    const shapes = new RestShapes();
    shapes.shape(sdk, [sdk.types.resolve("Cart")], []);
    return shapes.models["Cart.properties"];
  };

  it("a URL that is no id gets no class", () => {
    expect(namesOf(["/carts/{name}", "/carts/{name}/empty"])).toEqual(["Cart"]);
  });

  it("the second type that wants a name gets another", () => {
    const paths = ["/shopCarts/{name}", "/shops/{name}/carts/{cart}"];
    expect(namesOf(paths)).toEqual(["ShopCart", "Cart"]);
  });

  it("a property with the name of one of Graft's arguments gets another", () => {
    expect(fieldsOf("resourceGroup?: string")).toEqual({ resourceGroup: "string =propertiesResourceGroup" });
  });

  it.each([
    ["string", "The password of the user name.", "string secret"],
    ["string", "Primary key used to sign requests.", "string secret"],
    ["string", "The name of the secret.", "string"],
    ["string", "A non-secret value.", "string"],
    ["string", "Sent once, and never returned in a GET.", "string wo"],
    ["string", "It cannot be changed after creation.", "string fixed"],
    ["boolean", "Once enabled, it cannot be changed.", "boolean"],
    ["boolean", "Wraps the goods. Defaults to true.", "boolean default:true"],
    ["number", "Defaults to 3 for large carts.", "number"],
    ["number", "The default is 3. For guests the default is 1.", "number"],
  ])("a %s described as %j is %j", (type, doc, field) => {
    expect(fieldsOf(`\n/** ${doc} */\nsize?: ${type}`)).toEqual({ size: field });
  });
});

it("finds missing, changed and left-over files stale, and CRLF line ends current", () => {
  const folder = mkdtempSync(join(tmpdir(), "graft generated "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = new Map(["a/missing", "changed", "crlf"].map((path) => [path, "text\n"]));
  for (const [path, text] of Object.entries({ changed: "old\n", crlf: "text\r\n", left: "" }))
    writeFileSync(join(folder, path), text);
  expect(stalePaths(folder, files)).toEqual(["a/missing", "changed", "left"]);
  update(folder, files);
  expect(stalePaths(folder, files)).toEqual([]);
});

describe("the committed output", () => {
  it("says what a type can do, whatever the case of its name", () => {
    expect(lookupType("microsoft.network/VIRTUALNETWORKS")).toMatchObject({
      className: "VirtualNetwork",
      module: "network",
      methods: ["GET", "PUT", "PATCH", "DELETE"],
      lists: ["subscription", "resourceGroup"],
    });
    expect(lookupType("Microsoft.Network/virtualNetworks/subnets").lists).toEqual(["parent"]);
    expect(lookupType("Microsoft.Web/sites/config", "AppSettings").className).toBe("SiteAppSettings");
  });

  it("has the facts that writes and deletions need", () => {
    const server = lookupType("Microsoft.Sql/servers");
    expect(server).toMatchObject({ tracked: true, extension: false });
    expect(
      server.updateShape.fields.get("properties").shape.fields.get("administratorloginpassword").secret,
    ).toBe(true);
    expect(lookupType("Microsoft.Authorization/locks")).toMatchObject({ tracked: false, extension: true });
    expect(lookupType("Microsoft.KeyVault/vaults/secrets").tracked).toBe(false);
    expect(lookupType("Microsoft.Compute/virtualMachines").deleteOptions).toEqual([
      { name: "forceDeletion", in: "query", required: false },
    ]);
    expect(lookupType("Microsoft.ApiManagement/service/apis").needsIfMatch).toEqual(["PATCH", "DELETE"]);
  });

  it("has no type that cannot be read, and none for a name that is not a type", () => {
    for (const type of [
      "Microsoft.KeyVault/vaults/accessPolicies",
      "Microsoft.DevCenter/devcenters",
      "../x/y",
      "__proto__",
    ]) {
      expect(lookupType(type)).toBeUndefined();
    }
  });

  it("has no action that writes, although the SDK calls its operation list…", () => {
    expect([...lookupType("Microsoft.Web/hostingEnvironments").actions.keys()]).toEqual([]);
    expect([...lookupType("Microsoft.OperationalInsights/workspaces").actions.keys()]).toEqual([
      "sharedKeys",
    ]);
  });
});
