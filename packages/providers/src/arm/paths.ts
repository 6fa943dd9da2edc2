/* What the path of a request says. It may be an id, a collection or an action, so it is not parsed as an id. */

const TOP_LEVEL = /\/subscriptions\/[^/]+\/resourcegroups\/[^/]+\/providers\/[^/]+\/[^/]+\/[\w.-]*\w/g;

/** In lower case. Empty for a path at tenant level. */
export function subscriptionOf(path: string): string {
  return /^\/subscriptions\/([^/]+)/i.exec(path)?.[1]?.toLowerCase() ?? "";
}

/** The namespace and the type segments, such as `["Microsoft.Network", "virtualNetworks", "subnets"]`. */
export function typeSegmentsOf(path: string): string[] {
  const segments = path.split("/");
  const start = segments.findLastIndex((each, index) => index % 2 === 1 && /^providers$/i.test(each));
  if (start < 0) return [];
  return segments.slice(start + 1).filter((_, index) => index === 0 || index % 2 === 1);
}

/** The top-level resources that a text names, in lower case. */
export function topLevelIdsIn(text: string): string[] {
  return text.toLowerCase().match(TOP_LEVEL) ?? [];
}
