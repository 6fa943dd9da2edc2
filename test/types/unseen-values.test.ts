import { absent, formatPath, initial, secret } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { describe, expect, it } from "vitest";
import { location, useResources } from "./testing/resources.js";

/* Each resource is put by hand as Azure shows it: without the values that it hides. */

const { estate, declare, extend, plan, deploy, sent } = useResources();
const put = { write: "put" } as const;
const refused = async (program, options?) =>
  (await plan(program, options)).refusals.map(({ path }) => formatPath(path));

const secure = (more = {}) => ({ parameters: { pin: { type: "SecureString", ...more } } });
const pin = (value) => ({ parameters: { pin: { value } } });

describe.each([
  [
    "an API connection",
    "Web/connections/sql",
    {},
    "parameterValues",
    (value) => ({ parameterValues: value }),
  ],
  [
    "a network connection",
    "DevCenter/networkConnections/n",
    {},
    "domainPassword",
    (value) => ({ domainPassword: value }),
  ],
  [
    "a project's connection",
    "CognitiveServices/accounts/ai/connections/c",
    { authType: "ApiKey" },
    "credentials",
    (value) => ({ credentials: typeof value.apply === "function" ? { key: value } : value }),
  ],
  [
    "an extension",
    "HybridCompute/machines/m/extensions/e",
    {},
    "protectedSettings",
    (value) => ({ protectedSettings: value }),
  ],
  [
    "a workflow that names its secure parameter",
    "Logic/workflows/f",
    { definition: secure(), parameters: { pin: {} } },
    "parameters.pin.value",
    pin,
  ],
  [
    "a workflow that only defines it",
    "Logic/workflows/f",
    { definition: secure({ defaultValue: "" }) },
    "parameters.pin.value",
    pin,
  ],
])("a write to %s of a person's", (_name, path, properties, place, declaring) => {
  const change = (more = {}, state = "a") => extend(path, { properties: { state, ...more } }, put);
  async function setUp() {
    await estate.byHand("PUT", "HybridCompute/machines/m", { location });
    await estate.byHand("PUT", "CognitiveServices/accounts/ai", {
      location,
      kind: "AIServices",
      sku: { name: "S0" },
    });
    await estate.byHand("PUT", path, { location, properties });
  }

  it("is refused, even with force, while a hidden value is not declared", async () => {
    await setUp();
    expect(await refused(change(), { force: true })).toEqual([`properties.${place}`]);
  });

  it("carries the value once it is declared", async () => {
    await setUp();
    await deploy(change(declaring(secret("s3cr3t-value"))), { force: true });
    expect(JSON.stringify(sent())).toContain("s3cr3t-value");
  });

  it("goes ahead once it is declared absent, and so do later writes", async () => {
    await setUp();
    await deploy(change(declaring(absent())), { force: true });
    expect(await deploy(change(declaring(absent()), "b"))).toEqual(["PUT"]);
  });
});

describe("a write to a resource that the stack created", () => {
  const CONNECTION = "Web/connections/sql";
  const own = (displayName, more = {}) =>
    declare(CONNECTION, { location, properties: { displayName, ...more } });
  const byHand = (body) =>
    estate.byHand("PUT", CONNECTION, { location, properties: { displayName: "a" }, ...body });

  it("only warns while nobody else has had a hand in it", async () => {
    await deploy(own("a"));
    await byHand({ tags: { policy: "1" } });
    const { refusals, resources } = await plan(own("b"));
    expect(refusals).toEqual([]);
    expect(resources[0].warnings).toContainEqual(expect.stringMatching(/^parameterValues: No read shows/));
  });

  it("is refused once a person has", async () => {
    await deploy(own("a"));
    await byHand({ properties: { displayName: "a", authenticatedUser: { name: "ann" } } });
    expect(await refused(own("b"))).toEqual(["properties.parameterValues"]);
  });

  it("is refused where the stack wrote the value once", async () => {
    const once = { parameterValues: initial({ password: secret("s3cr3t-value") }) };
    await deploy(own("a", once));
    await byHand({});
    expect(await refused(own("b", once))).toEqual(["properties.parameterValues"]);
  });
});

describe("a field that another stack has set with a newer API version", () => {
  const THING = "Example/things/t";
  const at = (apiVersion, body) => (stack) =>
    GenericResource.existing(stack, estate.id(THING), { apiVersion, body });

  it("stops a PUT with an older one, whose read does not show it", async () => {
    await estate.byHand("PUT", THING, { location, properties: {} });
    await deploy(at("2025-01-01", { tags: { a: "1" }, properties: { tls: { minimum: "1.3" } } }), {
      name: "newer",
    });
    const older = at("2020-01-01", { properties: { size: 1 } });
    expect(await refused(older)).toEqual([]);

    await estate.byHand("PUT", THING, { location, properties: {} });
    expect((await plan(older)).refusals).toMatchObject([
      { path: ["properties", "tls", "minimum"], reason: expect.stringContaining('apiVersion: "2025-01-01"') },
    ]);
    expect(await refused(at("2025-01-01", { properties: { size: 1 } }))).toEqual([]);
  });
});
