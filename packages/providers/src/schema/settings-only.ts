import type { CatalogueEntry } from "../catalogue/catalogue.js";

const NAMED_AS_SETTINGS =
  /(policies|settings|schedules|configurations|ruleSets|routeTables|ruleCollectionGroups|zoneGroups)$/i;

/** These grant access. One that stayed for the sake of somebody's entry would go on granting it. */
const GRANTS_ACCESS = /\/accessPolicies$/i;

/**
 * Whether a type is only settings of the resource that it belongs to, as a lifecycle policy, a group of firewall rules
 * and a diagnostic setting are. Such a child is a place that people add entries to, more than a thing that one owns.
 */
export function isSettingsOnly(entry: CatalogueEntry | undefined): boolean {
  if (!entry || entry.tracked || GRANTS_ACCESS.test(entry.type)) return false;
  const belongsToAnother = entry.extension || entry.type.split("/").length > 2;
  return belongsToAnother && NAMED_AS_SETTINGS.test(entry.type);
}
