import { randomUUID } from "node:crypto";
import { type JsonObject, memberOf } from "#core";
import { TAGS_VERSION, tagsPath } from "../../packages/providers/src/routes/tags.js";
import { network } from "./bodies.js";
import type { Lab, Question } from "./lab.js";

/* What Graft's requests assume, and no recording or document settles. */

function vaultBody(lab: Lab, tenantId: string): JsonObject {
  const sku = { family: "A", name: "standard" };
  return lab.located({ properties: { tenantId, sku, accessPolicies: [], softDeleteRetentionInDays: 7 } });
}

async function tenantOf(lab: Lab): Promise<string> {
  return String(memberOf(await lab.get(`/subscriptions/${lab.setting.cloud.subscriptionId}`), "tenantId"));
}

const conditionalCreation: Question = {
  title: "Does a creation with If-None-Match: * go through, and is a second one refused?",
  async ask(lab) {
    const twice = async (path: string, body: JsonObject): Promise<string> => {
      const write = { method: "PUT", path: lab.id(path), body, headers: { "If-None-Match": "*" } } as const;
      const first = await lab.attempt(write);
      return first ? `the first is refused (${first})` : ((await lab.attempt(write)) ?? "both go through");
    };
    const storage = lab.located({ kind: "StorageV2", sku: { name: "Standard_LRS" } });
    return {
      identity: await twice("ManagedIdentity/userAssignedIdentities/id-twice", lab.located({})),
      workspace: await twice("OperationalInsights/workspaces/log-twice", lab.located({ properties: {} })),
      "storage account": await twice(`Storage/storageAccounts/${lab.uniqueName}t`, storage),
    };
  },
};

const patches: Question = {
  title: "Does a PATCH of one property keep the others?",
  async ask(lab) {
    const patch = async (id: string, properties: JsonObject, other: string): Promise<string> => {
      const read = async (): Promise<unknown> => memberOf(await lab.get(id), "properties", other);
      const before = await read();
      const refusal = await lab.attempt({ method: "PATCH", path: id, body: { properties } });
      return refusal ?? ((await read()) === before ? "kept" : `${other} is lost`);
    };
    const vault = lab.id(`KeyVault/vaults/${lab.uniqueName}p`);
    await lab.send("PUT", vault, vaultBody(lab, await tenantOf(lab)));
    const workspace = await lab.create("OperationalInsights/workspaces/log-patch", {
      properties: { retentionInDays: 60 },
    });
    return {
      vault: await patch(vault, { enabledForDeployment: true }, "softDeleteRetentionInDays"),
      workspace: await patch(workspace, { publicNetworkAccessForQuery: "Disabled" }, "retentionInDays"),
    };
  },
};

const etagInBody: Question = {
  title: "Does an update need the etag in its body?",
  async ask(lab) {
    const workspace = await lab.create("OperationalInsights/workspaces/log-etag", { properties: {} });
    const path = `${workspace}/savedSearches/${randomUUID()}`;
    const body = { properties: { category: "graft", displayName: "one", query: "Heartbeat" } };
    await lab.send("PUT", path, body);
    const update = async (more: JsonObject): Promise<string> =>
      lab.attempt({ method: "PUT", path, body: { ...body, ...more } }).then(
        (refusal) => refusal ?? "taken",
        () => "refused",
      );
    return {
      "saved search, with the etag": await update({ etag: memberOf(await lab.get(path), "etag") ?? null }),
      "saved search, without": await update({}),
    };
  },
};

const tracked: Question = {
  title: "Does the Tags API take a child that shows a location?",
  async ask(lab) {
    const tag = async (id: string): Promise<string> => {
      const body = { operation: "Merge", properties: { tags: { graft: "1" } } };
      const write = { method: "PATCH", path: tagsPath(id), apiVersion: TAGS_VERSION, body } as const;
      return lab.attempt(write).then(
        (refusal) => refusal ?? "taken",
        () => "refused",
      );
    };
    const vault = lab.id(`KeyVault/vaults/${lab.uniqueName}t`);
    await lab.send("PUT", vault, vaultBody(lab, await tenantOf(lab)));
    await lab.send("PUT", `${vault}/secrets/one`, { properties: { value: randomUUID() } });
    return { "vault secret": await tag(`${vault}/secrets/one`) };
  },
};

const lingering: Question = {
  title: "How long after its link's deletion can a private DNS zone be deleted?",
  async ask(lab) {
    const id = await lab.create("Network/virtualNetworks/vnet-linked", network(9));
    const zone = await lab.create("Network/privateDnsZones/linked.example", { location: "global" });
    const link = `${zone}/virtualNetworkLinks/one`;
    await lab.send("PUT", link, {
      location: "global",
      properties: { virtualNetwork: { id }, registrationEnabled: false },
    });
    await lab.send("DELETE", link);
    const start = Date.now();
    await lab.send("DELETE", zone);
    return { zone: `${Math.round((Date.now() - start) / 1000)} s` };
  },
};

const stamps: Question = {
  title: "Does an update move the time of creation?",
  async ask(lab) {
    const update = async (path: string, body: JsonObject): Promise<string> => {
      const id = await lab.create(path, body);
      const createdAt = async (): Promise<unknown> => memberOf(await lab.get(id), "systemData", "createdAt");
      const before = await createdAt();
      await lab.send("PUT", id, lab.located({ ...body, tags: { updated: "yes" } }));
      const after = await createdAt();
      return before === after ? `no (${before ?? "it shows none"})` : `from ${before} to ${after}`;
    };
    return {
      environment: await update("App/managedEnvironments/cae-stamp", { properties: {} }),
      registry: await update(`ContainerRegistry/registries/${lab.uniqueName}s`, { sku: { name: "Basic" } }),
    };
  },
};

const permissions: Question = {
  title: "At which scopes can a caller's permissions be listed?",
  async ask(lab) {
    const at = (scope: string): Promise<string> =>
      lab.client.list(`${scope}/providers/Microsoft.Authorization/permissions`, "2022-04-01").then(
        (roles) => `${roles.length} role(s)`,
        () => "refused",
      );
    return {
      subscription: await at(`/subscriptions/${lab.setting.cloud.subscriptionId}`),
      group: await at(lab.groupId),
    };
  },
};

export const FIRST_RUN: readonly Question[] = [
  conditionalCreation,
  patches,
  etagInBody,
  tracked,
  lingering,
  stamps,
  permissions,
];
