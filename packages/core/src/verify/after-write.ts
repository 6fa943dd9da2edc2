import { isList, isObject, type Json } from "../base/json.js";
import { MASK } from "../base/markers.js";
import { type Path, WHOLE_VALUE } from "../base/path.js";
import { printedPath } from "../base/patterns.js";
import type { SideEffect } from "../base/plan.js";
import type { Edit, Live } from "../base/provider.js";
import type { Schema } from "../base/schema.js";
import { alignParts, comparableText, isAbsent, type Version } from "../tree/diff.js";
import { intendedDocument } from "./intended.js";

/** A call that the service has carried out, with the reads on each side of it. */
export interface CompletedCall {
  readonly schema: Schema;
  readonly before: Live | undefined;
  readonly after: Live | undefined;
  /** Every edit that the run may make to this document, whichever call carries it. */
  readonly permitted: readonly Edit[];
  /** Whether the program or the ledger marks a place of `before` as secret. The schema's own marks count anyway. */
  isSecret(path: Path): boolean;
}

interface Loss {
  readonly path: Path;
  readonly schema: Schema;
  readonly before: Json;
  readonly after: Version;
}

/**
 * Whether a scalar, or a list with no key, is gone. A value that has become the service's default counts, as does a
 * switch that has flipped, since its default may not be known. Other changes are mostly times and derived values.
 */
function isLost(before: Json, after: Version, schema: Schema): boolean {
  if (after === undefined || isAbsent(after, schema) || schema.isDefault(after)) return true;
  if (typeof before === "boolean") return after === !before;
  return isList(before) && isList(after) && after.length < before.length;
}

function lossesIn(
  [before, intended, after]: readonly Version[],
  schema: Schema,
  path: Path,
  isRevealed: boolean,
): Loss[] {
  if (before === undefined || before === null || intended === undefined || before === after) return [];
  const isUnread = schema.hidden === "never" || (schema.hidden === "fetch" && !isRevealed);
  if (isUnread || schema.readOnly || schema.volatile || schema.mayOmit?.(before)) return [];
  const loss = [{ path, schema, before, after: after ?? undefined }];
  const isEntry = typeof path.at(-1) === "object" || schema.keepsEmpty === true;
  if (isEntry && (after ?? null) === null) return schema.isDefault(before) ? [] : loss;
  if (!isEntry && path.length > 0 && (isAbsent(before, schema) || schema.isDefault(before))) return [];
  const parts = alignParts([before, intended, after], schema);
  if (parts)
    return parts.flatMap((part) => lossesIn(part.versions, part.schema, [...path, part.segment], isRevealed));
  const wasToStay =
    before === intended || comparableText(before, schema) === comparableText(intended, schema);
  return wasToStay && isLost(before, after, schema) ? loss : [];
}

/** A value as a person may see it: secrets masked, and without what is read-only or empty. */
function displayed(value: Json, schema: Schema, path: Path, isSecret: CompletedCall["isSecret"]): Json {
  if (schema.secret || isSecret(path)) return MASK;
  if (typeof value !== "object" || value === null) return value;
  const parts = alignParts([value], schema)?.map(({ segment, schema, versions }) => ({
    segment,
    schema,
    item: versions[0],
  }));
  const byPosition = isList(value)
    ? value.map((item, index) => ({ segment: { index }, schema: schema.entry(), item }))
    : [];
  const shown = (parts ?? byPosition)
    .filter(({ schema, item }) => isList(value) || !(schema.readOnly || isAbsent(item, schema)))
    .map(
      ({ segment, schema, item }) =>
        [segment, displayed(item ?? null, schema, [...path, segment], isSecret)] as const,
    );
  return isObject(value) ? Object.fromEntries(shown) : shown.map(([, item]) => item);
}

/**
 * The check after a call: the values that were there, were not to change, and are gone in the read-back. It needs no
 * knowledge of the type, so it also works where a provider's beliefs about the service are wrong.
 */
export function findSideEffects({ schema, before, after, permitted, isSecret }: CompletedCall): SideEffect[] {
  if (!before || !after) return [];
  const versions = [before.value, intendedDocument(before.value, permitted, schema), after.value];
  return lossesIn(versions, schema, [], before.revealed && after.revealed).map((loss) => {
    const old = displayed(loss.before, loss.schema, loss.path, isSecret);
    // What is left of a list that holds a secret may have moved to another position, so all of it is masked.
    const hasSecret = JSON.stringify(old).includes(MASK);
    const isGone = loss.after === undefined || isAbsent(loss.after, loss.schema);
    const now = isGone
      ? undefined
      : hasSecret
        ? MASK
        : displayed(loss.after ?? null, loss.schema, loss.path, isSecret);
    const path = loss.path.map((segment) =>
      hasSecret && typeof segment === "object" && WHOLE_VALUE in segment ? { [WHOLE_VALUE]: MASK } : segment,
    );
    return { path, before: old, after: now };
  });
}

/** The warning for a side effect. It gives the old value, so that a person can put it back. */
export function sideEffectWarning({ path, before, after }: SideEffect): string {
  const state = after === undefined ? "is gone" : `is ${JSON.stringify(after)}`;
  return (
    `Side effect: ${printedPath(path)} ${state} after the write, which was not meant to change it. ` +
    `It was ${JSON.stringify(before)}. If you need that value, set it again.`
  );
}
