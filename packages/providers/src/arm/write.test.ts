import { describe, expect, it } from "vitest";
import type { ArmWrite } from "./client.js";
import {
  armError,
  emulated,
  GROUP,
  type Reply,
  scripted,
  THING,
  VERSION,
  VNET,
  vnetBody,
} from "./testing/servers.js";

const put = (path: string, body: ArmWrite["body"] = {}): ArmWrite => ({
  method: "PUT",
  path,
  apiVersion: VERSION,
  body,
});
const remove = (path: string): ArmWrite => ({ method: "DELETE", path, apiVersion: VERSION });
const resource = (provisioningState: string, status = 200): Reply => ({
  status,
  body: { properties: { provisioningState } },
});
const monitored: Reply = {
  ...resource("Updating", 201),
  headers: { "azure-asyncoperation": "/operation", location: "/result" },
};
const located: Reply = { status: 202, headers: { location: "/result" } };
const operation = (status: string, code?: string): Reply => ({
  status: 200,
  body: { status, error: code && { code } },
});

describe("an accepted write", () => {
  it.each<[string, Reply[], string[], object?]>([
    ["at once", [resource("Succeeded")], []],
    ["at once, with its own path as Location", [{ status: 201, body: {}, headers: { location: THING } }], []],
    [
      "at the operation's URL",
      [monitored, operation("InProgress"), operation("Succeeded")],
      ["/operation", "/operation"],
    ],
    [
      "past a poll that fails",
      [monitored, armError(500, "Oops"), operation("Succeeded")],
      ["/operation", "/operation"],
    ],
    [
      "at a Location that moves",
      [located, { status: 202, headers: { location: "/next" } }, { status: 200 }],
      ["/result", "/next"],
    ],
    [
      "in the resource",
      [resource("RegisteringDns"), resource("RegisteringDns"), resource("Succeeded")],
      [THING, THING],
    ],
    [
      "in the resource, if polling is forbidden",
      [monitored, armError(403, "AuthorizationFailed"), resource("Succeeded")],
      ["/operation", THING],
      { isUnconfirmed: true },
    ],
  ])("ends %s", async (_name, replies, polls, more = {}) => {
    const { client, seen } = await scripted(replies);
    expect(await client.write(put(THING))).toEqual({ status: "done", ...more });
    expect(seen.map(({ method, url }) => `${method} ${url.split("?")[0]}`)).toEqual([
      `PUT ${THING}`,
      ...polls.map((path) => `GET ${path}`),
    ]);
  });

  it.each<[string, Reply[], string, string | undefined]>([
    ["fails", [monitored, operation("Failed", "QuotaExceeded")], "failed", "QuotaExceeded"],
    ["fails as busy", [monitored, operation("Failed", "RetryableError")], "stale", "RetryableError"],
    ["is cancelled", [monitored, operation("Canceled", "Canceled")], "stale", "Canceled"],
    ["fails at its Location", [located, armError(400, "BadImage")], "failed", "BadImage"],
    ["leaves the resource failed", [resource("Creating"), resource("Failed")], "failed", undefined],
    ["is forgotten by Azure", [monitored, armError(404, "OperationNotFound")], "stale", "OperationNotFound"],
    ["cannot be polled", [monitored, armError(503, "Down")], "stale", "Down"],
  ])("may have been applied when it %s", async (_name, replies, status, serviceCode) => {
    const { client } = await scripted(replies);
    expect(await client.write(put(THING))).toMatchObject({
      status,
      applied: "maybe",
      error: { details: { serviceCode } },
    });
  });

  it("has a time-out, which a long Retry-After does not stretch", async () => {
    const running = { ...operation("InProgress"), headers: { "retry-after": "600" } };
    const { client } = await scripted([monitored, running], { operationTimeoutMs: 200 });
    expect(await client.write(put(THING))).toMatchObject({
      status: "failed",
      applied: "maybe",
      error: { code: "Timeout" },
    });
  });

  it("watches a delete with no polling URL until the resource is gone", async () => {
    const { client, seen } = await scripted([
      { status: 202 },
      resource("Succeeded"),
      resource("Deleting"),
      armError(404, "ResourceNotFound"),
    ]);
    expect(await client.write(remove(THING))).toEqual({ status: "done" });
    expect(seen).toHaveLength(4);
  });

  it("is followed to its end after an interrupt, and can be read back", async () => {
    const controller = new AbortController();
    const { emulator, client } = await emulated({ operationMs: 60 }, { signal: controller.signal });
    emulator.inject({ kind: "hook", when: "before", run: () => controller.abort() });
    expect(await client.write(put(VNET, vnetBody))).toEqual({ status: "done" });
    expect(emulator.get(VNET)).toMatchObject({ properties: { provisioningState: "Succeeded" } });
    expect(await client.read(VNET, VERSION, { settled: true, expected: true })).toBeDefined();
  });

  it("is stale when a later write supersedes it", async () => {
    const { emulator, client } = await emulated();
    emulator.inject({ kind: "operation-superseded" });
    expect(await client.write(put(VNET, vnetBody))).toMatchObject({ status: "stale", applied: "maybe" });
  });
});

