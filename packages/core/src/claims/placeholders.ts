import type { Claim } from "../tree/claim.js";
import { isPlaceholder, type SlowDigests } from "../tree/slow-digests.js";
import type { ResourceRecord } from "./record.js";
import { LEFT, STUCK } from "./who-wrote.js";

const DIGEST_FIELDS = ["declared", "seen", "before"] as const;

const withoutMark = (filled: string): string => filled.replace(STUCK, "").replace(LEFT, "");

function collect(claim: Claim | undefined, found: Set<string>): void {
  if (!claim) return;
  for (const name of DIGEST_FIELDS) if (isPlaceholder(claim[name])) found.add(claim[name]);
  for (const child of claim.inside ?? []) collect(child, found);
}

/** The placeholders that a record has in place of the digests of secrets. */
export function placeholdersIn({ filled, holdings }: ResourceRecord): Set<string> {
  const found = new Set(Object.values(filled).map(withoutMark).filter(isPlaceholder));
  for (const { claims, intent } of holdings) {
    collect(claims, found);
    collect(intent, found);
  }
  return found;
}

/** The same record as the ledger stores it, with each placeholder replaced by its digest. */
export async function withoutPlaceholders(
  record: ResourceRecord,
  slow: SlowDigests,
): Promise<ResourceRecord> {
  const placeholders = placeholdersIn(record);
  if (placeholders.size === 0) return record;
  const digests = new Map<string | undefined, string>();
  await Promise.all(
    [...placeholders].map(async (placeholder) => {
      const source = slow.sourceOf(placeholder);
      if (source) digests.set(placeholder, await slow.compute(source));
    }),
  );
  const inClaim = (claim: Claim): Claim => ({
    ...claim,
    ...Object.fromEntries(DIGEST_FIELDS.map((name) => [name, digests.get(claim[name]) ?? claim[name]])),
    inside: claim.inside?.map(inClaim),
  });
  const filled = Object.entries(record.filled).map(([key, marked]) => {
    const digest = withoutMark(marked);
    return [key, marked.slice(0, -digest.length) + (digests.get(digest) ?? digest)];
  });
  return {
    ...record,
    filled: Object.fromEntries(filled),
    holdings: record.holdings.map((holding) => ({
      ...holding,
      claims: holding.claims && inClaim(holding.claims),
      intent: holding.intent && inClaim(holding.intent),
    })),
  };
}
