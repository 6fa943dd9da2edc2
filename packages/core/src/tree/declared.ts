import type { Json } from "../base/json.js";
import { NOT_KNOWN } from "../base/markers.js";
import type { Share } from "../base/ownership.js";
import type { Segment } from "../base/path.js";
import type { Choice } from "../values/marked.js";

/** What a declaration says of a resource as a whole. */
export interface ResourceFlags {
  /** The stack never creates or deletes it. A list entry in `existing()` has this too. */
  existing?: boolean | undefined;
  protect?: boolean | undefined;
  retain?: boolean | undefined;
  /** It is declared with `onlyIfNotExists`. */
  createOnly?: boolean | undefined;
  mustBeNew?: boolean | undefined;
  share?: Share | undefined;
}

/** A place where the program put a policy around `undefined`. */
export interface EmptyPolicy {
  /** The member's name. An entry of a list has none. */
  readonly name: string | undefined;
  readonly policy: string;
}

/** A place where the program gave an output that turned out to have no value. */
export interface MissingOutput {
  /** The member's name. An entry of a list has none, since its key is missing with it. */
  readonly name: string | undefined;
  /** Names the members that the output could have read, if it failed to find one. */
  readonly hint: string | undefined;
}

/** One place in all that a stack declares of a document, with its policy worked out. */
export interface Declared extends ResourceFlags {
  readonly at: Segment;
  readonly kind: "object" | "list" | "value" | "absent";
  readonly value?: Json | undefined;
  /** Set when `value` is not the real one: only the run can tell it, or it is a secret that is not set. */
  readonly state?: "unknown" | "unset" | undefined;
  readonly inside: Map<string, Declared>;
  /** It lies under `replace` or in an `upsert` entry. What an object or a list does not name is then removed. */
  exclusive: boolean;
  /** A single value in `replace`, such as `image: replace("web:2")`. */
  isSingleReplace: boolean;
  /** It and all inside it are written once, as a whole. */
  initial: boolean;
  secret: boolean;
  adopt: boolean;
  /** A key field of its entry. It comes and goes with the entry, and holds no claim of its own. */
  isKey?: boolean;
  /** It is declared with `onlyIfNotExists`, and the resource exists. It is never written, and its claims are let go. */
  ignored?: boolean;
  /** A whole entry or body inside is an unset secret, so nothing here is known to have left the program. */
  hasUnsetEntry?: boolean;
  /** It is, or is made from, `secret("")`. */
  readonly isEmptySecret?: boolean | undefined;
  /** In a list that is one value and holds an unset secret: the list, with `NOT_KNOWN` in the secret's place. */
  readonly pattern?: Json | undefined;
  /** The outputs with no value that stand directly in this object or list, or anywhere in a list that is one value. */
  missingOutputs?: readonly MissingOutput[] | undefined;
  emptyPolicies?: readonly EmptyPolicy[] | undefined;
  /** A single value in `temporary`. */
  readonly temporary?: boolean | undefined;
  /** It gives way to any other declaration of the same place, as a stack's tag does to a resource's own. */
  readonly yields?: boolean | undefined;
  /** Picks the value, for `freePrefix()` and the like. */
  readonly choose?: Choice["choose"] | undefined;
}

export function anyInside(node: Declared, test: (each: Declared) => boolean): boolean {
  if (test(node)) return true;
  if (node.inside.size > 0) for (const child of node.inside.values()) if (anyInside(child, test)) return true;
  return false;
}

/** Whether a node is claimed as one value, and has a secret in it. */
export function isSecretLeaf(node: Declared): boolean {
  const isWhole = node.initial && !node.ignored;
  return isWhole ? anyInside(node, ({ secret }) => secret) : node.secret && node.inside.size === 0;
}

/** The JSON that a node stands for. An unset secret is left out, or stands as `unset`. */
export function plainValue(node: Declared, unset?: Json): Json | undefined {
  if (node.kind === "absent") return undefined;
  if (node.state === "unset") return unset;
  if (node.kind === "value") return node.value === undefined ? NOT_KNOWN : node.value;
  const members = [...node.inside.values()].flatMap((child) => {
    const value = plainValue(child, unset);
    return value === undefined ? [] : [[child.at, value] as const];
  });
  return node.kind === "list" ? members.map(([, value]) => value) : Object.fromEntries(members);
}