describe("a refused write", () => {
  const nested = JSON.stringify({ error: { code: "ManagedEnvironmentOperationInProgress" } });

  it.each<[string, Reply, string, string]>([
    ["412", armError(412, "PreconditionFailed"), "stale", "no"],
    ["a busy resource", armError(409, "AnotherOperationInProgress"), "stale", "no"],
    ["a busy code inside the message", armError(409, "ProviderError", nested), "stale", "no"],
    [
      "a busy site",
      { status: 409, body: { Code: "Conflict", Message: "Another operation is in progress." } },
      "stale",
      "no",
    ],
    ["a new principal", armError(400, "PrincipalNotFound"), "stale", "no"],
    ["a grant made meanwhile", armError(409, "RoleAssignmentExists"), "stale", "no"],
    ["a parent deleted meanwhile", armError(404, "ResourceNotFound"), "stale", "no"],
    ["429", armError(429, "SubscriptionRequestsThrottled"), "stale", "no"],
    ["500", armError(500, "InternalServerError"), "stale", "maybe"],
    ["504", { status: 504, body: "<html>" }, "stale", "maybe"],
    [
      "a quota",
      { status: 409, body: { code: "OperationNotAllowed", message: "Quota exceeded." } },
      "failed",
      "no",
    ],
    ["a taken name", armError(409, "Conflict", "The name is taken."), "failed", "no"],
    ["a management lock", armError(409, "ScopeLocked"), "failed", "no"],
    ["a group that never was", armError(404, "ResourceGroupNotFound"), "failed", "no"],
    ["403", armError(403, "AuthorizationFailed"), "failed", "no"],
  ])("is sent once on %s", async (_name, reply, status, applied) => {
    const { client, seen } = await scripted([reply]);
    expect(await client.write(put(THING))).toMatchObject({ status, applied });
    expect(seen).toHaveLength(1);
  });

  it("passes on Retry-After", async () => {
    const { client } = await scripted([
      { ...armError(429, "RetryableError"), headers: { "retry-after": "12" } },
    ]);
    expect(await client.write(put(THING))).toMatchObject({ status: "stale", retryAfterMs: 12_000 });
  });

  it("is stale over a group or a user that this run has just changed, and failed over any other", async () => {
    const inUse = armError(
      400,
      "InUseSubnetCannotBeDeleted",
      `${VNET}/subnets/a is in use by ${THING}/nics/1.`,
    );
    const ok = { status: 200, body: {} };
    const { client } = await scripted([ok, armError(404, "ResourceGroupNotFound"), inUse, ok, inUse]);
    await client.write(put(GROUP));
    expect((await client.write(put(VNET))).status).toBe("stale");
    expect((await client.write(remove(`${VNET}/subnets/a`))).status).toBe("failed");
    await client.write(remove(THING));
    expect((await client.write(remove(`${VNET}/subnets/a`))).status).toBe("stale");
  });

  it("loses a race on its etag, and changes nothing", async () => {
    const { emulator, client } = await emulated();
    const { etag } = await emulator.request("PUT", VNET, vnetBody);
    await emulator.request("PUT", VNET, { ...vnetBody, tags: { theirs: "1" } });
    const outcome = await client.write({ ...put(VNET, vnetBody), headers: { "If-Match": String(etag) } });
    expect(outcome).toMatchObject({ status: "stale", applied: "no" });
    expect(emulator.get(VNET)?.tags).toEqual({ theirs: "1" });
  });

  it("is not sent again when its answer is lost", async () => {
    const { emulator, client } = await emulated();
    emulator.inject({ kind: "drop", when: "after" });
    expect(await client.write(put(VNET, vnetBody))).toMatchObject({ status: "stale", applied: "maybe" });
    expect(emulator.writes()).toHaveLength(1);
  });

  it("is done when it deletes what is gone", async () => {
    const { client } = await emulated();
    expect(await client.write(remove(VNET.replace("/rg/", "/gone/")))).toEqual({ status: "done" });
  });

  it("is not sent at all above Azure's size limit", async () => {
    const { client, seen } = await scripted([]);
    const outcome = await client.write(put(THING, { text: "é".repeat(2 * 1024 * 1024) }));
    expect(outcome).toMatchObject({ status: "failed", applied: "no", error: { code: "LimitExceeded" } });
    expect(seen).toEqual([]);
  });

  it("registers the provider once for all who need it, and then starts again", async () => {
    const { emulator, client } = await emulated();
    emulator.unregister("Microsoft.Network");
    const outcomes = await Promise.all([VNET, `${VNET}2`].map((id) => client.write(put(id, vnetBody))));
    expect(outcomes[0]).toMatchObject({ status: "stale", applied: "no" });
    expect(emulator.requests.filter(({ path }) => path.endsWith("/register"))).toHaveLength(1);
    expect(await client.write(put(VNET, vnetBody))).toEqual({ status: "done" });
  });

  it("says who must register the provider when the caller may not", async () => {
    const { client } = await scripted([
      armError(409, "MissingSubscriptionRegistration"),
      armError(403, "AuthorizationFailed"),
    ]);
    const message = expect.stringContaining("az provider register --namespace Contoso.Things");
    expect(await client.write(put(THING))).toMatchObject({
      status: "failed",
      applied: "no",
      error: { message },
    });
  });
});
