import type { ServiceFacts, Usage } from "./service-facts.js";

/** A token bucket that Azure keeps. */
export interface Limit {
  /** Requests with the same key draw on the same bucket. */
  readonly key: string;
  readonly size: number;
  readonly perSecond: number;
  /** The header that tells what is left. Only ARM's own buckets have one. */
  readonly header?: string;
}

function armLimit(subscription: string, usage: Usage): Limit {
  // POST actions such as `listSecrets` draw on the writes.
  const kind = usage === "get" || usage === "list" ? "reads" : usage === "delete" ? "deletes" : "writes";
  return {
    key: `${subscription} ${kind}`,
    ...(kind === "reads" ? { size: 250, perSecond: 25 } : { size: 200, perSecond: 10 }),
    header: `x-ms-ratelimit-remaining-${subscription ? "subscription" : "tenant"}-${kind}`,
  };
}

function usageOf(method: string, path: string): Usage {
  if (method === "GET") return path.split("/").length % 2 === 0 ? "list" : "get";
  if (method === "POST") return "action";
  return method === "DELETE" ? "delete" : "write";
}

/** The buckets that a request draws on: its provider's, then ARM's. */
export function limitsOf(method: string, url: URL, services: readonly ServiceFacts[]): Limit[] {
  const path = url.pathname.toLowerCase();
  const usage = usageOf(method, path);
  const subscription = /^\/subscriptions\/([^/]+)/.exec(path)?.[1] ?? "";
  const namespace = /.*\/providers\/([^/]+)/.exec(path)?.[1] ?? "";
  const service = services.find((each) => each.namespace.toLowerCase() === namespace);
  const own = (service?.rateLimits ?? []).flatMap((limit, index) => {
    if (!limit.usages.includes(usage)) return [];
    const key = `${limit.perResource ? path : subscription} ${namespace} ${index}`;
    return [{ key, size: limit.requests, perSecond: limit.requests / limit.seconds }];
  });
  return [...own, armLimit(subscription, usage)];
}
