import type { Json } from "#core";
import { isSecretSetting } from "../schema/secrets.js";

/* What names suggest where no schema says. Leaving a value undeclared is harmless, so both lean that way. */

const STAMP =
  /^((created|creation|changed|updated|(last)?modified|lastUpdated?)(At|On|By|Date|Time|DateTime|TimeStamp)?(Utc)?|timeCreated|uniqueId|vmId|resourceUid)$/i;

/** Whether a name that a user chose, for a variable or a member of a map, announces a credential. */
export function namesCredential(name: Json | undefined): boolean {
  return typeof name === "string" && isSecretSetting(name);
}

/** Whether a property of a type with no model is named like those that Azure sets. */
export function isLikelyStamp(name: string): boolean {
  return STAMP.test(name);
}
