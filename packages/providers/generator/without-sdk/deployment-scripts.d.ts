/* Microsoft.Resources/deploymentScripts, from Microsoft's template and REST references. */

export interface DeploymentScript {
  readonly id?: string;
  readonly name?: string;
  readonly type?: string;
  location: string;
  tags?: Record<string, string>;
  kind: "AzureCLI" | "AzurePowerShell";
  identity?: ScriptIdentity;
  azCliVersion?: string;
  azPowerShellVersion?: string;
  scriptContent?: string;
  primaryScriptUri?: string;
  supportingScriptUris?: string[];
  arguments?: string;
  environmentVariables?: ScriptVariable[];
  forceUpdateTag?: string;
  timeout?: string;
  retentionInterval: string;
  /** Defaults to Always. */
  cleanupPreference?: "Always" | "OnSuccess" | "OnExpiration";
  containerSettings?: ScriptContainerSettings;
  storageAccountSettings?: ScriptStorageSettings;
  readonly provisioningState?: string;
  readonly status?: ScriptStatus;
  readonly outputs?: Record<string, unknown>;
}

export interface DeploymentScriptUpdate {
  tags?: Record<string, string>;
}

export interface ScriptIdentity {
  type?: "UserAssigned";
  readonly tenantId?: string;
  userAssignedIdentities?: Record<string, ScriptUserAssignedIdentity>;
}

export interface ScriptUserAssignedIdentity {
  readonly principalId?: string;
  readonly clientId?: string;
}

export interface ScriptVariable {
  name: string;
  value?: string;
  /** Is a secret. */
  secureValue?: string;
}

export interface ScriptContainerSettings {
  containerGroupName?: string;
  subnetIds?: ScriptSubnet[];
}

export interface ScriptSubnet {
  id: string;
  name?: string;
}

export interface ScriptStorageSettings {
  storageAccountName?: string;
  /** Is a secret. */
  storageAccountKey?: string;
}

export interface ScriptStatus {
  readonly containerInstanceId?: string;
  readonly storageAccountId?: string;
  readonly startTime?: Date;
  readonly endTime?: Date;
  readonly expirationTime?: Date;
  readonly error?: unknown;
}
