import type { Address, Provider, Target } from "#core";
import { UNKNOWN } from "#core";
import type { ArmClient, ClientOptions } from "../arm/client.js";
import { checkName, parseId, references, topLevelOf, tryParseId } from "../base/ids.js";
import { childLists } from "../reads/child-lists.js";
import { contents } from "../reads/contents.js";
import { Extensions } from "../reads/extensions.js";
import { locksAround } from "../reads/locks.js";
import { listedChildren, readMany, readOne, reveal, takenAlong } from "../reads/reading.js";
import { SharedLists } from "../reads/shared-lists.js";
import { clashesAmong } from "../reads/siblings.js";
import type { ArmCall } from "../routes/step.js";
import { TAGS_VERSION } from "../routes/tags.js";
import { inlineChildOf, partOf, typeOf } from "../schema/resource-type.js";
import { SECRECY } from "../secrecy/judge.js";
import { isSecretWrite, VaultSecrets } from "../vaults/vault-secrets.js";
import { ArmDocumentType } from "./document-type.js";
import { queryAnswerer } from "./queries.js";
import { RoleNames } from "./role-names.js";
import { summarizer } from "./summaries.js";

function locate(text: string): Address {
  const id = parseId(text);
  const lock = topLevelOf(id).id;
  const part = partOf(id);
  if (part && id.parent) return { document: id.parent.id, path: part.at.split("."), lock };
  const child = inlineChildOf(id);
  if (!child || !id.parent) return { document: id.id, path: [], lock };
  return { document: id.parent.id, path: ["properties", child.list, { name: id.name }], lock };
}

function versionOf({ id, version }: Target): string {
  return version ?? typeOf(parseId(id)).entry?.version ?? TAGS_VERSION;
}

function actionPath({ id }: Target, name: string): string {
  return [id, ...name.split("/").map((segment) => checkName(segment, "action name"))].join("/");
}

/** Azure Resource Manager, as core sees a cloud. */
export function createProvider(client: ArmClient, options: ClientOptions = {}): Provider {
  const secrets = new VaultSecrets(client, options);
  const roles = new RoleNames(client);
  const attached = new Extensions(client);
  let planLists = new SharedLists(client);
  return {
    locate,
    references,
    standInFor: (label) => tryParseId(label)?.id ?? `/providers/Unknown/resources/${UNKNOWN}`,
    describe: (target) => new ArmDocumentType(target),
    summarize: summarizer(roles),
    secrecy: SECRECY,
    read: (target, options = {}) => readOne(client, target, options, planLists),
    survey(targets, placesIn) {
      planLists = new SharedLists(client);
      return readMany(client, targets, planLists, placesIn);
    },
    reveal: (target, live) => reveal(client, target, live),
    turn: (target, kind, priority) => client.turn(target.id, kind, priority),
    async execute(call, priority) {
      const { write } = call as ArmCall;
      const outcome = await (isSecretWrite(write) ? secrets : client).write(write, priority);
      if (outcome.status !== "done" && outcome.error.details.status === 409) planLists.forgetAround(call.id);
      return outcome;
    },
    withhold: client.withhold,
    query: queryAnswerer({ client, roles, secrets, lists: () => planLists }),
    async contents(target) {
      const [children, inBody, extensions] = await Promise.all([
        contents(client, target.id, childLists(parseId(target.id), versionOf(target))),
        listedChildren(client, { ...target, version: versionOf(target) }),
        attached.on(target.id),
      ]);
      // A role assignment among these may be newer than the plan's list, in which a read would look for its name.
      for (const id of extensions.ids) planLists.forgetAround(id);
      const ids = [...children.ids, ...inBody];
      return { ...children, ids, extensions: extensions.ids, unlistedExtensions: extensions.unlisted };
    },
    takesAlong: (target) => takenAlong(client, target),
    clashes: (written) => clashesAmong(client, written),
    barriers: (calls) => locksAround(client, calls),
    action: async (target, name, body) =>
      client.action(actionPath(target, name), versionOf(target), { body }),
    perform: async (target, name, body) =>
      client.write({ method: "POST", path: actionPath(target, name), apiVersion: versionOf(target), body }),
  };
}
