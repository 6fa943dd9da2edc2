import type { Path } from "../base/path.js";
import type { Schema } from "../base/schema.js";
import type { Declared } from "../tree/declared.js";
import type { Field } from "../tree/field.js";
import { schemaAt, segmentKey } from "../tree/list-keys.js";
import type { ReceiptChange } from "./receipt.js";

function node(at: Declared["at"], kind: Declared["kind"], value?: Declared["value"]): Declared {
  return {
    at,
    kind,
    value,
    inside: new Map(),
    exclusive: false,
    isSingleReplace: false,
    initial: false,
    secret: false,
    adopt: false,
  };
}

/** The earlier values as a tree of declarations, so that they line up with live and with claims as a program's do. */
export function declareEarlier(changes: readonly ReceiptChange[], schema: Schema): Declared {
  const root = node("", "object");
  for (const { path, before } of changes) {
    let [outer, place] = [root, schema];
    for (const [depth, at] of path.entries()) {
      const key = segmentKey(at, place);
      const next = path[depth + 1];
      const container = typeof next === "string" ? "object" : "list";
      const made =
        next === undefined
          ? node(at, before === undefined ? "absent" : "value", before)
          : node(at, container);
      const inner = outer.inside.get(key) ?? made;
      outer.inside.set(key, inner);
      [outer, place] = [inner, schemaAt(at, place)];
    }
  }
  return root;
}

/** The field at a path that `declareEarlier` was given. */
export function declaredAt(field: Field, [at, ...rest]: Path): Field | undefined {
  if (at === undefined) return field;
  const declared = field.declared?.inside.get(segmentKey(at, field.schema));
  const child = field.children.find((each) => declared && each.declared === declared);
  return child && declaredAt(child, rest);
}
