// What the Graft program and the Terraform configuration share, so that they declare the same estate.

export const LOCATION = "westeurope";
export const IMAGE = "mcr.microsoft.com/k8se/quickstart:latest";

/** Each team has a group, a workspace, a VNet, an environment, and these. */
export const SUBNETS = ["apps", "web", "data", "jobs"];
export const ROUTE_TABLES = ["inner", "outer"];
export const ADDRESSES = ["ingress", "egress", "admin"];
export const IDENTITIES = ["front", "back"];
export const APPS = ["web", "api", "cart", "search", "mail"];
export const TEAM_SIZE = 4 + [SUBNETS, ROUTE_TABLES, ADDRESSES, IDENTITIES, APPS].flat().length;

/** Each subnet has an NSG with a rule for each of these. */
export const PORTS = ["80", "443", "8080"];

export function teamNames(resources: number, ofEachTeam = TEAM_SIZE): string[] {
  return Array.from({ length: resources / ofEachTeam }, (_, index) => `team${index}`);
}

/** Every resource has these tags. `release` is the one value that can change, on the first team's workspace. */
export function tagsOf(team: string, release?: string): Record<string, string> {
  return { team, stage: "prod", ...(release && team === "team0" && { release }) };
}

export function guidOf(number: number): string {
  return `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;
}

/** For a type whose names are global. Each project of the benchmark has a subscription of its own. */
export function uniqueName(name: string): string {
  return `${name}${process.env.AZURE_SUBSCRIPTION_ID?.slice(0, 8)}`;
}

/** A site's settings, each with a value of its own. */
export function settingsOf(count: number): { name: string; value: string }[] {
  return Array.from({ length: count }, (_, index) => ({ name: `SETTING_${index}`, value: `value ${index}` }));
}
