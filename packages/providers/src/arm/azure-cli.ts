import { exec } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isList, isObject, type JsonObject, memberOf } from "#core";

export function cliProfileFile(): string {
  return join(process.env.AZURE_CONFIG_DIR || join(homedir(), ".azure"), "azureProfile.json");
}

/** The subscriptions that `az login` found, each with `id`, `tenantId` and `isDefault`. Throws on a damaged file. */
export function cliSubscriptions(): JsonObject[] {
  const file = cliProfileFile();
  if (!existsSync(file)) return [];
  // The Azure CLI writes a BOM, which TextDecoder drops.
  const all = memberOf(JSON.parse(new TextDecoder().decode(readFileSync(file))), "subscriptions");
  return isList(all) ? all.filter(isObject) : [];
}

/**
 * What `az` says when it is asked for a token, and fails. `@azure/identity` replaces every message that mentions
 * `az login` by one of its own, which hides an expired sign-in or a demand for MFA. The token itself is not printed.
 */
export function cliComplaint(resource: string, tenant: string | undefined): Promise<string> {
  const options = [`--resource ${resource}`, ...(tenant ? [`--tenant ${tenant}`] : [])];
  // On Windows `az` is a batch file, which takes a shell. So nothing that a shell would interpret may reach it.
  if (!options.every((option) => /^--\w+ [\w:/.-]+$/.test(option))) return Promise.resolve("");
  const command = `az account get-access-token --output none ${options.join(" ")}`;
  // Windows looks for a command in the working folder first, and a checkout could hold an `az.cmd`.
  const cwd = process.env.SystemRoot ?? "/";
  return new Promise((resolve) => {
    exec(command, { cwd, timeout: 30_000 }, (error, _stdout, stderr) => resolve(error ? stderr.trim() : ""));
  });
}
