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
