import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { absent, initial, mark, merge, NOT_KNOWN, replace, upsert } from "#core";
import { lookupType } from "../catalogue/catalogue.js";
import { toModel } from "./to-model.js";
import { toWire } from "./to-wire.js";

const wireOf = (type) => (args, written?) => toWire(args, lookupType(`Microsoft.${type}`).shape, written);
const network = wireOf("Network/virtualNetworks");
const group = wireOf("Network/networkSecurityGroups");
const app = wireOf("App/containerApps");
const workspace = wireOf("OperationalInsights/workspaces");

describe("marks", () => {
  it("stay on the value that they were on, at every depth", () => {
    const wrappers = fc.array(fc.constantFrom("merge", "upsert", "replace", "initial", "secret"), {
      maxLength: 2,
    });
    fc.assert(
      fc.property(fc.array(wrappers, { minLength: 4, maxLength: 4 }), (marks) => {
        const [list, entry, object, text] = marks.map(
          (kinds) => (value) => kinds.reduce((inner, kind) => mark(kind, inner), value),
        );
        const args = {
          subnets: list([entry({ name: "a", routeTable: object({ id: text("x"), routes: [] }) })]),
        };
        const routeTable = object({ id: text("x"), properties: { routes: [] } });
        expect(network(args)).toEqual({
          properties: { subnets: list([entry({ name: "a", properties: { routeTable } })]) },
        });
      }),
      { seed: 1 },
    );
  });

  it("that hold no value pass through", () => {
    const args = { subnets: mark("unknown"), addressSpace: absent(), tags: { a: mark("secret") } };
    expect(network(args)).toEqual({
      tags: args.tags,
      properties: { subnets: mark("unknown"), addressSpace: absent() },
    });
  });

  it("name an absent entry in the REST shape", () => {
    expect(group({ securityRules: [absent({ name: "a" }), absent({ priority: 100 })] })).toEqual({
      properties: { securityRules: [absent({ name: "a" }), absent({ properties: { priority: 100 } })] },
    });
  });

  it("have their key fields in REST names, with a path where a name is ambiguous", () => {
    const keyOf = (wire) => Object.values(wire.properties)[0].key;
    expect(keyOf(group({ securityRules: merge([], { key: ["priority", "name"] }) }))).toEqual([
      "priority",
      "name",
    ]);
    expect(keyOf(network({ subnets: upsert([], { key: "routeTable.id" }) }))).toEqual(["routeTable.id"]);
    const gateway = wireOf("Network/virtualNetworkGateways");
    expect(keyOf(gateway({ natRules: merge([], { key: "typePropertiesType" }) }))).toEqual([
      "properties.type",
    ]);
    expect(() => group({ securityRules: merge([], { key: "priorty" }) })).toThrow(
      /no key field "priorty".*"priority"/,
    );
  });
});

describe("values", () => {
  it("that are undefined or null leave no empty object", () => {
    expect(network({ subnets: undefined, addressSpace: null })).toEqual({});
  });

  it("take the encoding of their place", () => {
    const secret = wireOf("KeyVault/vaults/secrets");
    for (const expires of [new Date("2030-01-01T00:00:00Z"), "2030-01-01T00:00:00Z"]) {
      expect(secret({ properties: { attributes: { expires: initial(expires) } } })).toEqual({
        properties: { attributes: { exp: initial(1_893_456_000) } },
      });
    }
    expect(() => secret({ properties: { attributes: { expires: "soon" } } })).toThrow(
      /expires: This date is not valid/,
    );
  });

  it("of an open model lie among its other members", () => {
    expect(
      workspace({ features: { disableLocalAuth: true, additionalProperties: { legacy: replace(0) } } }),
    ).toEqual({
      properties: { features: { disableLocalAuth: true, legacy: replace(0) } },
    });
    expect(() => workspace({ features: { additionalProperties: replace({}) } })).toThrow(
      /policies on its members/,
    );
  });

  it("keep __proto__ and constructor as keys of a map, and refuse them as properties", () => {
    const tags = JSON.parse('{"__proto__":"a","constructor":"b"}');
    expect(JSON.stringify(network({ tags }))).toBe('{"tags":{"__proto__":"a","constructor":"b"}}');
    expect(() => network(tags)).toThrow(/__proto__: There is no such property/);
    expect(
      JSON.stringify(toModel({ tags }, lookupType("Microsoft.Network/virtualNetworks").liveShape)),
    ).toContain('"__proto__":"a"');
  });
});

describe("mistakes", () => {
  it.each([
    [{ adressSpace: {} }, 'adressSpace: There is no such property. Did you mean "addressSpace"?'],
    [{ AddressSpace: undefined }, 'Did you mean "addressSpace"?'],
    [
      { subnets: upsert([{ name: "a", adressPrefix: "" }]) },
      /^subnets\[a\]\.adressPrefix: .*"addressPrefix"/,
    ],
    [{ subnets: [absent({ nme: "a" })] }, /^subnets\[0\]\.nme: .*"name"/],
    [{ dhcpOptions: { zzzzzzzz: 1 } }, /The choices are: dnsServers\. .* GenericResource/],
    [{ properties: { subnets: [] } }, "Write its members in its place"],
    [{ subnets: { name: "a" } }, "subnets: This must be a list, and is an object."],
    [{ addressSpace: "10.0.0.0/16" }, "must be an object, and is a single value"],
    [{ tags: { a: ["b"] } }, "tags.a: This must be a single value, and is a list."],
    [{ tags: new Map() }, "tags: Map cannot be sent"],
    [{ location: new Map() }, "location: Map cannot be sent"],
    [{ flowTimeoutInMinutes: Number.NaN }, "NaN cannot be sent"],
    [{ subnets: [{ name: "a", etag: "b" }] }, "subnets[a].etag: Azure sets this property."],
  ])("%j is refused", (args, message) => {
    expect(() => network(args)).toThrow(message);
  });

  it("inside a secret show none of its names or values", () => {
    const secrets = mark("secret", [{ name: "hush", valu: "hush" }]);
    expect(() => app({ configuration: { secrets } })).toThrow(
      /^configuration\.secrets: [^h]*There .*"value"\?$/,
    );
  });

  it("do not include a read-only field that came along in an output", () => {
    expect(network({ subnets: [{ name: "a", etag: "b" }] }, {})).toEqual({
      properties: { subnets: [{ name: "a", etag: "b" }] },
    });
  });
});

describe("reading", () => {
  it("uses the GET model, which may flatten what the PUT model does not", () => {
    const { liveShape } = lookupType("Microsoft.KeyVault/vaults/keys");
    expect(wireOf("KeyVault/vaults/keys")({ properties: { kty: "RSA" } })).toEqual({
      properties: { kty: "RSA" },
    });
    expect(toModel({ Properties: { KTY: "RSA", novel: 1 } }, liveShape)).toEqual({ kty: "RSA" });
  });

  it("spreads an unknown flattened object over its members", () => {
    const { liveShape } = lookupType("Microsoft.Network/virtualNetworks");
    expect(toModel({ properties: NOT_KNOWN }, liveShape)).toMatchObject({
      subnets: NOT_KNOWN,
      addressSpace: NOT_KNOWN,
    });
  });
});
