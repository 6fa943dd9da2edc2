import { GenericResource } from "graft-iac/azure";
import { beforeEach, expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";
import { released, whyNoRelease } from "./testing/released.js";

/* Release 0.1.0 had no profile for these types, so it digested their values by other spellings and keys. */

const estate = useEstate();
beforeEach(({ skip }) => skip(whyNoRelease !== undefined, whyNoRelease));

const SERVER = "DBforPostgreSQL/flexibleServers/orders";
const BUS = "ServiceBus/namespaces/shop";

/** Each resource's properties: as the release deploys them, and as this build changes them. */
const RESOURCES = {
  "Cache/redis/sessions": [{ redisVersion: "4" }, { redisVersion: "6" }],
  [SERVER]: [{ storage: { autoGrow: "Enabled" } }, { storage: { autoGrow: "Disabled" } }],
  [`${SERVER}/configurations/work_mem`]: [{ value: "8192", source: "user-override" }, { value: "16384" }],
  [BUS]: [{}, {}],
  [`${BUS}/queues/orders`]: [{ lockDuration: "PT2M" }, { lockDuration: "PT3M" }],
  [`${BUS}/networkRuleSets/default`]: [
    { ipRules: [{ ipMask: "203.0.113.1" }] },
    { ipRules: [{ ipMask: "203.0.113.2" }] },
  ],
};

function declare(stack, Resource, version) {
  for (const [path, properties] of Object.entries(RESOURCES)) {
    new Resource(stack, estate.id(path), {
      apiVersion: "2024-01-01",
      body: { properties: properties[version] },
    });
  }
}

it("changes and deletes, with no guard, what the release deployed", async () => {
  const { graft, azure } = released();
  const old = new graft.Stack("main", {
    subscriptionId: estate.azure.subscriptionId,
    location: "westeurope",
  });
  declare(old, azure.GenericResource, 0);
  await old.up({ ...estate.options, force: true });
  // The harness takes the release for a person.
  estate.mayLose(/./);

  await estate.up((stack) => declare(stack, GenericResource, 1));
  expect(estate.get(`${SERVER}/configurations/work_mem`).properties.value).toBe("16384");
  expect(estate.get(`${BUS}/networkRuleSets/default`).properties.ipRules).toMatchObject([
    { ipMask: "203.0.113.2" },
  ]);
  await estate.destroy();
  expect(Object.keys(RESOURCES).filter((path) => estate.get(path))).toEqual([]);
});
