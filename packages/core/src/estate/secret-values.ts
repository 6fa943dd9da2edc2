import type { Json, JsonObject } from "../base/json.js";
import type { Path } from "../base/path.js";
import type { Schema } from "../base/schema.js";
import { claimsOf, contextOf } from "../claims/line-up.js";
import type { ResourceRecord } from "../claims/record.js";
import { recordKey } from "../ledger/entries.js";
import { parseEntry } from "../ledger/format.js";
import { RECORD } from "../ledger/record-text.js";
import type { Services } from "../plan/session/session.js";
import { Field } from "../tree/field.js";
import { secretsIn } from "../tree/mask.js";

function textsIn(value: Json): string[] {
  if (value === null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(textsIn) : [String(value)];
}

/** What it takes to line up a resource's body with the ledger's claims. */
export interface ClaimedBody {
  readonly record: ResourceRecord;
  readonly path: Path;
  readonly schema: Schema;
  readonly live: Json;
}

/** `undefined` if there are no claims. The ledger may be bound to any endpoint. */
export async function claimsOnBody(
  { provider, ledger }: Pick<Services, "provider" | "ledger">,
  id: string,
  body: JsonObject,
): Promise<ClaimedBody | undefined> {
  const { document, path } = provider.locate(id);
  const key = recordKey(document);
  const entry = await ledger.read(key);
  if (!entry) return undefined;
  const record = parseEntry(RECORD, entry.text, `${key} in ${ledger.location}`);
  const live = path.reduceRight<Json>(
    (inner, step) => (typeof step === "string" ? { [step]: inner } : [inner]),
    body,
  );
  return { record, path, live, schema: provider.describe({ id: document, version: undefined }).schema };
}

/**
 * The values in a resource's body that some stack declares with `secret()`, as text. The service shows such a value
 * like any other, and only the ledger knows what it is.
 */
export function secretValuesIn(found: ClaimedBody | undefined): Set<string> {
  if (!found) return new Set();
  const { record, live } = found;
  const theirs = claimsOf(record.holdings, undefined);
  const context = contextOf(found, record, undefined);
  // An intent counts too: a run that was killed may have written its secret.
  const intents = [undefined, ...record.holdings.flatMap(({ intent }) => intent ?? [])];
  const roots = intents.map((intent) => Field.root(context, { live, theirs, intent }));
  return new Set(roots.flatMap(secretsIn).flatMap(textsIn));
}
