import { type Json, type JsonObject, memberOf } from "#core";
import type { Field } from "../catalogue/catalogue.js";
import { isEmpty } from "../documents.js";

/* How a read shows that Azure holds a secret which it will not give back. */

/** These mean the same wherever they stand: `**********`, `AccountKey=[key hidden]`, `Password=****;`. */
const MASK = /^\*{4,}$|^(HIDDEN|REDACTED)$/;
const MASKED_PART =
  /[[<](key |password |secret )?(hidden|redacted)[\]>]|(key|password|pwd|secret|sig)=\*{3,}/i;
/** These could be ordinary text elsewhere. API Management shows a logger's key as the name of a value that it made for it. */
const MASKED_SECRET = /\*{3,}|^(hidden|redacted|masked)$|^\{\{Logger-Credentials-+[\da-f]+\}\}$/i;

/** Whether a value that was read stands in for the real one. */
export function isMask(value: Json | undefined, place: { secret?: boolean | undefined }): boolean {
  if (typeof value !== "string") return false;
  return MASK.test(value) || MASKED_PART.test(value) || (place.secret === true && MASKED_SECRET.test(value));
}

/**
 * Whether a read may leave out a property that the catalogue knows. Most secrets are write-only, but addresses are shown,
 * though they are masked for the tokens that they may carry.
 */
export function mayBeHidden(field: Field | undefined, place: { secret?: boolean | undefined }): boolean {
  if (!field || field.readOnly || ["object", "list", "map"].includes(field.shape.kind)) return false;
  if (field.writeOnly) return field.name !== "location";
  return place.secret === true && !/(ur[il]|link|proxy)$/i.test(field.name);
}

/** A secret, and the member beside it that is of no use without that secret. */
const PAIRS: readonly (readonly [secret: RegExp, partner: RegExp])[] = [
  [/password$/i, /(user(name)?|login)$/i],
  [/clientsecret$/i, /clientid$/i],
  [/(account|access)key$/i, /accountname$/i],
  [/(shared|workspace)key$/i, /^(workspace|customer)id$/i],
];

/** Members that take a secret's place: a reference to a vault, a managed identity, a key pair or a certificate. */
const ALTERNATIVE =
  /keyvault|identity|ref(erence)?$|(secret|password)(name|id|ur[il]|settingname)$|ssh|certificate/i;

/**
 * Whether the members that a read does show prove that Azure holds the secret with this name, which it does not show.
 * A registry with a `username` has a password, and a secret that shows only its `name` has a value.
 */
export function isHeldBeside(name: string, holder: JsonObject): boolean {
  const shown = Object.keys(holder).filter((member) => !isEmpty(memberOf(holder, member)));
  if (shown.some((member) => ALTERNATIVE.test(member))) return false;
  if (/^(secure)?value$/i.test(name))
    return shown.length > 0 && shown.every((member) => /^name$/i.test(member));
  return PAIRS.some(([secret, partner]) => secret.test(name) && shown.some((member) => partner.test(member)));
}
