import { ancestorsOf, idKey } from "../ids.js";
import { memberOf } from "../json.js";
import type { StackIndex } from "../ledger/records.js";
import type { Spot } from "../ownership/spot.js";
import { labelOf } from "../ownership/standing.js";
import type { Refusal } from "../plan.js";
import type { Job } from "./job.js";
import { deletionQuestion, type Obstacles } from "./obstacles.js";

/** What the run does with the stack's other documents. */
export interface Neighbours {
  /** The keys of those that it deletes. */
  readonly deleted: ReadonlySet<string>;
  /** The keys of those that it would delete, if they could go without their parent. */
  readonly abandoned: ReadonlySet<string>;
  /** The ids of those that it still declares. */
  readonly declared: readonly string[];
  /** The ids of those that `retainOnDelete` keeps. */
  readonly retained: readonly string[];
  /** The ids of those that `protect` keeps. */
  readonly protected: readonly string[];
}

const byAncestor = new WeakMap<object, Map<string, string[]>>();

/** Those of some ids that lie inside a document. Every deletion of a run asks the same lists. */
function within(ids: readonly string[] | StackIndex["resources"], outer: string): readonly string[] {
  let index = byAncestor.get(ids);
  if (!index) {
    index = new Map();
    byAncestor.set(ids, index);
    for (const id of Array.isArray(ids) ? ids : Object.keys(ids)) {
      for (const key of ancestorsOf(id)) index.get(key)?.push(id) ?? index.set(key, [id]);
    }
  }
  return index.get(idKey(outer)) ?? [];
}

/** The ids of the entries that this stack brought. A list in a document may show documents that lie inside it. */
export function broughtIds(spot: Spot): string[] {
  const [id, name] = ["id", "name"].map((field) => memberOf(spot.live, field));
  const isOwn = spot.isEntry && spot.mine?.brought && !spot.mine.retain;
  // An entry with no name only refers to something.
  const own = isOwn && typeof id === "string" && name ? [id] : [];
  return spot.mine?.inside ? [...own, ...spot.children.flatMap(broughtIds)] : own;
}

/** What stands against deleting a document, on account of the other documents that would go with it. */
export async function contentsObstacles(
  { job, brought }: { readonly job: Job; readonly brought: readonly string[] },
  neighbours: Neighbours,
): Promise<Partial<Obstacles>> {
  const { target, session } = job;
  const { id } = target;
  const [contents, stacks] = await Promise.all([session.provider.contents(target), session.otherStacks()]);
  const refusals = stacks.flatMap((index): Refusal[] => {
    const [inner] = within(index.resources, id);
    const owner = labelOf(index, session.stack.subscriptionId);
    const reason = `Stack "${owner}" declares ${inner}, which lies inside it. Remove that from the stack first.`;
    return inner ? [{ id, path: [], owner, reason }] : [];
  });
  const isRecreated = job.declarations.length > 0;
  const own = isRecreated ? undefined : within(neighbours.declared, id)[0];
  if (own) {
    const reason = `This stack still declares ${own}, which lies inside it. Remove that too, or declare this as existing.`;
    refusals.push({ id, path: [], reason });
  }
  for (const inner of own ? [] : within(neighbours.protected, id)) {
    const reason = `Deleting it would delete ${inner}, which is protected. Deploy that once without protect.`;
    refusals.push({ id, path: [], reason });
  }
  const present = new Set(contents.ids.map(idKey));
  const declaredInside = within(neighbours.declared, id).filter((inner) => present.has(idKey(inner)));
  for (const each of isRecreated ? [id, ...declaredInside] : []) {
    const held = session.provider.describe({ id: each, version: undefined }).nameHeldAfterDeletion;
    const what = each === id ? "the resource" : each;
    const reason = `Recreating it would delete ${what}, which could not be created again. ${held} Declare one with another name instead.`;
    if (held) refusals.push({ id, path: [], reason });
  }
  if (refusals.length > 0) return { refusals };
  const lost = new Map(
    [...within(neighbours.retained, id), ...contents.ids].map((inner) => [idKey(inner), inner]),
  );
  const reason = "Deleting it would delete this too, which the run is not meant to remove.";
  const meant = [neighbours.deleted, neighbours.abandoned, new Set(brought.map(idKey))];
  const strangers = [...lost].filter(([key]) => !meant.some((keys) => keys.has(key))).sort();
  const unknown = contents.unlisted.map(({ list, cause }) =>
    deletionQuestion(
      job,
      `Deleting it would delete all that is here, which cannot be listed (${cause}).`,
      list,
    ),
  );
  return { questions: [...strangers.map(([, inner]) => deletionQuestion(job, reason, inner)), ...unknown] };
}
