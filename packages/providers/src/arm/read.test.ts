import { describe, expect, it } from "vitest";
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

describe("a read", () => {
  it("gives the body and the etag, or nothing for a missing resource, parent or group", async () => {
    const { emulator, client } = await emulated();
    expect(await client.read(VNET, VERSION)).toBeUndefined();
    expect(await client.read(`${VNET}/subnets/a`, VERSION)).toBeUndefined();
    expect(await client.read(VNET.replace("/rg/", "/other/"), VERSION)).toBeUndefined();
    const body = await emulator.request("PUT", VNET, vnetBody);
    expect(await client.read(VNET, VERSION)).toMatchObject({ body: { name: "hub" }, etag: body.etag });
    expect(await client.read(`${VNET}/subnets/a`, VERSION)).toBeUndefined();
  });

  it.each<[string, Reply]>([
    ["a job's own code", armError(404, "ContainerAppsJobNotFound")],
    ["no wrapper", { status: 404, body: { code: "NotFound", message: "Gone." } }],
    ["capitals", { status: 404, body: { Code: "NotFound", Message: "Gone." } }],
    ["no body", { status: 404 }],
    ["a number", { status: 404, body: { error: { code: 1004 } } }],
    ["plain text", { status: 404, body: "Not Found" }],
    ["a problem document", { status: 404, body: { type: "about:blank", title: "Not Found", status: 404 } }],
    ["a code that says nothing", armError(404, "UserError")],
    ["a missing version set", armError(404, "ResourceNotFound", "Api Version Set not found.")],
    ["an odd name", armError(404, "ResourceNotFound", "The Resource 'x/api-version' was not found.")],
  ])("takes a not-found with %s as absent", async (_name, reply) => {
    const { client } = await scripted([reply]);
    expect(await client.read(THING, VERSION)).toBeUndefined();
  });

  it.each<[string, Reply]>([
    ["a missing subscription", armError(404, "SubscriptionNotFound")],
    ["a wrong type", armError(404, "InvalidResourceType")],
    ["a wrong namespace", armError(404, "InvalidResourceNamespace")],
    ["a wrong API version", armError(404, "NoRegisteredProviderFound")],
    [
      "an unknown route",
      armError(404, "NotFound", "No HTTP resource was found that matches the request URI."),
    ],
    ["a web server's 404", { status: 404, body: "<h1>Not Found</h1>" }],
    ["an empty 404 from a proxy", { status: 404, headers: { "x-ms-request-id": "" } }],
    ["a problem document about the version", { status: 404, body: { title: "Unsupported API version" } }],
    ["an unknown route in plain text", { status: 404, body: "No route registered for '/a'" }],
    ["a missing subscription in the path", armError(404, "MissingSubscription")],
    ["a gateway's 404", { ...armError(404, "NotFound"), headers: { "x-ms-request-id": "" } }],
    ["a not-found code on a 400", armError(400, "ResourceNotFound")],
    ["403", armError(403, "AuthorizationFailed")],
    ["429", armError(429, "SubscriptionRequestsThrottled")],
    ["500", armError(500, "InternalServerError")],
    ["an empty 204", { status: 204 }],
    ["a sign-in page", { status: 200, body: "<html>" }],
  ])("never takes %s as absent", async (_name, reply) => {
    const { client } = await scripted([reply]);
    await expect(client.read(THING, VERSION)).rejects.toMatchObject({
      code: "Request",
      details: { id: THING },
    });
  });

  it("fails with Azure's code, its details, the request id and the next step", async () => {
    const details = [{ code: "Inner", message: "Deeper.", details: [{ code: "Innermost" }] }];
    const error = { code: "AuthorizationFailed", message: "No role.", details };
    const { client } = await scripted([{ status: 403, body: { error } }]);
    await expect(client.read(THING, VERSION)).rejects.toThrow(
      `${THING}: The read failed. No role. Deeper. Details: Inner, Innermost. (403, AuthorizationFailed, request id request-0) Give`,
    );
  });

  it("outlasts throttling, a 503 and a dropped connection, and reports each request", async () => {
    const { emulator, client, events } = await emulated();
    emulator.inject({ kind: "status", status: 429, retryAfter: null, match: { times: 1 } });
    emulator.inject({ kind: "status", status: 503, match: { skip: 1, times: 1 } });
    emulator.inject({ kind: "drop", when: "before", match: { skip: 2, times: 1 } });
    expect(await client.read(GROUP, VERSION)).toMatchObject({ body: { name: "rg" } });
    expect(events).toMatchObject(
      [429, 503, undefined, 200].map((status) => ({ type: "request", path: GROUP, status })),
    );
  });

  it.each([
    [500, 5],
    [429, 10],
    [400, 1],
  ])("gives up on %i after %i tries", async (status, tries) => {
    const { client, seen } = await scripted([armError(status, "Any")]);
    await expect(client.read(THING, VERSION)).rejects.toMatchObject({ details: { status } });
    expect(seen).toHaveLength(tries);
  });

  it("names an endpoint that is not there", async () => {
    const { client, close, origin } = await scripted([]);
    close();
    await expect(client.read(THING, VERSION)).rejects.toThrow(`No answer from ${origin}`);
  });

  it("waits for a resource that was just written to show, but not for ever", async () => {
    const missing = armError(404, "ResourceGroupNotFound");
    const late = await scripted([missing, missing, { status: 200, body: {} }]);
    expect(await late.client.read(THING, VERSION, { expected: true })).toBeDefined();
    const never = await scripted([missing]);
    expect(await never.client.read(THING, VERSION, { expected: true })).toBeUndefined();
  });

  const inState = (provisioningState: string) => ({
    status: 200,
    body: { properties: { provisioningState } },
  });

  it.each(["Succeeded", "Failed", "Provisioned"])("waits for another operation to end as %s", async (end) => {
    const { client } = await scripted([inState("Updating"), inState("Waiting"), inState(end)]);
    expect((await client.read(THING, VERSION, { settled: true }))?.body).toEqual(inState(end).body);
  });

  it("stops waiting for another's operation at the time-out or an interrupt, and still reads", async () => {
    const slow = await scripted([inState("Updating")], { operationTimeoutMs: 20 });
    await expect(slow.client.read(THING, VERSION, { settled: true })).rejects.toMatchObject({
      code: "Timeout",
    });
    const { client } = await scripted([inState("Updating")], { signal: AbortSignal.abort() });
    await expect(client.read(THING, VERSION, { settled: true })).rejects.toMatchObject({
      code: "Interrupted",
    });
    expect(await client.read(THING, VERSION)).toBeDefined();
  });

  it("keeps a name as one segment, and refuses a path that would lead elsewhere", async () => {
    const { client, seen } = await scripted([{ status: 200, body: {} }]);
    await client.read(`${THING} é?x#%2e`, "1&a=b", { query: { $filter: "a eq b&c" } });
    for (const path of [`${THING}/..`, `${THING}//b`, "", "@other/x"]) {
      await expect(client.read(path, VERSION)).rejects.toMatchObject({ code: "InvalidProgram" });
    }
    expect(seen.map(({ url }) => url)).toEqual([
      `${THING}%20%C3%A9%3Fx%23%252e?api-version=1%26a%3Db&$filter=a%20eq%20b%26c`,
    ]);
  });
});

