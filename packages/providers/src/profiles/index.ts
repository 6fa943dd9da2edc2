import { applicationGateway } from "./application-gateways.js";
import { cluster } from "./clusters.js";
import { containerApp, job } from "./container-apps.js";
import { dnsProfiles } from "./dns.js";
import { vault, vaultSecret } from "./key-vaults.js";
import { loadBalancer, publicAddress } from "./load-balancers.js";
import { managedEnvironment } from "./managed-environments.js";
import { federatedCredential, identity } from "./managed-identities.js";
import { component, workspace } from "./monitoring.js";
import type { Profile } from "./profile.js";
import { registry } from "./registries.js";
import { resourceGroup } from "./resource-groups.js";
import { roleAssignment } from "./role-assignments.js";
import { routeTable } from "./route-tables.js";
import { securityGroup } from "./security-groups.js";
import { site, slot } from "./sites.js";
import { blobContainer, storageAccount } from "./storage-accounts.js";
import { virtualNetwork } from "./virtual-networks.js";

export const PROFILES: readonly Profile[] = [
  resourceGroup,
  virtualNetwork,
  securityGroup,
  routeTable,
  loadBalancer,
  publicAddress,
  managedEnvironment,
  containerApp,
  job,
  identity,
  federatedCredential,
  roleAssignment,
  applicationGateway,
  storageAccount,
  blobContainer,
  vault,
  vaultSecret,
  cluster,
  site,
  slot,
  registry,
  workspace,
  component,
  ...dnsProfiles,
];

const BY_TYPE = new Map(PROFILES.map((profile) => [profile.type.toLowerCase(), profile]));

export function profileOf(type: string): Profile | undefined {
  return BY_TYPE.get(type.toLowerCase());
}
