import type { ResourceRecord } from "../claims/record.js";
import { type Claim, mapClaims } from "../tree/claim.js";
import type { Intent } from "../tree/intent.js";
import { isPlaceholder, type SlowDigests } from "../tree/slow-digests.js";

/* A run's records have placeholders for the slow digests of secrets. The ledger gets the digests themselves. */

const DIGEST_NAMES: ReadonlySet<string> = new Set([
  "declared",
  "seen",
  "dropped",
  "before",
  "sent",
  "digest",
]);

type Change = (digest: string) => string;

/** A claim, an intent or a `Filled` with its placeholders changed. It is the same object if it has none. */
function changed<T extends object>(holder: T, change: Change): T {
  let result = holder;
  for (const name of DIGEST_NAMES) {
    const digest: string | undefined = Reflect.get(holder, name) as string | undefined;
    if (isPlaceholder(digest)) result = { ...result, [name]: change(digest) };
  }
  return result;
}

function mapValues<T>(map: Readonly<Record<string, T>>, change: (value: T) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value)]));
}

function mapPlaceholders(record: ResourceRecord, change: Change): ResourceRecord {
  const inClaims = (claim: Claim | undefined): Claim | undefined =>
    mapClaims(claim, (each) => changed(each, change));
  const inIntent = (intent: Intent): Intent =>
    Object.assign({}, changed(intent, change), {
      claim: inClaims(intent.claim),
      inside: intent.inside?.map(inIntent),
    });
  return {
    ...record,
    filled: mapValues(record.filled, (filled) => changed(filled, change)),
    keptRemovals:
      record.keptRemovals && mapValues(record.keptRemovals, (digest) => changed({ digest }, change).digest),
    holdings: record.holdings.map((holding) => ({
      ...holding,
      claims: inClaims(holding.claims),
      intent: holding.intent && inIntent(holding.intent),
    })),
  };
}

export function placeholdersIn(record: ResourceRecord): Set<string> {
  const found = new Set<string>();
  mapPlaceholders(record, (placeholder) => (found.add(placeholder) ? placeholder : ""));
  return found;
}

/**
 * The digest of a list's entry is needed only by the run that sends it, which has the placeholder. A run that settles
 * the intent later tries a missing entry again. For a site's new settings, this saves every second slow digest.
 */
function withoutSentEntries(intent: Intent): Intent {
  const inside = intent.inside?.map(withoutSentEntries);
  const isEntry =
    intent.action === "writes" && intent.claim.kind === "entry" && typeof intent.at !== "string";
  return isEntry && isPlaceholder(intent.sent)
    ? { ...intent, sent: undefined, inside }
    : { ...intent, inside };
}

/** The same record as the ledger stores it, with each placeholder replaced by its digest. */
export async function withoutPlaceholders(given: ResourceRecord, slow: SlowDigests): Promise<ResourceRecord> {
  if (!slow.hasPlaceholders) return given;
  const holdings = given.holdings.map((each) =>
    each.intent ? { ...each, intent: withoutSentEntries(each.intent) } : each,
  );
  const record = { ...given, holdings };
  const placeholders = [...placeholdersIn(record)];
  if (placeholders.length === 0) return record;
  const pairs = placeholders.map(async (placeholder) => {
    const source = slow.sourceOf(placeholder);
    return [placeholder, source ? await slow.compute(source) : placeholder] as const;
  });
  const digests = new Map(await Promise.all(pairs));
  return mapPlaceholders(record, (placeholder) => digests.get(placeholder) ?? placeholder);
}
