import { setTimeout as sleep } from "node:timers/promises";
import { GraftError, isList, isObject, type Json, type JsonObject, memberOf, type ReadOptions } from "#core";
import { isAbsent, isParentAbsent } from "./absence.js";
import { textAt } from "./answer.js";
import type { ArmDocument, Page } from "./client.js";
import { isForbidden } from "./codes.js";
import { linkWithin } from "./endpoint.js";
import { failureOf, malformed } from "./failure.js";
import { ask, askAbout, backoffMs, type Link } from "./link.js";
import type { Request } from "./transport.js";
import { provisioningOf, Wait } from "./waiting.js";

/** ARM replicates a new resource between regions, and a read may land where it has not arrived. */
const REPLICATION_TRIES = 8;

export function documentOf(body: JsonObject, etagHeader?: string): ArmDocument {
  return { body, etag: etagHeader ?? textAt(body, "etag") ?? textAt(body, "properties", "etag") };
}

export async function read(
  link: Link,
  request: Request,
  options: ReadOptions,
): Promise<ArmDocument | undefined> {
  const { id } = request;
  const wait = new Wait(link, id);
  for (let misses = 0; ; ) {
    const answer = await askAbout(link, request);
    if (isAbsent(answer, id)) {
      if (!options.expected || ++misses >= REPLICATION_TRIES) return undefined;
      await sleep(backoffMs(link.retryDelayMs / 4, misses));
      continue;
    }
    if (answer.status >= 300) throw failureOf(answer, id, "The read failed.");
    if (!isObject(answer.body)) throw malformed(answer, id, "a JSON object");
    if (!options.settled || provisioningOf(answer.body) !== "running") {
      return documentOf(answer.body, answer.headers.etag);
    }
    if (link.signal?.aborted && !options.expected) {
      throw new GraftError("Interrupted", "Stopped while waiting for another operation to end.", { id });
    }
    await wait.pause(answer);
  }
}

export async function* pages(link: Link, first: Request): AsyncGenerator<Page> {
  const { id } = first;
  const seen = new Set<string>();
  for (let url: URL | undefined = first.url; url; ) {
    seen.add(url.href);
    const answer = await (seen.size === 1 ? askAbout(link, first) : ask(link, { ...first, url }));
    // Past the first page, a 404 would pass off a part of the list as all of it.
    if (seen.size === 1 && isParentAbsent(answer, id)) return;
    if (answer.status >= 300) throw failureOf(answer, id, "The list could not be read.");
    // A few services answer with the items alone.
    const items = isList(answer.body) ? answer.body : memberOf(answer.body, "value");
    if (!isList(items) || !items.every(isObject)) throw malformed(answer, id, "a list");
    const next = textAt(answer.body, "nextLink");
    url = next === undefined ? undefined : linkWithin(link.endpoint, next);
    if (next !== undefined && (!url || seen.has(url.href))) {
      throw malformed(answer, id, `a list that goes on to a new page at ${link.endpoint}`);
    }
    yield { items, more: url !== undefined };
  }
}

export async function action(link: Link, request: Request): Promise<Json | undefined> {
  const { id } = request;
  const wait = new Wait(link, id);
  let answer = await askAbout(link, request);
  if (isForbidden(answer)) return undefined;
  for (let url: URL | undefined; answer.status === 202; ) {
    const { location } = answer.headers;
    if (location) url = linkWithin(link.endpoint, location);
    if (!url) throw malformed(answer, id, `a result, and does not point to one at ${link.endpoint}`);
    await wait.pause(answer);
    answer = await ask(link, { ...request, method: "GET", url });
  }
  if (answer.status >= 300) throw failureOf(answer, id, "The action failed.");
  // Taken for an empty result, a broken one would make a write drop the secrets that it should have listed.
  if (answer.body === undefined) throw malformed(answer, id, "JSON");
  return answer.body;
}
