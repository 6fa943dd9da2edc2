import type { Change, Guard, Json, Path, Plan } from "graft-iac";
import { shortId } from "../short-id.js";

/** The REST body wraps most of a resource, and of each child, in this. Typed programs leave it out. */
const ENVELOPE = "properties";
const ID_IN_TEXT = /\/subscriptions\/[^/\s]+\/resourceGroups\/\S*[^\s.,:]/gi;

type JsonObject = Readonly<Record<string, Json>>;

function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether the path ends at a resource or an entry, which is where an envelope stands. */
function hasEnvelope(path: Path): boolean {
  return typeof path.at(-1) !== "string";
}

/** An entry's members beside its envelope's, unless that would hide one. */
function unwrapped(entry: JsonObject): JsonObject {
  const { [ENVELOPE]: inner, ...outer } = entry;
  const canUnwrap = isObject(inner) && !Object.keys(inner).some((name) => Object.hasOwn(outer, name));
  return canUnwrap ? { ...outer, ...inner } : entry;
}

/** Shortens paths and values for people: no envelopes, and short ids in one subscription. JSON output stays whole. */
export class Abridger {
  constructor(private readonly subscriptionId: string | undefined) {}

  path(path: Path): Path {
    const isEnvelope = (at: number): boolean =>
      path[at] === ENVELOPE && at < path.length - 1 && hasEnvelope(path.slice(0, at));
    return path.flatMap((step, at): Path => {
      if (typeof step === "string") return isEnvelope(at) ? [] : [this.#id(step)];
      const fields = Object.entries(step).map(([name, key]) => [
        name,
        typeof key === "string" ? this.#id(key) : key,
      ]);
      return [Object.fromEntries(fields)];
    });
  }

  /** The value that stands at a path. */
  value(path: Path, value: Json | undefined): Json | undefined {
    return value === undefined ? undefined : this.#json(value, hasEnvelope(path));
  }

  /** A change, or a side effect. */
  change<T extends Omit<Change, "cause">>(change: T): T {
    const { path, before, after } = change;
    return {
      ...change,
      path: this.path(path),
      before: this.value(path, before),
      after: this.value(path, after),
    };
  }

  /** A guard, or a value that --keep-changed leaves. */
  disagreement<T extends Pick<Guard, "path" | "live" | "declared">>(each: T): T {
    const { path, live, declared } = each;
    return {
      ...each,
      path: this.path(path),
      live: this.value(path, live),
      declared: this.value(path, declared),
    };
  }

  /** A sentence of the library's, which may name resources. */
  text(text: string): string {
    return text.replace(ID_IN_TEXT, (id) => shortId(id, this.subscriptionId));
  }

  /** The dots tell a shortened id from text that only looks like one. */
  #id(text: string): string {
    const short = shortId(text, this.subscriptionId);
    return short === text ? text : `…/${short}`;
  }

  #json(value: Json, isEntry: boolean): Json {
    if (typeof value === "string") return this.#id(value);
    if (Array.isArray(value)) return value.map((entry) => this.#json(entry, true));
    if (!isObject(value)) return value;
    const members = Object.entries(isEntry ? unwrapped(value) : value);
    return Object.fromEntries(members.map(([name, member]) => [this.#id(name), this.#json(member, false)]));
  }
}

/** The plan as people read it. */
export function abridged(plan: Plan): Plan {
  const short = new Abridger(plan.subscriptionId);
  return {
    ...plan,
    resources: plan.resources.map((resource) => ({
      ...resource,
      changes: resource.changes.map((change) => short.change(change)),
      ownership: resource.ownership?.map((each) => ({ ...each, path: short.path(each.path) })),
      // Nobody wonders whether a resource keeps its location.
      kept: resource.kept
        .filter(({ path }) => path[0] !== "location")
        .map(({ path, owners }) => ({ path: short.path(path), owners })),
      left: resource.left?.map((each) => short.disagreement(each)),
      notCompared: resource.notCompared.map((path) => short.path(path)),
      warnings: resource.warnings.map((warning) => short.text(warning)),
    })),
    guards: plan.guards.map((guard) => ({
      ...short.disagreement(guard),
      reason: short.text(guard.reason),
    })),
    refusals: plan.refusals.map((refusal) => ({
      ...refusal,
      path: short.path(refusal.path),
      reason: short.text(refusal.reason),
    })),
  };
}