describe("a list", () => {
  const page = (value: unknown[], nextLink?: string | null) => ({ status: 200, body: { value, nextLink } });

  it("follows every page, an empty one too", async () => {
    const { client } = await scripted([page([{ n: 1 }], "/b"), page([], "/c"), page([{ n: 2 }], null)]);
    expect(await client.list(`${GROUP}/resources`, VERSION)).toEqual([{ n: 1 }, { n: 2 }]);
  });

  it("is empty in a missing group", async () => {
    const { client } = await emulated();
    expect(await client.list(`${GROUP}2/resources`, VERSION)).toEqual([]);
  });

  it.each<[string, Reply[]]>([
    ["a later page is missing", [page([{}], "/b"), armError(404, "ResourceNotFound")]],
    ["a bare 404 may mean that the service has no such list", [{ status: 404 }]],
    ["the pages go round", [page([{}], "/b")]],
    ["the answer is no list", [{ status: 200, body: {} }]],
  ])("fails rather than end early when %s", async (_name, replies) => {
    const { client } = await scripted(replies);
    await expect(client.list(`${GROUP}/resources`, VERSION)).rejects.toMatchObject({ code: "Request" });
  });
});

describe("an action", () => {
  it("gives its answer, also after a busy error or a 202", async () => {
    const { client, seen } = await scripted([
      armError(409, "StorageAccountIsNotProvisioned"),
      { status: 202, headers: { location: "/result" } },
      { status: 200, body: { key: "k" } },
    ]);
    expect(await client.action(`${THING}/listKeys`, VERSION)).toEqual({ key: "k" });
    expect(seen.map(({ method }) => method)).toEqual(["POST", "POST", "GET"]);
  });

  it("gives nothing only when the caller may not ask", async () => {
    const { client } = await scripted([
      armError(403, "AuthorizationFailed"),
      armError(409, "ScopeLocked"),
      armError(404, "ResourceNotFound"),
      { status: 200, body: '{"value":[' },
    ]);
    const list = () => client.action(`${THING}/listKeys`, VERSION);
    expect([await list(), await list()]).toEqual([undefined, undefined]);
    await expect(list()).rejects.toMatchObject({ details: { status: 404 } });
    await expect(list()).rejects.toThrow("The answer is not JSON.");
  });
});
