import { type Answer, serviceErrorOf } from "./answer.js";
import { hasCode } from "./codes.js";

/** What ARM asks of the next token, when it refuses one. */
export interface Challenge {
  /** The subscription's tenant, when the token came from another. */
  readonly tenant: string | undefined;
  /** Claims that the token lacks, such as multi-factor authentication: JSON in base64. */
  readonly claims: string | undefined;
}

const GUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
const TENANT_IN_HEADER = new RegExp(`authorization_uri="[^"]*/(${GUID})[/"]`, "i");
const TENANT_IN_MESSAGE = new RegExp(`must match the tenant '[^']*/(${GUID})`, "i");

/** `undefined` when the answer has nothing against the token. Only a tenant's id is taken from it, never a host. */
export function challengeIn(answer: Answer): Challenge | undefined {
  if (answer.status !== 401 && answer.status !== 403) return undefined;
  const header = answer.headers["www-authenticate"] ?? "";
  const claims = /\bclaims="([\w+/=-]+)"/i.exec(header)?.[1];
  if (answer.status === 403 && !claims) return undefined;
  const named =
    TENANT_IN_HEADER.exec(header) ?? TENANT_IN_MESSAGE.exec(serviceErrorOf(answer).messages.join(" "));
  const isWrongTenant = hasCode(answer, /^InvalidAuthenticationTokenTenant$/);
  return { tenant: isWrongTenant ? named?.[1]?.toLowerCase() : undefined, claims };
}
