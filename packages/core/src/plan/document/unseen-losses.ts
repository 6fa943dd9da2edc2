import { idKey } from "../../base/ids.js";
import type { Path } from "../../base/path.js";
import { printedPath } from "../../base/patterns.js";
import type { Route } from "../../base/provider.js";
import { labelOf } from "../../claims/line-up.js";
import { othersOf } from "../../claims/record.js";
import { foreignValues } from "../../claims/who-wrote.js";
import type { Proposal } from "../../rules/proposal.js";
import { isBrought } from "../../tree/claim.js";
import type { Field } from "../../tree/field.js";
import type { DocumentMerge } from "./merge-document.js";

/* A request is built from a read, so it lacks what the read does not show. This file finds where that may cost a value. */

const PERHAPS_SET =
  "Somebody may have set a value here that no read shows, and the write would reset it. Declare it with secret(), or as absent() if there is none.";
const PERHAPS_SET_BY_HAND =
  "No read shows whether there is a secret here. If someone has set one, the write may reset it. Declare it with secret(), or as absent().";

function wiped(path: Path, detail?: string): Proposal {
  return { cause: "withRequest", origin: "unreadable", path, detail };
}

/** The field at a path, or else the nearest one above it. */
function nearest(root: Field, path: Path): Field {
  return root.find(path) ?? nearest(root, path.slice(0, -1));
}

/** Whether the program says that a place has no value: by absent(), or by replacing the list that it lies in whole. */
function isGivenUp(field: Field | undefined): boolean {
  if (!field) return false;
  const { declared } = field;
  const isReplaced =
    declared?.kind === "value" &&
    Array.isArray(declared.value) &&
    (declared.exclusive || declared.isSingleReplace);
  return declared?.kind === "absent" || isReplaced || isGivenUp(field.parent);
}

/** Whether anybody but this stack has had a hand in a document. A tag does not count, as policies add them to everything. */
function hasOtherAuthors(root: Field): boolean {
  const isTag = ({ parent }: Field): boolean => parent?.parent === root && parent.schema.map === true;
  if (!isBrought(root.mine) && !root.context.isBornInOwn) return true;
  const isShared = root.children.some((child) => child.theirs.length > 0 && !child.schema.map);
  return isShared || foreignValues(root).some((value) => value.present && !isTag(value));
}

/** Whether the stack itself has put a value at a place, or around it, that it will not send again. */
function wasWrittenOnce(field: Field | undefined): boolean {
  return field !== undefined && (field.mine?.kind === "initial" || wasWrittenOnce(field.parent));
}

/** The outermost values that a stack has set and read back, and that this read does not show. */
function unshownClaimsOf(stack: string, field: Field): Field[] {
  const claim = field.theirs.find((other) => other.stack === stack)?.claim;
  if (!claim || field.writeOnly || field.secret) return [];
  if (field.present || field.schema.envelope)
    return field.children.flatMap((child) => unshownClaimsOf(stack, child));
  // A missing tag or entry has been removed: every version would show it.
  if (field.isEntry || field.parent?.schema.map || field.parent?.schema.ownJson || field.declared) return [];
  if (claim.kind !== "value") return field.children.flatMap((child) => unshownClaimsOf(stack, child));
  const isNothing = [undefined, field.schema.defaultValue].some((value) =>
    field.matches(claim.seen ?? claim.declared, value),
  );
  return isNothing ? [] : [field];
}

/** What other stacks have set with a newer API version, and a PUT with this stack's would leave out. */
function newerValues({ document, record, root }: DocumentMerge, { calls }: Route): Proposal[] {
  const { target, session } = document;
  const { version } = target;
  if (!version || !calls.some(({ method, id }) => method === "PUT" && idKey(id) === idKey(target.id)))
    return [];
  const newer = othersOf(record, session.stack).filter((other) => (other.version ?? "") > version);
  return newer.flatMap((other) => {
    const owner = labelOf(other, session.stack.subscriptionId);
    const detail =
      `Stack "${owner}" has set this with API version ${other.version}, and a read with ${version} does not show it, ` +
      `so the write may drop it. Pass apiVersion: "${other.version}". If the value is gone, run that stack first.`;
    return unshownClaimsOf(owner, root).map(({ path }) => wiped(path, detail));
  });
}

/**
 * A proposal for each value that a route's calls may wipe though no read shows it. Where nothing shows that a value
 * is there, and nobody else has had a hand in the document, the merge only gets a warning.
 */
export function unseenLosses(merge: DocumentMerge, route: Route): Proposal[] {
  const { root, notes } = merge;
  const wanted = (paths: readonly Path[] = []): Path[] =>
    paths.filter((path) => !isGivenUp(nearest(root, path)));
  const possible = wanted(route.perhapsUnreadable);
  const isShared = possible.length > 0 && hasOtherAuthors(root);
  const likely = possible.filter((path) => isShared || wasWrittenOnce(nearest(root, path)));
  for (const path of possible)
    if (!likely.includes(path)) notes.warnings.push(`${printedPath(path)}: ${PERHAPS_SET_BY_HAND}`);
  return [
    ...wanted(route.unreadable).map((path) => wiped(path)),
    ...likely.map((path) => wiped(path, PERHAPS_SET)),
    ...(root.present ? newerValues(merge, route) : []),
  ];
}
