import type { Shape } from "../catalogue/catalogue.js";
import type { Place } from "./place.js";

/** A place that the catalogue knows, with its pattern less `properties`, such as `logs[].enabled`. */
export interface KnownPlace {
  readonly pattern: string;
  readonly place: Place;
}

/** An SDK often types a reference as the whole resource that it points to, though only its `id` is ever sent. */
function isReference(shape: Shape, list: Place | undefined): boolean {
  if (shape.kind !== "object" || !shape.fields.has("id")) return false;
  const key = list?.key ?? list?.preferredKeys?.[0];
  return shape.fields.has("location") || (list ? String(key) === "id" : shape.fields.has("etag"));
}

function* placesIn(
  place: Place,
  pattern: string,
  above: readonly Shape[],
  list?: Place,
): Generator<KnownPlace> {
  const { shape } = place;
  if (!shape || above.includes(shape)) return;
  yield { pattern, place };
  if (place.readOnly || (above.length > 0 && isReference(shape, list))) return;
  const trail = [...above, shape];
  const below = (name: string): string => (pattern ? `${pattern}.${name}` : name);
  if (shape.kind === "list") yield* placesIn(place.entry(), `${pattern}[]`, trail, place);
  if (shape.kind === "map") yield* placesIn(place.member("*"), below("*"), trail);
  for (const { name, shape: inner } of shape.kind === "object" ? shape.fields.values() : []) {
    const isEnvelope = name === "properties" && inner.kind === "object";
    yield* placesIn(place.member(name), isEnvelope ? pattern : below(name), trail);
  }
}

/** Every place of a type that the catalogue knows, outermost first. It stops at what is read-only, and at references. */
export function knownPlaces(root: Place): KnownPlace[] {
  return [...placesIn(root, "", [])];
}
