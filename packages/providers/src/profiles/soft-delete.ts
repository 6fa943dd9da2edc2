/**
 * The types that Azure soft-deletes, each with how long the deleted resource keeps its name. Until then, creating one
 * under that name fails, or brings the old one back unchanged. Most have no profile, so they are listed here.
 */
const NAME_HELD_FOR: Readonly<Record<string, string>> = {
  "microsoft.apimanagement/service": "48 hours",
  "microsoft.appconfiguration/configurationstores": "up to 7 days, on the Standard and Premium tiers",
  "microsoft.cognitiveservices/accounts": "48 hours",
  "microsoft.keyvault/managedhsms": "7 to 90 days",
  "microsoft.keyvault/vaults": "7 to 90 days",
  "microsoft.machinelearningservices/workspaces": "14 days",
  "microsoft.operationalinsights/workspaces": "14 days",
};

/** Why a resource of this type cannot be deleted and created again under one name. `undefined` when it can. */
export function nameHeldAfterDeletion(type: string): string | undefined {
  const period = NAME_HELD_FOR[type.toLowerCase()];
  return period && `Azure soft-deletes this type, and a deleted one keeps its name for ${period}.`;
}
