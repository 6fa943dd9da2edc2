import { describe, expect, it } from "vitest";
import type { JsonObject } from "#core";
import { edit, routed } from "./testing/routes.js";

const APP = "Microsoft.App/containerApps";
const ENVIRONMENT = "Microsoft.App/managedEnvironments";
const OTHER = "Example.Things/widgets";
const TAGS = "PATCH /providers/Microsoft.Resources/tags/default";

const resource = (properties: JsonObject, more: JsonObject = {}) => ({
  location: "westeurope",
  properties,
  ...more,
});

describe("tags", () => {
  it("go through the Tags API, which names only those that change", () => {
    const { summary, writes } = routed(OTHER, {
      live: resource({}, { tags: { kept: "1", old: "2", Changed: "3" } }),
      merged: resource({}, { tags: { kept: "1", Changed: "4", ["__proto__"]: "" } }),
      edits: [edit(["tags", "old"]), edit(["tags", "changed"], "4"), edit(["tags", "__proto__"], "")],
    });
    expect(summary).toEqual([TAGS, TAGS]);
    expect(writes.map(({ body }) => JSON.stringify(body))).toEqual([
      '{"operation":"Delete","properties":{"tags":{"old":"2"}}}',
      '{"operation":"Merge","properties":{"tags":{"Changed":"4","__proto__":""}}}',
    ]);
  });

  it("go in a PUT on a resource that the Tags API does not know", () => {
    expect(
      routed(OTHER, { live: {}, merged: { tags: { a: "1" } }, edits: [edit(["tags", "a"], "1")] }).summary,
    ).toEqual(["PUT"]);
  });

  it("go whole in a PATCH, which replaces the set", () => {
    const { writes } = routed(APP, {
      live: resource({}, { tags: { theirs: "1" } }),
      merged: resource({ workloadProfileName: "big" }, { tags: { theirs: "1", mine: "2" } }),
      edits: [edit(["tags", "mine"], "2"), edit(["properties", "workloadProfileName"], "big")],
    });
    expect(writes).toMatchObject([{ method: "PATCH", body: { tags: { theirs: "1", mine: "2" } } }]);
  });
});

describe("a PATCH", () => {
  const secrets = [{ name: "theirs" }];

  it("carries only what changes, with explicit removals and no secrets", () => {
    const ingress = ["properties", "configuration", "ingress"];
    const { writes, needsHidden } = routed(APP, {
      live: resource({
        configuration: {
          secrets,
          ingress: {
            targetPort: 1,
            external: true,
            stickySessions: { affinity: "sticky" },
            customDomains: [{ name: "a" }],
          },
        },
      }),
      merged: resource({ configuration: { secrets, ingress: { targetPort: 2, external: true } } }),
      edits: [
        edit([...ingress, "targetPort"], 2),
        edit([...ingress, "stickySessions"]),
        edit([...ingress, "customDomains", { name: "a" }]),
      ],
    });
    expect(writes[0]?.body).toEqual({
      properties: { configuration: { ingress: { targetPort: 2, stickySessions: null, customDomains: [] } } },
    });
    expect(needsHidden).toBe(false);
  });

  it.each([
    [secrets, true],
    [[{ name: "theirs", keyVaultUrl: "https://vault.test/s", identity: "system" }], false],
  ])("of the secrets %j needs their values: %s", (others, needed) => {
    const mine = { name: "mine", value: "v" };
    const { needsHidden } = routed(APP, {
      live: resource({ configuration: { secrets: others } }),
      merged: resource({ configuration: { secrets: [...others, mine] } }),
      edits: [edit(["properties", "configuration", "secrets", { name: "mine" }], mine)],
    });
    expect(needsHidden).toBe(needed);
  });

  it("names every identity, and removes one with null", () => {
    const assigned = (...ids: string[]) => ({
      identity: {
        type: "SystemAssigned,UserAssigned",
        principalId: "p",
        userAssignedIdentities: Object.fromEntries(ids.map((id) => [id, { clientId: "c" }])),
      },
    });
    const change = (...left: string[]) =>
      routed(APP, {
        live: assigned("a", "b"),
        merged: assigned(...left),
        edits: [edit(["identity", "userAssignedIdentities", "b"])],
      }).writes[0]?.body;
    expect(change("a")).toEqual({
      identity: { type: "SystemAssigned, UserAssigned", userAssignedIdentities: { a: {}, b: null } },
    });
    expect(change()).toEqual({ identity: { type: "SystemAssigned" } });
  });

  it("is refused when a block needs a key that no read shows", () => {
    const logs = ["properties", "appLogsConfiguration", "logAnalyticsConfiguration"];
    const change = (logAnalyticsConfiguration: JsonObject) =>
      routed(ENVIRONMENT, {
        live: resource({
          appLogsConfiguration: { logAnalyticsConfiguration: { customerId: "a", sharedKey: null } },
        }),
        merged: resource({ appLogsConfiguration: { logAnalyticsConfiguration } }),
        edits: [edit([...logs, "customerId"], "b")],
      }).unreadable;
    expect(change({ customerId: "b", sharedKey: null })).toEqual([[...logs, "sharedKey"]]);
    expect(change({ customerId: "b", sharedKey: "k" })).toEqual([]);
  });
});

describe("a PUT", () => {
  it("keeps what Graft does not know, drops what is read-only, and warns on a type with no profile", () => {
    const definition = { etag: "mine", steps: [{ properties: { provisioningState: null } }] };
    const live = resource(
      { provisioningState: "Succeeded", definition },
      { id: "x", etag: "e1", systemData: {} },
    );
    const merged = { ...live, properties: { ...live.properties, size: 2 } };
    const { writes, warnings } = routed(OTHER, { live, merged, edits: [edit(["properties", "size"], 2)] });
    expect(writes).toMatchObject([{ method: "PUT", headers: { "If-Match": "e1" } }]);
    expect(writes[0]?.body).toEqual({ ...resource({ definition, size: 2 }), etag: "e1" });
    expect(warnings).toEqual([expect.stringContaining("cannot protect values that a read does not show")]);
    expect(routed(OTHER, { merged }).warnings).toEqual([]);
  });

  it("writes a failed resource again, with its secrets", () => {
    const live = resource({ provisioningState: "Failed", configuration: { secrets: [{ name: "s" }] } });
    const result = routed(APP, {
      live,
      merged: live,
      edits: [edit(["properties", "provisioningState"], "Succeeded")],
    });
    expect(result).toMatchObject({ summary: ["PUT"], needsHidden: true });
  });

  it("is refused above 4 MB", () => {
    const sized = (bytes: number) => () =>
      routed(OTHER, { merged: { text: "x".repeat(bytes - '{"text":""}'.length) } });
    expect(sized(4 * 1024 * 1024)).not.toThrow();
    expect(sized(4 * 1024 * 1024 + 1)).toThrow(expect.objectContaining({ code: "LimitExceeded" }));
  });
});

it("deletes only what was read", () => {
  expect(routed(OTHER, { live: resource({}) }).writes).toMatchObject([
    { method: "DELETE", headers: { "If-Match": "e1" } },
  ]);
});
