import { GraftError } from "../errors.js";
import { idKey } from "../ids.js";
import { holdsFrozen, sharers } from "../ownership/belonging.js";
import { shownAs } from "../ownership/shown.js";
import type { Spot } from "../ownership/spot.js";
import { formatPath, type Path } from "../path.js";
import { hasUnknown } from "../plan.js";
import type { Address, Problem } from "../provider.js";
import type { Pass, Scene } from "./pass.js";

/** The spots of the resources in a scene that an option names. */
export function namedIn({ job, root }: Scene, addresses: readonly Address[]): Spot[] {
  const here = addresses.filter(({ document }) => idKey(document) === idKey(job.target.id));
  return here.flatMap(({ path }) => root.find(path) ?? []);
}

export function liesIn(spot: Spot, outer: Spot): boolean {
  return spot.key === outer.key || spot.key.startsWith(`${outer.key}/`);
}

function isInChild(spot: Spot): boolean {
  return spot.parent !== undefined && (spot.schema.child === true || isInChild(spot.parent));
}

/** The keys of the resources that `recreate` names and that need it. Any other change of a fixed value is an error. */
export function doomedIn({ scene, findings }: Pass): Set<string> {
  const doomed = new Set<string>();
  for (const { spot, before, after } of findings.edits) {
    const isFixed = after === undefined ? holdsFrozen(spot) : spot.frozen;
    if (!isFixed || hasUnknown(after)) continue;
    const named = namedIn(scene, scene.job.session.recreate).filter((outer) => liesIn(spot, outer));
    const resource = named.find(({ declared }) => declared && !declared.existing);
    if (resource) {
      doomed.add(resource.key);
      continue;
    }
    const [from, to] = [before, after].map((value) => JSON.stringify(shownAs(spot, value)) ?? "nothing");
    const id = isInChild(spot) ? "and the child's id" : scene.job.target.id;
    const held = isInChild(spot) ? undefined : scene.job.type.nameHeldAfterDeletion;
    const recreation = held
      ? `It cannot be recreated. ${held} To replace it, declare one with another name.`
      : `To delete the resource with all its data and create it again, pass --recreate ${id}.`;
    const way = spot.entry.declared?.existing
      ? "A resource that is declared as existing is never recreated."
      : recreation;
    throw new GraftError("Immutable", `It cannot change in place, from ${from} to ${to}.`, {
      path: spot.path,
      hint: `Declare the live value, or wrap yours in initial(). ${way}`,
    });
  }
  return doomed;
}

export function checkPresence({ scene, findings }: Pass): void {
  const { root, live } = scene;
  const missing = !live && root.declared?.existing ? root : findings.missing[0];
  if (!missing) return;
  throw new GraftError("NotFound", "It does not exist, and this stack only merges into it.", {
    path: missing.path,
    hint: "Check its name, group and subscription, deploy the stack that creates it first, or declare it with `new`.",
  });
}

/** The rules that the merged document breaks and live does not. */
export function newProblems({ scene, merged, writes }: Pass): readonly Problem[] {
  const { type } = scene.job;
  const problems = writes && merged ? type.check(merged) : [];
  if (problems.length === 0 || !scene.live) return problems;
  const old = new Set(type.check(scene.live.value).map(({ message }) => message));
  return problems.filter(({ message }) => !old.has(message));
}

function ownersAt({ root, job }: Scene, path: Path): string {
  const spot = root.find(path);
  const mine = spot?.declared || spot?.mine ? [job.session.stack.name] : [];
  const stacks = [...mine, ...(spot ? sharers(spot).map(({ stack }) => stack) : [])];
  const owners = stacks.map((name) => `stack "${name}"`).join(" and ");
  return `${formatPath(path)} ${owners ? `belongs to ${owners}` : "was set outside Graft"}`;
}

export function checkRules(pass: Pass): void {
  const problems = newProblems(pass);
  if (problems.length === 0) return;
  const sentences = problems.map(({ message, paths }) => {
    const owners = paths.map((path) => ownersAt(pass.scene, path)).join("; ");
    return owners ? `${message} (${owners}.)` : message;
  });
  const spots = problems.flatMap(({ paths }) => paths.map((path) => pass.root.find(path)));
  const awaitsRemoval =
    pass.findings.options.remove === "nothing" && spots.some((spot) => spot?.mine && !spot.declared);
  const hint = awaitsRemoval
    ? "This resource is written in several steps, and only the last one removes anything. Deploy the removal first."
    : "Change this stack's part, or ask the other owner to change theirs.";
  throw new GraftError("InvalidMerge", sentences.join(" "), { path: problems[0]?.paths[0], hint });
}
