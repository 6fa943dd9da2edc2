import type { Schema } from "../base/schema.js";

/** The schema of a type about which nothing is known. */
export const PLAIN: Schema = {
  member: () => PLAIN,
  entry: () => PLAIN,
  fieldPath: (field) => [field],
  canonical: (value) => value,
  isDefault: () => false,
};
