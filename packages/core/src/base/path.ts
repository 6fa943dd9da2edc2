import type { Scalar } from "./json.js";
import { displayScalar } from "./markers.js";

/** Picks one entry of a list by its key fields: `{ name: "web" }`. A member of a set is `{ "": value }`. */
export type Selector = Readonly<Record<string, Scalar>>;
/** One step into a document: a property name, a map key, or an entry of a list. */
export type Segment = string | Selector;
/** A place in a resource, in the shape of its REST body. The empty path is the resource itself. */
export type Path = readonly Segment[];

/** The field of a selector that stands for the entry's whole value. */
export const WHOLE_VALUE = "";

const PLAIN_NAME = /^[A-Za-z_$][\w$-]*$/;

/** A selector as a plan shows it, since an entry's key may not be known yet. */
export function displaySelector(selector: Selector): Selector {
  return Object.fromEntries(Object.entries(selector).map(([field, value]) => [field, displayScalar(value)]));
}

function formatSelector(selector: Selector): string {
  const fields = Object.entries(displaySelector(selector));
  const text = ([field, value]: [string, Scalar]): string =>
    fields.length === 1 && (field === "name" || field === WHOLE_VALUE) ? String(value) : `${field}=${value}`;
  return `[${fields.map(text).join(", ")}]`;
}

/** A path as text for people, such as `properties.subnets[shop].properties.addressPrefix`. */
export function formatPath(path: Path): string {
  return path
    .map((segment, index) => {
      if (typeof segment !== "string") return formatSelector(segment);
      if (!PLAIN_NAME.test(segment)) return `[${JSON.stringify(segment)}]`;
      return index === 0 ? segment : `.${segment}`;
    })
    .join("");
}
