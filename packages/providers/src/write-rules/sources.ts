/* Names of sources. docs/evidence/types.md says which release of each was read, and how. */

/** A resource of Terraform's azurerm provider, by its file in `internal/services`, less `_resource.go`. */
export const azurerm = (file: string): string => `azurerm ${file}_resource.go`;

/** A file of the Azure CLI, in `command_modules`. */
export const cli = (file: string): string => `Azure CLI ${file}`;

/** An extension of the Azure Service Operator, by its API group and its kind. */
export const operator = (group: string, kind: string): string => `Service Operator ${group}/${kind}`;

/** A public bug report, by its repository on GitHub and its number. */
export const report = (repository: string, number: number): string =>
  `https://github.com/${repository}/issues/${number}`;
