import type { GraftEvent, Json } from "#core";
import { type Answer, serviceErrorOf } from "./answer.js";
import { hasCode } from "./codes.js";
import { newestOf, providerPathOf, versionsListedFor } from "./listed-versions.js";
import { typeSegmentsOf } from "./paths.js";
import type { Knowledge } from "./service-facts.js";
import type { Request } from "./transport.js";

/** The resource's region lacks the version. Other regions may have it. */
const NOT_IN_REGION = /^NoRegisteredProviderFound$/;
/** The whole cloud lacks it. `InvalidResourceType` says "could not be found in the namespace for api version". */
const NOT_IN_CLOUD =
  /^(InvalidResourceType|(Invalid|Unsupported)ApiVersion(Parameter)?|ApiVersionNotSupported)$/i;
/** A region can lag by a few versions. One that refuses more than these does not have the type. */
const MOST_REFUSALS = 5;

export interface VersionParts {
  readonly isDefaultVersion: Knowledge["isDefaultVersion"];
  /** The description of a resource provider, or `undefined` if it cannot be read. */
  readProvider(path: string): Promise<Json | undefined>;
  readonly onEvent: ((event: GraftEvent) => void) | undefined;
}

function versionOf({ url }: Request): string {
  return url.searchParams.get("api-version") ?? "";
}

/** A path or a type, and then each shorter one that it continues. */
function withAncestors(segments: readonly string[]): string[] {
  return segments.map((_, index) => segments.slice(0, segments.length - index).join("/"));
}

function keyOf(place: string, wanted: string): string {
  return `${place.toLowerCase()} ${wanted}`;
}

/** The API versions that stand in for default ones that a cloud or a region lacks. */
export class Versions {
  /** By path or by type. A path keeps its version until Azure refuses it, so a write has the version of its read. */
  readonly #inUse = new Map<string, string>();
  readonly #refused = new Map<string, string[]>();
  readonly #providers = new Map<string, Promise<Json | undefined>>();
  readonly #warnings = new Set<string>();

  constructor(private readonly parts: VersionParts) {}

  /** The version that requests to a path go with, when they ask for `wanted`. */
  inUse(path: string, wanted: string): string {
    const known = this.#inUse.get(keyOf(path, wanted));
    if (known) return known;
    const types = typeSegmentsOf(path);
    // An extension, such as a lock on a network, does not share the versions of its scope.
    const parents = withAncestors(path.split("/")).filter((each) => typeSegmentsOf(each)[0] === types[0]);
    const version = [...parents, ...withAncestors(types)]
      .map((place) => this.#inUse.get(keyOf(place, wanted)))
      .find((each) => each !== undefined && each !== wanted);
    this.#inUse.set(keyOf(path, wanted), version ?? wanted);
    return version ?? wanted;
  }

  /** The request as it is to be sent. */
  applyTo(request: Request): Request {
    const wanted = versionOf(request);
    const version = this.inUse(request.id, wanted);
    if (version === wanted) return request;
    const url = new URL(request.url);
    url.search = url.search.replace(/api-version=[^&]*/, `api-version=${encodeURIComponent(version)}`);
    return { ...request, url };
  }

  /** If the answer refuses the version that was sent, chooses another. Says whether there is one to try. */
  async fallBack(request: Request, sent: Request, answer: Answer): Promise<boolean> {
    if (answer.status !== 400 && answer.status !== 404) return false;
    const isRegional = hasCode(answer, NOT_IN_REGION);
    const { id } = request;
    const wanted = versionOf(request);
    if (!(isRegional || hasCode(answer, NOT_IN_CLOUD)) || !this.parts.isDefaultVersion(id, wanted))
      return false;

    const last = versionOf(sent);
    const refused = [...new Set([...(this.#refused.get(keyOf(id, wanted)) ?? []), last])];
    this.#refused.set(keyOf(id, wanted), refused);
    const message = serviceErrorOf(answer).messages.join(" ");
    if (refused.length > MOST_REFUSALS || isRegionUnsupported(message)) return false;
    const listed = await this.#listed(id, message);
    // A version that is listed and still refused has not reached the region, and neither has any after it.
    const candidates = listed.filter(
      (each) => !refused.includes(each) && (!listed.includes(last) || each < last),
    );
    const version = newestOf(candidates);
    if (!version) return false;

    const type = typeSegmentsOf(id).join("/");
    for (const place of isRegional ? [id] : [id, type]) this.#inUse.set(keyOf(place, wanted), version);
    return true;
  }

  /** Says once for each type that Azure has taken a request with another version than the one asked for. */
  reportAccepted(request: Request, sent: Request): void {
    const [wanted, version] = [versionOf(request), versionOf(sent)];
    const type = typeSegmentsOf(request.id).slice(0, 2).join("/");
    const key = `${keyOf(type, wanted)} ${version}`;
    if (version === wanted || this.#warnings.has(key)) return;
    this.#warnings.add(key);
    const message = `This cloud or region lacks API version ${wanted} of ${type}, so Graft uses ${version} there.`;
    this.parts.onEvent?.({ type: "warning", message });
  }

  /** Most refusals list the versions. For the others, the provider is asked. */
  async #listed(id: string, message: string): Promise<string[]> {
    const quoted = /supported (?:api-)?versions are '([^']+)'/i.exec(message)?.[1];
    const versions = quoted?.match(/\d{4}-\d\d-\d\d[\w-]*/g);
    if (versions) return versions;
    const path = providerPathOf(id);
    const provider = this.#providers.get(path.toLowerCase()) ?? this.parts.readProvider(path);
    this.#providers.set(path.toLowerCase(), provider);
    return versionsListedFor(id, await provider);
  }
}

/** The same code is the answer for a region that has no version of the type. */
function isRegionUnsupported(message: string): boolean {
  const text = message.toLowerCase().replace(/\s/g, "");
  const region = /forlocation'([^']+)'/.exec(text)?.[1];
  const supported = /supportedlocationsare'([^']+)'/.exec(text)?.[1];
  return region !== undefined && supported !== undefined && !supported.split(",").includes(region);
}
