import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Arena } from "./arena.js";
import { type Command, run } from "./process.js";
import { terraformEstate } from "./programs/terraform-estate.js";

const PROVIDER = "plugins/registry.terraform.io/hashicorp/azurerm";

export interface Tuning {
  variant: string;
  parallelism: number;
  /** Whether the provider waits between polls, as it does unless an undocumented variable is set. */
  delays: boolean;
}

export const DEFAULTS: Tuning = { variant: "defaults", parallelism: 10, delays: true };
export const PARALLEL: Tuning = { variant: "-parallelism=100", parallelism: 100, delays: true };
export const TUNED: Tuning = {
  variant: "-parallelism=100, no polling delays",
  parallelism: 100,
  delays: false,
};

/** A conda environment that holds Terraform and the provider: the one given, or else one on the PATH. */
export function findTerraform(given: string | undefined): string | undefined {
  const candidates = given ? [given] : (process.env.PATH ?? "").split(delimiter).map(dirname);
  const found = candidates.find((prefix) =>
    ["bin/terraform", PROVIDER].every((path) => existsSync(join(prefix, path))),
  );
  if (given && !found)
    throw new Error(`${given} has no Terraform and azurerm provider. See docs/evidence/performance.md.`);
  return found;
}

export function terraformVersions(prefix: string): string {
  const output = execFileSync(join(prefix, "bin/terraform"), ["version"], {
    env: { CHECKPOINT_DISABLE: "1" },
    encoding: "utf8",
  });
  return `${output.split("\n")[0]}, azurerm ${readdirSync(join(prefix, PROVIDER)).join()}`;
}

/** A working folder with local state. */
export interface TerraformProject {
  command(verb: "plan" | "apply" | "destroy", tuning: Tuning): Command;
}

export async function terraformProject(
  arena: Arena,
  prefix: string,
  subscriptionId: string,
  size: number,
): Promise<TerraformProject> {
  const cwd = arena.folder();
  const file = join(prefix, "bin/terraform");
  // With no `direct` block, Terraform asks no registry.
  const mirror = `provider_installation {\nfilesystem_mirror { path = ${JSON.stringify(join(prefix, "plugins"))} }\n}\n`;
  writeFileSync(join(cwd, "cli.tfrc"), mirror);
  writeFileSync(join(cwd, "provider.tf"), 'provider "azurerm" {\nfeatures {}\n}\n');
  const env = {
    HOME: cwd,
    TF_CLI_CONFIG_FILE: join(cwd, "cli.tfrc"),
    TF_INPUT: "0",
    CHECKPOINT_DISABLE: "1",
    SSL_CERT_FILE: arena.certificateFile,
    SSL_CERT_DIR: arena.folder(),
    ARM_METADATA_HOSTNAME: new URL(arena.emulator.endpoint).host,
    ARM_TENANT_ID: arena.emulator.tenantId,
    ARM_SUBSCRIPTION_ID: subscriptionId,
    ARM_CLIENT_SECRET: "emulator",
    ARM_USE_MSI: "false",
    ARM_USE_CLI: "false",
    ARM_USE_OIDC: "false",
    // These two spare it requests at each start.
    ARM_RESOURCE_PROVIDER_REGISTRATIONS: "none",
    ARM_PROVIDER_ENHANCED_VALIDATION: "false",
  };
  writeFileSync(join(cwd, "main.tf"), terraformEstate(size));
  await run({ file, args: ["init", "-no-color"], cwd, env });
  return {
    command: (verb, { parallelism, delays }) => ({
      file,
      args: [
        verb,
        verb === "plan" ? "-detailed-exitcode" : "-auto-approve",
        "-no-color",
        `-parallelism=${parallelism}`,
      ],
      cwd,
      // A new principal has full buckets.
      env: {
        ...env,
        ARM_CLIENT_ID: randomUUID(),
        ...(!delays && { GO_AZURE_SDK_SKIP_POLLING_DELAY: "true" }),
      },
    }),
  };
}
