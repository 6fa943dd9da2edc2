/* The shape of Azure's credentials. Graft's declarations cannot import it, since users need not install Azure's libraries. */

/** What Graft may ask of a credential, beside the scopes. */
interface TokenOptions {
  abortSignal?: Pick<AbortSignal, "aborted">;
  tenantId?: string;
  claims?: string;
}

/** Gives access tokens. Every credential of `@azure/identity` is one. */
export interface TokenCredential {
  getToken(
    scopes: string | string[],
    options?: TokenOptions,
  ): Promise<{ token: string; expiresOnTimestamp: number; refreshAfterTimestamp?: number } | null>;
}
