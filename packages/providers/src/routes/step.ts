import { type Call, type Edit, GraftError, type JsonObject, type Path, type RouteRequest } from "#core";
import type { ArmWrite } from "../arm/client.js";
import type { ArmLive } from "../schema/live.js";
import type { ResourceType } from "../schema/resource-type.js";

/** A change to a resource that exists. */
export interface Update {
  /** Where writes go. */
  readonly id: string;
  readonly apiVersion: string;
  readonly type: ResourceType;
  readonly live: ArmLive;
  readonly merged: JsonObject;
  readonly write?: RouteRequest["write"];
  readonly isNew?: RouteRequest["isNew"];
  readonly isOneByOne?: RouteRequest["isOneByOne"];
  /** The places that are left out for Azure to work out again. They are missing from `merged`, and are no removals. */
  readonly refilled?: readonly Path[];
}

/** A hidden value that a body needs and lacks. With `perhaps`, nothing shows whether Azure holds one. */
export interface Gap {
  readonly hidden: "fetch" | "never" | "perhaps";
  readonly path: Path;
}

/** One call of a route. */
export interface Step extends ArmWrite {
  readonly edits: readonly Edit[];
  readonly gaps?: readonly Gap[];
  readonly mayBeIgnored?: boolean;
  readonly isBulk?: boolean;
  readonly switches?: Call["switches"];
}

export interface ArmCall extends Call {
  readonly write: ArmWrite;
}

/** ARM's limit on a request's body. */
const MAX_REQUEST_BYTES = 4 * 1024 * 1024;

export function callOf({ edits, gaps: _gaps, mayBeIgnored, isBulk, switches, ...write }: Step): ArmCall {
  const bytes = Buffer.byteLength(JSON.stringify(write.body ?? null));
  if (bytes > MAX_REQUEST_BYTES) {
    const reason = `The ${write.method} would be ${bytes} bytes, and Azure accepts ${MAX_REQUEST_BYTES} (4 MB).`;
    throw new GraftError("LimitExceeded", reason, {
      id: write.path,
      hint: "Declare less in this resource, or move large values into a storage account.",
    });
  }
  return { method: write.method, id: write.path, edits, mayBeIgnored, isBulk, switches, write };
}

export const IF_ABSENT = { "If-None-Match": "*" };

export function ifUnchanged(etag: string | undefined): Record<string, string> | undefined {
  return etag === undefined ? undefined : { "If-Match": etag };
}
