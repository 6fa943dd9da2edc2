import type { Scalar } from "#core";

/** Gives one form for all the values that Azure treats as the same. */
export type Spelling = (value: Scalar) => Scalar;

/** A spelling that changes text only. */
export function ofText(change: (text: string) => Scalar): Spelling {
  return (value) => (typeof value === "string" ? change(value) : value);
}

/** Each spelling in turn. */
export function chain(...spellings: readonly Spelling[]): Spelling {
  return (value) => spellings.reduce((current, spelling) => spelling(current), value);
}

/** The user's own data: every character counts, and `8080` is `"8080"`. */
export const verbatim: Spelling = (value) => (value === null ? value : String(value));

export const caseless: Spelling = ofText((text) => text.toLowerCase());

/** `North Central US (Stage)` is `northcentralusstage`. */
export const location: Spelling = ofText((text) => text.toLowerCase().replace(/[\s()]/g, ""));

/** For a place that may as well hold a folder or a URL: only what is named like a region counts as one. */
export const locationIfRegion: Spelling = ofText((text) =>
  /^[a-z\d ()]+$/i.test(text) && /east|west|north|south|central/i.test(text) ? location(text) : text,
);

const ID_OR_GUID = /^\/(?:subscriptions|providers)\/|^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

export const identifier: Spelling = ofText((text) => (ID_OR_GUID.test(text) ? text.toLowerCase() : text));

/** Every character of a secret counts. Only a resource id, which some services keep secret, has no case. */
export const ofSecret: Spelling = chain(
  ofText((text) => (/^\/subscriptions\//i.test(text) ? text.toLowerCase() : text)),
  verbatim,
);

/** `"80"` is `80`, and `".5"` is `0.5`. */
export const number: Spelling = ofText((text) =>
  /^[+-]?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : text,
);

/** As `number`, where the text may also be a version or a code: `"1.10"` and `"007"` stay text. */
export const numberIfPlain: Spelling = ofText((text) =>
  Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text,
);

export const boolean: Spelling = ofText((text) =>
  /^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : text,
);

const INSTANT = /^(\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?$/;

/** To the second, in UTC: services add and drop fractions and zones. */
export const instant: Spelling = ofText((text) => {
  const [, clock, zone = "Z"] = INSTANT.exec(text) ?? [];
  const time = clock ? Date.parse(clock + zone) : Number.NaN;
  return Number.isNaN(time) ? text : new Date(time).toISOString();
});

const DURATION =
  /^P(?=.*\d)(?:(\d+)Y)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;
const SECONDS = [365 * 86_400, 7 * 86_400, 86_400, 3600, 60, 1];

/** `P1Y` comes back as `P365D`. A duration with months has no fixed length, and stays as it is. */
export const duration: Spelling = ofText((text) => {
  const parts = DURATION.exec(text)?.slice(1);
  if (!parts) return text;
  return `PT${SECONDS.reduce((sum, unit, index) => sum + unit * Number(parts[index] ?? 0), 0)}S`;
});

const QUANTITY = /^(\d+\.?\d*|\.\d+)([KMGT])i$/;

/** `.5Gi`, `0.50Gi` and `512Mi` are all `0.5Gi`. */
export const quantity: Spelling = ofText((text) => {
  const [, amount, unit] = QUANTITY.exec(text) ?? [];
  return unit ? `${Number(amount) * 1024 ** ("KMGT".indexOf(unit) - 2)}Gi` : text;
});

/** Services that take XML indent it in their own way. */
export const markup: Spelling = ofText((text) => {
  const trimmed = text.trim();
  if (!trimmed.startsWith("<") || !trimmed.endsWith(">")) return text;
  return trimmed.replace(/>\s+</g, "><").replaceAll(" />", "/>");
});

/** A set inside one string, such as `Logging, Metrics`. */
export const commaSet: Spelling = ofText((text) =>
  text
    .split(",")
    .map((member) => member.trim().toLowerCase())
    .sort()
    .join(","),
);

/** `203.0.113.7/32` is `203.0.113.7`. */
export const addressRange: Spelling = ofText((text) => text.replace(/^([\d.]+)\/32$/, "$1").toLowerCase());

/** `Example.com.` is `example.com`. */
export const hostName: Spelling = ofText((text) => text.replace(/(?<=.)\.$/, "").toLowerCase());
