// A component library: a function that takes a stack. It knows nothing of the application.
import type { Output, Stack } from "graft-iac";
import type { Declared } from "graft-iac/azure";
import { Administrator, Database, FirewallRule, FlexibleServer } from "graft-iac/azure/dbforpostgresql";
import { GeneratedSecret, type Vault } from "graft-iac/azure/keyvault";
import type { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import type { ResourceGroup } from "graft-iac/azure/resources";

export interface PostgresSize {
  readonly sku: { readonly name: string; readonly tier: string };
  readonly storageSizeGB: number;
  readonly zoneRedundant: boolean;
}

export interface PostgresArgs extends PostgresSize {
  readonly resourceGroup: ResourceGroup;
  readonly database: string;
  /** Where the password is kept. */
  readonly vault: Vault;
  /** The grant that lets whoever runs Graft read the vault's secrets. */
  readonly vaultAccess: Declared;
  /** Becomes the server's Microsoft Entra administrator. */
  readonly administrator: UserAssignedIdentity;
  readonly protect: boolean;
}

export interface Postgres {
  readonly host: Output<string | undefined>;
  readonly login: string;
  readonly password: GeneratedSecret;
  /** What a client has to wait for. */
  readonly ready: readonly Declared[];
}

/** A server with one database, a generated password and an Entra administrator. */
export function postgres(stack: Stack, name: string, args: PostgresArgs): Postgres {
  const { resourceGroup, vault, administrator, protect } = args;
  const login = "postgres_admin";
  const password = new GeneratedSecret(
    stack,
    `${name}-password`,
    { parent: vault },
    { dependsOn: args.vaultAccess },
  );
  const parent = new FlexibleServer(
    stack,
    name,
    {
      resourceGroup,
      version: "16",
      sku: args.sku,
      storage: { storageSizeGB: args.storageSizeGB },
      highAvailability: args.zoneRedundant ? { mode: "ZoneRedundant" } : undefined,
      administratorLogin: login,
      administratorLoginPassword: password.value,
      authConfig: { activeDirectoryAuth: "Enabled", passwordAuth: "Enabled", tenantId: stack.tenantId },
    },
    { protect },
  );
  const ready = [
    new Database(stack, args.database, { parent }),
    // Azure reads this range as "every service in Azure". Use a private endpoint where that is too wide.
    new FirewallRule(stack, "azure-services", { parent, startIpAddress: "0.0.0.0", endIpAddress: "0.0.0.0" }),
    // Azure names an administrator by its principal id, which is known once the identity is there.
    new Administrator(stack, administrator.principalId, {
      parent,
      principalName: administrator.name,
      principalType: "ServicePrincipal",
      tenantId: stack.tenantId,
    }),
  ];
  return { host: parent.fullyQualifiedDomainName, login, password, ready };
}
