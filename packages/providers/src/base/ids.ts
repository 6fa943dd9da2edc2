import { GraftError, isOutput } from "#core";
import { nameBasedUuid } from "./template-functions.js";

export const SUBSCRIPTION_TYPE = "Microsoft.Resources/subscriptions";
export const GROUP_TYPE = "Microsoft.Resources/resourceGroups";

/** An ARM id, taken apart. Every part keeps the case that it was written in. */
export interface ResourceId {
  readonly id: string;
  /** Such as `Microsoft.Network/virtualNetworks/subnets`. */
  readonly type: string;
  readonly namespace: string;
  readonly name: string;
  readonly subscriptionId: string | undefined;
  readonly resourceGroup: string | undefined;
  /** The resource that a child, such as a subnet, belongs to. */
  readonly parent: ResourceId | undefined;
  /** What comes before the last `/providers/`: a group, a subscription, or the resource that this one extends. */
  readonly scope: ResourceId | undefined;
}

/** These would end the path of a URL, or be rewritten on the way to Azure. */
const FORBIDDEN = /[/\\?#\p{Cc}\p{Cs}]/u;

/** Why a text cannot be one segment of an id. */
function faultOf(segment: string): string | undefined {
  if (segment === "") return "is empty";
  if (segment === "." || segment === "..") return `is "${segment}"`;
  if (segment !== segment.trim()) return "starts or ends with a space";
  const character = FORBIDDEN.exec(segment)?.[0];
  return character === undefined ? undefined : `contains ${JSON.stringify(character)}`;
}

function kindOf(value: unknown): string {
  return isOutput(value) ? "an output" : value instanceof Promise ? "a promise" : `of type ${typeof value}`;
}

/** What to write in place of an output or a promise, where only text will do. */
function waysToText(value: unknown): string | undefined {
  if (value instanceof Promise) return "Await it.";
  if (!isOutput(value)) return undefined;
  return "Build it from plain values, or read it before the program declares anything, with `await new Estate().outputs(stack)`.";
}

/** Gives the name back if it can stand in an id. `what` calls it something in the error, such as "resource group". */
export function checkName(name: unknown, what = "name"): string {
  if (typeof name !== "string") {
    throw new GraftError("InvalidProgram", `The ${what} must be a plain string, and is ${kindOf(name)}.`, {
      hint: waysToText(name) ?? "A name is part of the resource's id, so it cannot be left out.",
    });
  }
  const fault = faultOf(name) ?? (name.includes("..") ? 'contains ".."' : undefined);
  if (fault === undefined) return name;
  throw new GraftError("InvalidProgram", `The ${what} ${JSON.stringify(name)} ${fault}.`, {
    hint: 'Give the name alone, without "/", "\\", "?", "#" or "..". A child resource names its `parent` separately.',
  });
}

const is = (segment: string | undefined, word: string): boolean => segment?.toLowerCase() === word;

/** The id, or what is wrong with it. */
function parse(text: string): ResourceId | string {
  const [lead, ...segments] = text.split("/");
  if (lead !== "" || !(is(segments[0], "subscriptions") || is(segments[0], "providers"))) {
    return 'it must start with "/subscriptions/" or "/providers/"';
  }
  const fault = segments.map(faultOf).find((found) => found !== undefined);
  if (fault !== undefined) return `one of its parts ${fault}`;

  let current: ResourceId | undefined;
  let opened: string | undefined;
  let end = 0;
  for (let index = 0; index < segments.length; index += 2) {
    const kind = segments[index] ?? "";
    const name = segments[index + 1];
    if (name === undefined) return `no name follows ${JSON.stringify(kind)}`;
    end += kind.length + name.length + 2;
    if (opened === undefined && is(kind, "providers")) {
      opened = name;
      continue;
    }
    // Many ids share the group or the parent that they start with.
    const id = text.slice(0, end);
    current = parsedIds.get(id) ?? remembered(placeOf(id, kind, name, current, opened));
    opened = undefined;
  }
  return opened === undefined && current ? current : `no resource type follows ${JSON.stringify(opened)}`;
}

/** Where `/kind/name` stands, given the resource before it and the namespace between the two, if any. */
function placeOf(
  id: string,
  kind: string,
  name: string,
  outer: ResourceId | undefined,
  namespace: string | undefined,
): ResourceId {
  const place = {
    id,
    name,
    type: `${namespace ?? "Microsoft.Resources"}/${kind}`,
    subscriptionId: outer?.subscriptionId,
    resourceGroup: outer?.resourceGroup,
    namespace: namespace ?? "Microsoft.Resources",
    parent: undefined,
    scope: outer,
  };
  if (namespace !== undefined) return place;
  if (!outer) return { ...place, type: SUBSCRIPTION_TYPE, subscriptionId: name };
  if (outer.type !== SUBSCRIPTION_TYPE) {
    return { ...outer, id, name, type: `${outer.type}/${kind}`, parent: outer };
  }
  return is(kind, "resourcegroups") ? { ...place, type: GROUP_TYPE, resourceGroup: name } : place;
}

/** Each stage of a run takes the same ids apart. */
const parsedIds = new Map<string, ResourceId>();
const MOST_PARSED_IDS = 50_000;

function remembered(parsed: ResourceId): ResourceId {
  if (parsedIds.size >= MOST_PARSED_IDS) parsedIds.clear();
  parsedIds.set(parsed.id, parsed);
  return parsed;
}

function parseOnce(text: string): ResourceId | string {
  return parsedIds.get(text) ?? parse(text);
}

/** Takes an id apart, or gives `undefined` if the text is not one. */
export function tryParseId(text: string): ResourceId | undefined {
  const parsed = parseOnce(text);
  return typeof parsed === "string" ? undefined : parsed;
}

/** Takes an id apart, or throws an error that says what is wrong with it. */
export function parseId(text: unknown): ResourceId {
  const parsed = typeof text === "string" ? parseOnce(text) : "it must be a plain string";
  if (typeof parsed !== "string") return parsed;
  const shown = typeof text === "string" ? JSON.stringify(text) : `A value that is ${kindOf(text)}`;
  throw new GraftError("InvalidProgram", `${shown} is not an Azure resource id: ${parsed}.`, {
    hint:
      waysToText(text) ??
      "An id looks like /subscriptions/ID/resourceGroups/GROUP/providers/NAMESPACE/TYPE/NAME.",
  });
}

/** The resource itself, or for a child the outermost resource that it belongs to. */
export function topLevelOf(id: ResourceId): ResourceId {
  return id.parent ? topLevelOf(id.parent) : id;
}

/** Whether two ids, or two type names, are the same to Azure. */
export function sameId(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** Whether an id is `outer`, or lies inside it. */
export function isAtOrIn(id: string, outer: string): boolean {
  return `${id}/`.toLowerCase().startsWith(`${outer}/`.toLowerCase());
}

export function subscriptionScope(subscriptionId: string): string {
  return `/subscriptions/${checkName(subscriptionId, "subscription id")}`;
}

export function groupId(subscriptionId: string, name: string): string {
  return `${subscriptionScope(subscriptionId)}/resourceGroups/${checkName(name, "resource group name")}`;
}

/** The id of a resource of a top-level type in a scope: a group, a subscription, another resource, or `""` for the tenant. */
export function resourceId(scope: string, type: string, name: string): string {
  return `${scope}/providers/${type}/${checkName(name)}`;
}

/** The id of a child, such as `childId(network, "subnets", "web")`. */
export function childId(parent: string, collection: string, name: string): string {
  return `${parent}/${collection}/${checkName(name)}`;
}

/** An id as the path of a URL. */
export function encodeId(id: string): string {
  return id.split("/").map(encodeURIComponent).join("/");
}

const ID_START = /\/(?:subscriptions|providers)\//i;
/** With no character that could end an id inside a text. */
const PLAIN_ID = /^[\w/.-]*\w$/;
const ID_IN_TEXT = /\/(?:subscriptions|providers)\/[^\s"'`,;|<>{}[\]?#&\\]+/gi;

/** The longest id that a text starts with, such as the resource in `ID/listKeys`. */
function leadingId(text: string): string | undefined {
  const segments = text.split("/");
  for (let length = segments.length; length > Math.max(2, segments.length - 4); length--) {
    const found = tryParseId(segments.slice(0, length).join("/"));
    if (found) return found.id;
  }
  return undefined;
}

/** The ids that occur in a text: the text itself, or ids inside a script, a URL or a connection string. */
export function references(text: string): readonly string[] {
  if (!ID_START.test(text)) return [];
  const whole = tryParseId(text)?.id;
  if (whole && PLAIN_ID.test(text)) return [whole];
  const found = new Set([whole]);
  for (const [candidate] of text.matchAll(ID_IN_TEXT)) {
    found.add(leadingId(candidate));
    // A name may end in a bracket, but more often the bracket or full stop belongs to the text around the id.
    found.add(leadingId(candidate.replace(/[).:!]{1,8}$/, "")));
  }
  return [...found].filter((id) => id !== undefined);
}

/** Never change it: the ledger knows role assignments by the names that it gives. */
const ROLE_ASSIGNMENT_NAMESPACE = "6f1c2d0e-8b5a-4c47-a3d9-5e7b41f0c862";

/**
 * The name of the grant of a role to a principal at a scope: a version 5 UUID. Only the role's own GUID counts,
 * because Azure puts a subscription in front of the definition id that it is given.
 */
export function roleAssignmentName(scope: string, principalId: string, roleDefinitionId: string): string {
  const role = roleDefinitionId.slice(roleDefinitionId.lastIndexOf("/") + 1);
  return nameBasedUuid(ROLE_ASSIGNMENT_NAMESPACE, [scope, principalId, role].join("\n").toLowerCase());
}
