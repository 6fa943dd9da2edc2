import { type Answer, serviceErrorOf } from "./answer.js";
import { topLevelIdsIn } from "./paths.js";
import type { OwnAct, ServiceFacts } from "./service-facts.js";
import type { Request } from "./transport.js";

const GROUP = /^\/subscriptions\/[^/]+\/resourcegroups\/[^/]+/;
const LOCK = /^(.+)\/providers\/microsoft\.authorization\/locks\/[^/]+$/;
/** Azure's documentation gives a role assignment up to half an hour to take effect. */
const GRANT_SPREADS_FOR_MS = 30 * 60_000;

const topLevelOf = (path: string): string => topLevelIdsIn(path)[0] ?? path;

/** What this run has written, to tell a refusal that follows from it and will pass. All paths are in lower case. */
export class OwnActs {
  readonly #written = new Set<string>();
  readonly #deleted = new Set<string>();
  /** When access was last granted at each scope. */
  readonly #grants = new Map<string, number>();

  constructor(private readonly services: readonly ServiceFacts[]) {}

  /** Takes note of a write that Azure has accepted. */
  record({ method, id }: Request): void {
    const path = id.toLowerCase();
    (method === "DELETE" ? this.#deleted : this.#written).add(path);
    if (method !== "PUT") return;
    for (const { grants } of this.services) {
      const scope = grants?.exec(path)?.[1];
      if (scope !== undefined) this.#grants.set(scope, Date.now());
    }
  }

  /** Whether the run has done this, as seen from a request and its refusal. */
  includes(act: OwnAct, request: Request, refusal: Answer): boolean {
    const path = request.id.toLowerCase();
    const body = request.body?.toLowerCase() ?? "";
    const message = serviceErrorOf(refusal).messages.join(" ").toLowerCase();
    const elsewhere = (paths: Iterable<string>): string[] =>
      [...paths]
        .map(topLevelOf)
        .filter((other) => other !== topLevelOf(path) && other !== GROUP.exec(other)?.[0]);
    switch (act) {
      case "wroteGroup":
        return this.#written.has(GROUP.exec(path)?.[0] ?? "");
      case "changedNamed": {
        const named = topLevelIdsIn(message);
        return elsewhere([...this.#written, ...this.#deleted]).some((other) => named.includes(other));
      }
      case "wroteReferenced":
        return elsewhere(this.#written).some((other) => body.includes(other));
      case "deletedChild":
        return [...this.#deleted].some((other) => other.startsWith(`${path}/`));
      case "deletedOther":
        return elsewhere(this.#deleted).length > 0;
      case "liftedLock":
        return [...this.#deleted, ...this.#written].some((other) => {
          const scope = LOCK.exec(other)?.[1];
          // A lock that the run has written still blocks deletions.
          const isLifted = this.#deleted.has(other) || request.method !== "DELETE";
          return scope !== undefined && isLifted && message.includes(`'${scope}'`);
        });
      case "grantedAccess":
        return [...this.#grants].some(
          ([scope, at]) =>
            Date.now() - at < GRANT_SPREADS_FOR_MS && reaches(scope, path, `${body} ${message}`),
        );
    }
  }
}

/** Whether a grant can matter to a request. A registry or a vault is often named by its host, as in `NAME.azurecr.io`. */
function reaches(scope: string, path: string, text: string): boolean {
  // No id shows which subscriptions a management group holds.
  if (!scope.startsWith("/subscriptions/") || `${path}/`.startsWith(`${scope}/`)) return true;
  const top = topLevelOf(scope);
  return text.includes(top) || text.includes(`${top.slice(top.lastIndexOf("/") + 1)}.`);
}
