import { type JsonObject, memberOf } from "#core";
import { Extensions } from "../../packages/providers/src/reads/extensions.js";
import type { Lab, Question } from "./lab.js";

/* What the profiles of messaging and governance assume, and no recording or document settles. */

/** The built-in policy that audits machines without managed disks. It blocks nothing. */
const AUDIT_POLICY =
  "/providers/Microsoft.Authorization/policyDefinitions/06a78e20-9358-41c9-923c-fb736d382a4d";
const STANDARD = { sku: { name: "Standard" } };

async function propertyOf(lab: Lab, id: string, ...names: string[]): Promise<string> {
  return String(memberOf(await lab.get(id), "properties", ...names));
}

const olderVersion: Question = {
  title: "Does a write keep the settings that its API version lacks?",
  async ask(lab) {
    // The older version of Service Bus has no `publicNetworkAccess` on a namespace.
    const [older, newer] = ["2021-11-01", "2024-01-01"];
    const id = lab.id(`ServiceBus/namespaces/${lab.uniqueName}v`);
    const bodyWith = (properties: JsonObject): JsonObject => lab.located({ ...STANDARD, properties });
    const write = async (method: "PUT" | "PATCH"): Promise<string> => {
      await lab.send("PUT", id, bodyWith({ publicNetworkAccess: "Disabled" }), newer);
      await lab.send(method, id, bodyWith({ disableLocalAuth: true }), older);
      const after = await lab.client.read(id, newer, { settled: true });
      return memberOf(after?.body, "properties", "publicNetworkAccess") === "Disabled" ? "kept" : "opened";
    };
    return {
      "Service Bus namespace, PATCH": await write("PATCH"),
      "Service Bus namespace, PUT": await write("PUT"),
    };
  },
};

const ownStamps: Question = {
  title: "Does an update move the creation stamp that a profile names?",
  async ask(lab) {
    const update = async (id: string, body: JsonObject, ...stamp: string[]): Promise<string> => {
      await lab.send("PUT", id, body);
      const before = await propertyOf(lab, id, ...stamp);
      await lab.send("PUT", id, body);
      const after = await propertyOf(lab, id, ...stamp);
      return before === after ? "no" : `from ${before} to ${after}`;
    };
    const topic = `${await lab.create(`ServiceBus/namespaces/${lab.uniqueName}b`, STANDARD)}/topics/one`;
    const hub = `${await lab.create(`EventHub/namespaces/${lab.uniqueName}h`, STANDARD)}/eventhubs/one`;
    const assignment = { properties: { policyDefinitionId: AUDIT_POLICY } };
    return {
      topic: await update(topic, { properties: {} }, "createdAt"),
      "topic's subscription": await update(`${topic}/subscriptions/one`, { properties: {} }, "createdAt"),
      "event hub": await update(hub, { properties: {} }, "createdAt"),
      "policy assignment": await update(
        lab.id("Authorization/policyAssignments/stamp"),
        assignment,
        "metadata",
        "createdOn",
      ),
    };
  },
};

const compactedHub: Question = {
  title: "Does a compacted event hub take back what a read of it shows?",
  async ask(lab) {
    const id = `${await lab.create(`EventHub/namespaces/${lab.uniqueName}c`, STANDARD)}/eventhubs/one`;
    const retentionDescription = { cleanupPolicy: "Compact", tombstoneRetentionTimeInHours: 24 };
    await lab.send("PUT", id, { properties: { retentionDescription } });
    const body = { properties: memberOf(await lab.get(id), "properties") ?? {} };
    return { "event hub": (await lab.attempt({ method: "PUT", path: id, body })) ?? "taken" };
  },
};

const lockLists: Question = {
  title: "Do the lists that Graft reads show a lock on a resource?",
  async ask(lab) {
    const id = await lab.create("ManagedIdentity/userAssignedIdentities/id-locked");
    const lock = `${id}/providers/Microsoft.Authorization/locks/probe`;
    const among = (ids: readonly unknown[]): string =>
      ids.some((each) => String(each).toLowerCase() === lock.toLowerCase()) ? "shown" : "not shown";
    await lab.send("PUT", lock, { properties: { level: "CanNotDelete" } });
    try {
      const inGroup = await lab.client.list(lab.id("Authorization/locks"), "2020-05-01");
      return {
        "the group's locks": among(inGroup.map((each) => each.id)),
        "the resource's extensions": among((await new Extensions(lab.client).on(id)).ids),
      };
    } finally {
      await lab.send("DELETE", lock);
    }
  },
};

export const SERVICES: readonly Question[] = [olderVersion, ownStamps, compactedHub, lockLists];
