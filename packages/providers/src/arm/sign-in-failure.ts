import { messageOf } from "#core";
import { cliComplaint } from "./azure-cli.js";
import type { Challenge } from "./challenge.js";
import { type SignInMethod, scopeOf } from "./credential.js";

const GENERAL_HINT =
  "Run `az login`, or set AZURE_TENANT_ID, AZURE_CLIENT_ID and AZURE_CLIENT_SECRET, or GRAFT_ACCESS_TOKEN. " +
  "To try Graft with no account, pass --emulator.";

const HINTS: Partial<Record<SignInMethod, string>> = {
  "GitHub Actions OIDC":
    "Check that the identity in AZURE_CLIENT_ID has a federated credential for this job's subject, which " +
    "Entra ID's message quotes. To sign in another way, set AZURE_TOKEN_CREDENTIALS.",
  "an Azure Pipelines service connection":
    "Check the service connection's federated credential, and that the step has SYSTEM_ACCESSTOKEN in its `env`.",
};

/** What the links of a credential chain say when they are not set up at all, which is no cause. */
const NOT_SET_UP =
  /^(Environment|WorkloadIdentity|ManagedIdentity|VisualStudioCode|Broker)Credential|^(Visual Studio Code|Broker) Authentication|could not be found|couldn't be found|is not installed|Unable to execute PowerShell/i;
/** What `@azure/identity` puts in the place of the Azure CLI's own message. */
const CLI_MESSAGE_HIDDEN = /^Please run 'az login' from a command prompt/;

/** The next step after a failed sign-in. `method` is `undefined` for a credential that the caller passed. */
export function signInHint(
  endpoint: string,
  method: SignInMethod | undefined,
  { tenant, claims }: Partial<Challenge>,
): string {
  const own = method && HINTS[method];
  const login = `az login${tenant ? ` --tenant ${tenant}` : ""}`;
  if (claims && !own) {
    const command = `${login} --scope ${scopeOf(endpoint)} --claims-challenge ${claims}`;
    return `Azure asks for a stronger sign-in, such as multi-factor authentication. Run \`${command}\`, then run again.`;
  }
  if (!tenant) return own ?? GENERAL_HINT;
  return `The subscription is in tenant ${tenant}. ${own ?? `Run \`${login}\`, or use an identity of that tenant.`}`;
}

/** Why a credential gave no token. A chain reports each way that it tried, and those that are set up matter. */
export async function causeOf(error: unknown, endpoint: string, tenant: string | undefined): Promise<string> {
  const isChain = error instanceof Error && "errors" in error && Array.isArray(error.errors);
  const all: string[] = isChain ? (error.errors as unknown[]).map(messageOf) : [messageOf(error)];
  const causes = await Promise.all(
    all
      .filter((message) => !isChain || /AADSTS|^ERROR/.test(message) || !NOT_SET_UP.test(message))
      .map(
        async (message) =>
          (CLI_MESSAGE_HIDDEN.test(message) && (await cliComplaint(endpoint, tenant))) || message,
      ),
  );
  if (causes.length === 0) return "No sign-in was found, and the Azure CLI is not installed.";
  return causes.map((cause) => cause.trim().replace(/\s+/g, " ")).join(" ");
}
