import { anyClaim, enforces } from "../tree/claim.js";
import type { Field } from "../tree/field.js";

/**
 * The field whose claim lets the stack undo somebody else's change at `field` with no guard: the field itself, or the
 * `replace` or `upsert` entry around it. `policy` is what the program now asks for at `field`.
 */
export function enforcerOf(field: Field, policy: "exclusive" | "absent"): Field | undefined {
  const { mine, parent, exemption, schema } = field;
  if (mine) return (policy === "absent" ? mine.kind === "absent" : mine.exclusive) ? field : undefined;
  // A replace() reaches into a hidden place only through a claim there, which shows that some run has read the place.
  const isHidden = schema.hidden !== undefined && parent?.schema.hidden === undefined;
  return parent && !exemption && !isHidden ? enforcerOf(parent, "exclusive") : undefined;
}

/** The keys of the fields at which the stack's claims enforce something. */
export function enforcingFields(root: Field): Set<string> {
  const keys = new Set<string>();
  const visit = (field: Field): void => {
    if (field.mine && enforces(field.mine)) keys.add(field.key);
    if (field.mine?.inside) for (const child of field.children) visit(child);
  };
  if (anyClaim(root.mine, enforces)) visit(root);
  return keys;
}
