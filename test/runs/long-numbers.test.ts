import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { memoryLedger, Stack } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { expect, it, onTestFinished } from "vitest";
import { guid } from "../harness/bodies.js";

const ID = `/subscriptions/${guid(1)}/resourceGroups/rg/providers/Microsoft.Test/widgets/w`;
const credential = { getToken: async () => ({ token: "token", expiresOnTimestamp: Date.now() + 3_600_000 }) };

/** Sets `size` on a resource that holds these members, at a server that keeps each body as text. */
async function upBeside(members: string) {
  let stored = `{"location":"westeurope","properties":{${members}}}`;
  const server = createServer(async (request, response) => {
    if (request.method === "PUT") stored = await text(request);
    response.writeHead(200, { "x-ms-request-id": "1" }).end(stored);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const stack = new Stack("main", { subscriptionId: guid(1) });
  const widget = GenericResource.existing(stack, ID, {
    apiVersion: "2024-01-01",
    body: { properties: { size: 2 } },
  });
  stack.output("big", widget.properties.big);
  const result = await stack.up({ endpoint, credential, ledger: memoryLedger() });
  return { stored, result };
}

it.each([
  '"big":1234567890123456789',
  '"big":-9223372036854775808',
  '"big":1000000000000000000000',
  '"big":1e400',
  '"ratio":0.12345678901234567890123',
  '"ids":[9007199254740993,9007199254740992,1]',
  '"rules":[{"name":"a","id64":1234567890123456789},{"name":"b","id64":1234567890123456790}]',
  '"big":1234567890123456789,"bigAsText":"1234567890123456789","note":"say \\":1234567890123456789\\""',
])("a number that the program does not name goes back as it came: %s", async (members) => {
  const { stored, result } = await upBeside(members);
  expect(stored).toBe(`{"location":"westeurope","properties":{${members},"size":2}}`);
  expect(result.resources[0]?.sideEffects).toEqual([]);
});

it("an output gives a whole number that JavaScript would round as its digits", async () => {
  const { result } = await upBeside('"big": 1234567890123456789');
  expect(result.outputs).toEqual({ big: "1234567890123456789" });
});
