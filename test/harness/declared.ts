import type { Stack } from "graft-iac";
import type { StoredValue } from "./stored-values.js";

/** A value or a policy in a program's arguments. All text is in lower case. */
export interface Statement {
  /** The resource's id, unless it comes from an output. */
  readonly id: string | undefined;
  /** The members and entry names that lead to it. */
  readonly path: readonly string[];
  /** For a value. The resource itself has the text `exists`, and an output has none. */
  readonly text?: string;
  /** `exclusive` is a `replace`, `upsert` or `absent`. `overwrite` is a `replace` of a single value. */
  readonly kind: "value" | "exclusive" | "overwrite";
  readonly adopts: boolean;
}

/** The SDK's names that differ from the REST body's in more than case. */
const REST_NAMES: Record<string, string> = { networkruleset: "networkacls" };
/** Tests of the limits declare values that contain themselves. */
const DEEPEST = 50;
const isOutput = (value: object): boolean =>
  Object.getPrototypeOf(value) === null && Reflect.ownKeys(value).length === 0;

/** What a stack's program says. It reads the arguments as the program passed them, and calls nothing of Graft's. */
export function statementsOf(stack: Stack): Statement[] {
  const found: Statement[] = [];
  for (const { id, body, adopt } of Reflect.get(stack, Symbol.for("graft.stack")).declarations) {
    const resource = { id: typeof id === "string" ? id.toLowerCase() : undefined, adopts: adopt === true };
    const visit = (path: string[], value: unknown): void => {
      if (value === undefined || value === null || path.length > DEEPEST) return;
      if (typeof value !== "object") {
        found.push({ ...resource, path, kind: "value", text: String(value).toLowerCase() });
      } else if (isOutput(value) || typeof value === "function") {
        found.push({ ...resource, path, kind: "value" });
      } else if (Symbol.for("graft.marked") in value) {
        const { mark, value: inner } = value as { mark: string; value: unknown };
        const isSingle = typeof inner !== "object" || (inner !== null && isOutput(inner));
        if (mark === "temporary" || (mark === "replace" && isSingle))
          found.push({ ...resource, path, kind: "overwrite" });
        else if (["replace", "upsert", "absent"].includes(mark))
          found.push({ ...resource, path, kind: "exclusive" });
        if (mark !== "initial" && mark !== "absent") visit(path, inner);
      } else if (Array.isArray(value)) {
        for (const entry of value) {
          const { name } = entry?.value?.name ? entry.value : (entry ?? {});
          visit(typeof name === "string" ? [...path, name.toLowerCase()] : path, entry);
        }
      } else {
        for (const [member, inner] of Object.entries(value)) {
          const name = member.toLowerCase();
          if (path.at(-1) === "userassignedidentities" && !inner?.mark) visit(path, name);
          else visit(name === "properties" ? path : [...path, REST_NAMES[name] ?? name], inner);
        }
      }
    };
    visit([], "exists");
    visit([], body);
  }
  return found;
}

/** Whether a stored value lies at or under a statement's place. A child counts as an entry of its parent. */
export function covers({ id, path }: Statement, value: StoredValue): boolean {
  const segments = (...parts: readonly string[]): string[] => parts.flatMap((part) => part.split("/"));
  const wanted = segments(id ?? "", ...path).filter((name) => name !== "" && name !== "config");
  let matched = 0;
  // The stored path has levels that the SDK's shape leaves out, such as `properties`.
  for (const name of segments(value.id, ...value.path, value.text)) if (name === wanted[matched]) matched++;
  return matched === wanted.length;
}

/** Whether a statement declares that very value. An entry counts as declared by its name. */
export function declares(statement: Statement, value: StoredValue): boolean {
  if (statement.kind !== "value") return false;
  if (value.path.length === 0 && statement.path.at(-1) === "name")
    return covers({ ...statement, path: statement.path.slice(0, -1) }, value);
  return (statement.text ?? value.text) === value.text && covers(statement, value);
}
