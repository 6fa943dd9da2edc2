import { badRequest, type Call, type Reply } from "../base/http.js";
import { ancestors, parseId, type Ref, SUBSCRIPTION_TYPE } from "../base/ids.js";
import { at, clone, drop, type JsonObject, lower, object } from "../base/json.js";
import { requireAncestors, requireResource, view } from "../resources/view.js";
import { assignmentsOf } from "../services/authorization.js";
import { isRecordSet } from "../services/dns.js";
import { behaviourOf } from "../services/index.js";
import type { Cloud } from "../state/behaviour.js";
import { label, type Stored, seek } from "../state/store.js";

const DEFAULT_PAGE_SIZE = 100;

/** One page. The token is a position in creation order, so writes between pages skip and repeat nothing. */
function page(cloud: Cloud, call: Call, index: readonly Stored[], show: (each: Stored) => JsonObject): Reply {
  const { $skipToken = "0", $top } = call.query;
  const size = Math.min(cloud.options.pageSize ?? DEFAULT_PAGE_SIZE, Number($top ?? Infinity));
  if (!/^\d+$/.test($skipToken) || !(size >= 1)) {
    throw badRequest("InvalidQueryParameterValue", "'$skipToken' or '$top' is not valid.");
  }
  const start = seek(index, Number($skipToken));
  const body: JsonObject = { value: index.slice(start, start + size).map(show) };
  const next = index[start + Math.floor(size)];
  if (next) {
    const query = Object.entries({ ...call.query, $skipToken: String(next.order) })
      .map(([name, value]) => `${encodeURI(name)}=${encodeURIComponent(value)}`)
      .join("&");
    body.nextLink = `${call.origin}${call.path.split("/").map(encodeURIComponent).join("/")}?${query}`;
  }
  return { status: 200, body };
}

function byOrder(resources: readonly Stored[]): Stored[] {
  return [...new Set(resources)].sort((a, b) => a.order - b.order);
}

/** Role assignments, policy assignments and locks: those that apply at a scope and, without `atScope()`, those below it. */
function inherited(cloud: Cloud, call: Call, member: Ref, scope: Ref): Stored[] {
  const filter = call.query.$filter ?? "";
  const principal = /(?:principalId eq |assignedTo\()'?([0-9a-f-]+)/i.exec(filter)?.[1]?.toLowerCase();
  const atScope = /atScope\(\)/i.test(filter);
  if (filter && !principal && !atScope) {
    throw badRequest("UnsupportedQuery", `The filter '${filter}' is not supported.`);
  }
  const applying = [...ancestors(scope), scope].flatMap((each) =>
    cloud.store.children(each, `providers/${member.type}`),
  );
  const candidates = cloud.store.find(
    principal ? assignmentsOf(principal) : label.type(scope.subscription, member.type),
  );
  const below = atScope ? [] : candidates.filter(({ ref }) => ref.key.startsWith(`${scope.key}/`));
  return byOrder([...applying, ...below]).filter(
    ({ body }) => !principal || lower(at(body, "properties", "principalId")) === principal,
  );
}

function filtered(index: readonly Stored[], filter: string | undefined): readonly Stored[] {
  if (!filter) return index;
  const type = /^resourceType eq '([^']+)'$/i.exec(filter)?.[1];
  if (type) return index.filter(({ ref }) => ref.type === lower(type));
  const [, name, value] = /^tagName eq '([^']+)'(?: and tagValue eq '([^']*)')?$/i.exec(filter) ?? [];
  if (!name) throw badRequest("InvalidFilterInQueryString", `'${filter}' is not supported.`);
  return index.filter(({ body }) =>
    Object.entries(object(body.tags)).some(
      (tag) => lower(tag[0]) === lower(name) && (value ?? tag[1]) === tag[1],
    ),
  );
}

/** The generic listing of a group or subscription: top-level resources only, and no properties. */
function listResources(cloud: Cloud, call: Call, scope: Ref): Reply {
  if (scope.type !== SUBSCRIPTION_TYPE) requireResource(cloud, scope);
  const index = filtered(cloud.store.find(label.topLevel(scope.key)), call.query.$filter);
  return page(cloud, call, index, (resource) => {
    const { id, name, type, location, kind, sku, identity, managedBy, tags } = resource.body;
    const createdTime = /createdTime/i.test(call.query.$expand ?? "") ? resource.hidden.createdAt : undefined;
    return clone({ id, name, type, location, kind, sku, identity, managedBy, tags, createdTime });
  });
}

/** GET on a collection. */
export function list(cloud: Cloud, call: Call): Reply {
  const generic = /^(\/subscriptions\/[^/]+(?:\/resourceGroups\/[^/]+)?)\/resources$/i.exec(call.path)?.[1];
  if (generic) return listResources(cloud, call, parseId(generic));
  const member = parseId(`${call.path}/*`);
  requireAncestors(cloud, member);
  behaviourOf(member).checkList?.(member, cloud);
  const { parent, type } = member;
  let index = cloud.store.find(label.collection(call.path.toLowerCase()));
  if (parent && /^microsoft\.authorization\/(roleassignments|policyassignments|locks)$/.test(type)) {
    index = inherited(cloud, call, member, parent);
  } else if (parent && /dnszones\/(recordsets|all)$/.test(type)) {
    index = cloud.store.find(label.below(parent.key)).filter(({ ref }) => isRecordSet(ref));
  } else if (parent?.type === SUBSCRIPTION_TYPE && type !== "microsoft.insights/diagnosticsettings") {
    index = cloud.store.find(label.type(member.subscription, type));
  }
  return page(cloud, call, index, (resource) => {
    const item = view(cloud, resource, call.apiVersion);
    for (const name of behaviourOf(resource.ref).unlisted ?? []) drop(object(item.properties), name);
    return item;
  });
}
