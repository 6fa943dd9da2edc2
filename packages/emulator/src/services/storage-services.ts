import { badRequest } from "../base/http.js";
import { type Ref, topOf } from "../base/ids.js";
import { at, fill, type JsonObject, lower, objects, respell } from "../base/json.js";
import type { Behaviour, Cloud, Write } from "../state/behaviour.js";
import { bornWith, plainChild, settingsChild } from "./made-by-service.js";

const ACCOUNT = "Microsoft.Storage/storageAccounts";
const NO_CORS = { cors: { corsRules: [] } };

const SERVICES: Readonly<Record<string, JsonObject>> = {
  blobServices: { ...NO_CORS, deleteRetentionPolicy: { allowPermanentDelete: false, enabled: false } },
  fileServices: {
    ...NO_CORS,
    protocolSettings: { smb: {} },
    shareDeleteRetentionPolicy: { enabled: true, days: 7 },
  },
  queueServices: NO_CORS,
  tableServices: NO_CORS,
};

/** Gives a new account the settings of its four services. */
export function addServices(write: Write): void {
  bornWith(
    write,
    Object.fromEntries(Object.entries(SERVICES).map(([kind, defaults]) => [`${kind}/default`, defaults])),
  );
}

const services = Object.entries(SERVICES).map(([kind, defaults]) =>
  settingsChild(`${ACCOUNT}/${kind}`, {
    implicit: true,
    build: ({ properties }) => fill(properties, defaults),
  }),
);

/** Refuses to list the data of a service that the account's kind, or its premium tier, does not have. */
function checkHasService(member: Ref, { store }: Cloud): void {
  const account = store.get(topOf(member).key)?.body;
  const kind = lower(account?.kind);
  const isBlobsOnly = kind.endsWith("blobstorage") || lower(at(account, "sku", "tier")) === "premium";
  const only = kind === "filestorage" ? "shares" : isBlobsOnly && "containers";
  if (!only || member.type.endsWith(`/${only}`)) return;
  const code = member.type.endsWith("/tables")
    ? "OperationNotAllowedOnKind"
    : "FeatureNotSupportedForAccount";
  throw badRequest(code, "This kind of account does not have that service.");
}

const otherData = ["fileServices/shares", "queueServices/queues", "tableServices/tables"].map(
  (kind): Behaviour => ({
    type: `${ACCOUNT}/${kind}`,
    checkList: checkHasService,
    unlisted: kind.endsWith("/shares") ? ["metadata"] : [],
  }),
);

const container = plainChild(`${ACCOUNT}/blobServices/containers`, {
  checkList: checkHasService,
  patch: undefined,
  notFoundCode: "ContainerNotFound",
  unlisted: ["metadata", "legalHold"],
  build({ properties }) {
    fill(properties, {
      publicAccess: "None",
      defaultEncryptionScope: "$account-encryption-key",
      denyEncryptionScopeOverride: false,
    });
    respell(properties, "publicAccess", ["None", "Blob", "Container"]);
    Object.assign(properties, {
      leaseStatus: "Unlocked",
      leaseState: "Available",
      lastModifiedTime: new Date().toISOString(),
      hasImmutabilityPolicy: false,
      hasLegalHold: false,
    });
  },
});

/** An account has no lifecycle policy until one is written, and a policy needs a rule. */
const lifecyclePolicy = plainChild(`${ACCOUNT}/managementPolicies`, {
  answers: { create: { status: 200 } },
  notFoundCode: "ManagementPolicyNotFound",
  build({ properties }) {
    const rules = objects(at(properties, "policy", "rules"));
    if (rules.length === 0)
      throw badRequest("InvalidManagementPolicyRule", "A policy needs at least one rule.");
    for (const rule of rules) rule.enabled ??= true;
    properties.lastModifiedTime = new Date().toISOString();
  },
});

export const storageServices: Behaviour[] = [...services, ...otherData, container, lifecyclePolicy];
