import type { CatalogueEntry } from "../catalogue/catalogue.js";

/** A kind with no DELETE and free names may still be made by users, as a vault's secrets are. These never are. */
const SETTINGS =
  /\/\w*(config(uration)?s|settings|options|policies|rulesets|encryption|protector|dtc|notifications)$/i;

/**
 * Whether Azure makes every resource of a child type together with its parent, as it makes `blobServices/default` and a
 * server's parameters. Such a child cannot be deleted, and starts out with defaults.
 */
export function isSettingsChild(type: string, entry: CatalogueEntry | undefined): boolean {
  if (type.split("/").length < 3) return false;
  if (!entry) return /\/configurations$/i.test(type);
  return !entry.methods.includes("DELETE") && (!entry.path.endsWith("{}") || SETTINGS.test(type));
}
