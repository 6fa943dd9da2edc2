import type { Guard, Path, Plan } from "graft-iac";
import type { Contents } from "../estate/bodies.js";
import { idOf, isGrant, isWithin, type Place, resourceAt, resourceOf } from "../estate/places.js";

/** Where something is, as the names that lead to it from its resource. `properties` is left out. */
type Address = readonly string[];

const plain = (names: readonly string[]): Address =>
  names.map((name) => name.toLowerCase()).filter((name) => name !== "properties");

function addressOf({ lineage }: Place): Address {
  const inside = lineage.slice(0, -1).reverse();
  return plain(inside.flatMap(({ path, name }) => (path[0] === "" ? [name] : path)));
}

/** Whether a place lies at, in or around what a plan shows at `path` of the resource `id`. */
function isShown(place: Place, id: string, path: Path): boolean {
  const resource = resourceAt(id);
  if (!resource) return false;
  if (resource !== resourceOf(place)) return path.length === 0 && isWithin(place.key, resource.key);
  const child = isGrant(resource) ? [] : id.slice(idOf(resource).length).split("/").slice(1);
  const shown = plain([
    ...child,
    ...path.flatMap((each) => (typeof each === "string" ? each : Object.values(each).map(String))),
  ]);
  // A plan masks the member of a set that is made from a secret.
  return addressOf(place).every(
    (name, at) => at >= shown.length || [name, "(secret)"].includes(shown[at] ?? ""),
  );
}

/** Whether the guard is on a resource that would go with another. It then gives that resource's id as its live value. */
const isOnInner = (guard: Guard): guard is Guard & { live: string } =>
  guard.path.length === 0 && typeof guard.live === "string" && guard.live.startsWith("/subscriptions/");

/** A typed yes. It covers the values that the plan's overwrite guards showed, and none that came later. */
export class Approval {
  readonly #guards: readonly Guard[];
  readonly #seen: readonly Contents[];

  /** `seen` is what was live when the run began, and when it asked. */
  constructor({ guards }: Plan, seen: readonly Contents[]) {
    this.#guards = guards.filter(({ kind }) => kind === "overwrite");
    this.#seen = seen;
  }

  covers(place: Place, text: string | undefined): boolean {
    const wasSeen = this.#seen.some((live) => live.get(place) === text);
    return this.#guards.some((guard) => {
      // A yes to the loss of a whole resource is a yes to all that is in it.
      if (isOnInner(guard)) return isShown(place, guard.live, []);
      // A guard such as "this deletes everything" shows none of the resource's values.
      return (
        wasSeen &&
        (guard.path.length > 0 ? isShown(place, guard.id, guard.path) : place === resourceAt(guard.id))
      );
    });
  }
}

/** Whether a plan tells of a change to the place. */
export function shows({ resources }: Plan, place: Place): boolean {
  return resources.some(({ id, action, changes }) =>
    action === "update"
      ? changes.some(({ path }) => isShown(place, id, path))
      : action !== "none" && action !== "release" && isShown(place, id, []),
  );
}
