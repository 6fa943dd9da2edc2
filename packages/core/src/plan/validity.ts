import { GraftError } from "../base/errors.js";
import { formatPath, type Path } from "../base/path.js";
import type { Problem } from "../base/provider.js";
import { sharers } from "../claims/who-wrote.js";
import type { DocumentMerge } from "./merge-document.js";

/* Whether a merged document could be written at all, whoever owns what in it. */

/** Throws if something that is declared as existing is not there. */
export function checkPresence({ root, live, notes }: DocumentMerge): void {
  const missing = !live && root.declared?.existing ? root : notes.notFound[0];
  if (!missing) return;
  throw new GraftError("NotFound", "It does not exist, and this stack only merges into it.", {
    path: missing.path,
    hint: "Check its name, group and subscription, deploy the stack that creates it first, or declare it with `new`.",
  });
}

/** The rules of its type that the merged document breaks and live does not. */
export function newProblems({ document: { type }, live, value, writes }: DocumentMerge): readonly Problem[] {
  const problems = writes && value ? type.check(value) : [];
  if (problems.length === 0 || !live) return problems;
  const old = new Set(type.check(live.value).map(({ message }) => message));
  return problems.filter(({ message }) => !old.has(message));
}

function describeOwners({ root, document }: DocumentMerge, path: Path): string {
  const field = root.find(path);
  const mine = field?.declared || field?.mine ? [document.session.stack.name] : [];
  const stacks = [...mine, ...(field ? sharers(field).map(({ stack }) => stack) : [])];
  const owners = stacks.map((name) => `stack "${name}"`).join(" and ");
  return `${formatPath(path)} ${owners ? `belongs to ${owners}` : "was set outside Graft"}`;
}

/** Throws if the merge would break a rule of the type, such as that no two security rules share a priority. */
export function checkTypeRules(merge: DocumentMerge): void {
  const problems = newProblems(merge);
  if (problems.length === 0) return;
  const sentences = problems.map(({ message, paths }) => {
    const owners = paths.map((path) => describeOwners(merge, path)).join("; ");
    return owners ? `${message} (${owners}.)` : message;
  });
  const fields = problems.flatMap(({ paths }) => paths.map((path) => merge.root.find(path)));
  const awaitsRemoval =
    merge.notes.options.mode === "stage" && fields.some((field) => field?.mine && !field.declared);
  const hint = awaitsRemoval
    ? "This resource is written in several steps, and only the last one removes anything. Deploy the removal first."
    : "Change this stack's part, or ask the other owner to change theirs.";
  throw new GraftError("InvalidMerge", sentences.join(" "), { path: problems[0]?.paths[0], hint });
}
