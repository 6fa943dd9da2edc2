import { Account, Deployment } from "graft-iac/azure/cognitiveservices";
import * as hubs from "graft-iac/azure/eventhub";
import * as bus from "graft-iac/azure/servicebus";
import { expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const resourceGroup = "rg";

it.each([
  ["ServiceBus", bus],
  ["EventHub", hubs],
])(
  "two stacks and a person share a rule set of %s, which stays closed when one leaves",
  async (service, classes) => {
    const namespace = `${service}/namespaces/shop`;
    const ruleSet = `${namespace}/networkRuleSets/default`;
    await estate.byHand("PUT", namespace, { location: "westeurope" });
    await estate.byHand("PUT", ruleSet, { properties: { ipRules: [{ ipMask: "203.0.113.1" }] } });
    const allow = (ipMask, args?) => (stack) =>
      new classes.NetworkRuleSet(stack, "default", {
        parent: estate.id(namespace),
        ipRules: [{ ipMask }],
        ...args,
      });
    await estate.up(allow("203.0.113.2", { defaultAction: "Deny" }), { force: true });
    await estate.up(allow("203.0.113.3"), { name: "other" });
    await estate.destroy();
    expect(estate.get(ruleSet).properties).toMatchObject({
      defaultAction: "Deny",
      ipRules: [{ ipMask: "203.0.113.1" }, { ipMask: "203.0.113.3" }],
    });
  },
);

it("a queue keeps a person's setting through a change, and cannot gain sessions in place", async () => {
  const QUEUE = "ServiceBus/namespaces/shop/queues/orders";
  const queue = (args) => (stack) =>
    new bus.Queue(stack, "orders", { parent: new bus.Namespace(stack, "shop", { resourceGroup }), ...args });
  await estate.up(queue({}));
  await estate.byHand("PUT", QUEUE, { properties: { lockDuration: "PT5M" } });
  expect(await estate.up(queue({ maxDeliveryCount: 3 }))).toEqual(["PUT queues/orders"]);
  expect(estate.get(QUEUE).properties).toMatchObject({ lockDuration: "PT5M", maxDeliveryCount: 3 });
  await expect(estate.up(queue({ requiresSession: true }))).rejects.toThrow(/requiresSession/);
});

it.each([
  ["Queue", "Standard", 32_768],
  ["Topic", "Standard", 32_768],
  ["Queue", "Premium", 2048],
])(
  "a partitioned %s on the %s tier settles at its declared size, and can grow",
  async (kind, name, shown) => {
    const program = (maxSizeInMegabytes) => (stack) => {
      const parent = new bus.Namespace(stack, "shop", { resourceGroup, sku: { name } });
      const Entity = kind === "Queue" ? bus.Queue : bus.Topic;
      new Entity(stack, "orders", { parent, enablePartitioning: true, maxSizeInMegabytes });
    };
    const entity = `${kind.toLowerCase()}s/orders`;
    await estate.up(program(1024));
    expect(await estate.up(program(1024))).toEqual([]);
    expect(await estate.up(program(2048))).toEqual([`PUT ${entity}`]);
    expect(estate.get(`ServiceBus/namespaces/shop/${entity}`).properties.maxSizeInMegabytes).toBe(shown);
    expect(await estate.up(program(2048))).toEqual([]);
    expect(await estate.destroy()).toContain("DELETE namespaces/shop");
  },
);

it("a plan warns that a hub's retention changes only in hours", async () => {
  const hub = (args) => (stack) =>
    new hubs.EventHub(stack, "clicks", {
      parent: new hubs.Namespace(stack, "shop", { resourceGroup }),
      ...args,
    });
  const warningsOf = async (args) =>
    (await estate.stack(hub(args)).plan(estate.options)).resources.flatMap(({ warnings }) => warnings);
  expect(await warningsOf({ messageRetentionInDays: 1 })).toEqual([]);
  await estate.up(hub({ messageRetentionInDays: 1 }));
  expect(await warningsOf({ messageRetentionInDays: 3 })).toEqual([
    expect.stringContaining("Declare retentionDescription.retentionTimeInHours"),
  ]);
  const inHours = { retentionDescription: { retentionTimeInHours: 72 } };
  expect(await warningsOf(inHours)).toEqual([]);
  await estate.up(hub(inHours));
  expect(estate.get("EventHub/namespaces/shop/eventhubs/clicks").properties.messageRetentionInDays).toBe(3);
});

it("an OpenAI account takes its deployments one at a time, and gives its endpoint", async () => {
  const program = (stack) => {
    const properties = { customSubDomainName: "chat" };
    const parent = new Account(stack, "chat", {
      resourceGroup,
      kind: "OpenAI",
      sku: { name: "S0" },
      properties,
    });
    for (const name of ["small", "large"]) {
      new Deployment(stack, name, { parent, properties: { model: { format: "OpenAI", name } } });
    }
    stack.output("endpoint", parent.properties.endpoint);
  };
  expect(await estate.up(program)).toHaveLength(3);
  expect((await estate.stack(program).plan(estate.options)).outputs).toEqual({
    endpoint: "https://chat.openai.azure.com/",
  });
  await estate.destroy();
  expect(estate.get("CognitiveServices/accounts/chat")).toBeUndefined();
});
