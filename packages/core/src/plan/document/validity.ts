import { type ErrorCode, GraftError } from "../../base/errors.js";
import { formatPath, type Path } from "../../base/path.js";
import { printedPath } from "../../base/patterns.js";
import type { Problem } from "../../base/provider.js";
import { sharers } from "../../claims/who-wrote.js";
import { NO_AUTHORITY } from "../../rules/authority.js";
import type { Proposal } from "../../rules/proposal.js";
import { decide } from "../../rules/table.js";
import type { Field } from "../../tree/field.js";
import type { DocumentMerge } from "./merge-document.js";

/* Whether a merged document could be written at all, whoever owns what in it. */

const MOST_NAMED = 20;
const CHECK_NAME =
  "Check its name, group and subscription, deploy the stack that creates it first, or declare it with `new`.";

/** Throws if the document itself is missing, and the stack only merges into it. */
export function checkDocumentExists({ root, live }: DocumentMerge): void {
  if (live || !root.declared?.existing) return;
  throw new GraftError(
    "NotFound",
    "It does not exist, and this stack declares it as existing, so it will not create it.",
    {
      path: [],
      hint: CHECK_NAME,
    },
  );
}

function describeEntries(list: Field | undefined): string {
  const names = (list?.children ?? [])
    .filter(({ present }) => present)
    .map(({ path }) => formatPath(path.slice(-1)));
  const more = names.length > MOST_NAMED ? `, and ${names.length - MOST_NAMED} more` : "";
  return names.length === 0
    ? "The list is empty."
    : `The list has: ${names.slice(0, MOST_NAMED).join(", ")}${more}.`;
}

function throwIfError(proposal: Proposal, code: ErrorCode, hint: string): void {
  const verdict = decide(proposal, NO_AUTHORITY);
  if (verdict.outcome === "error")
    throw new GraftError(code, verdict.reason, { path: proposal.field?.path, hint });
}

/** Throws if an entry or an inline child that is declared as existing is not there. */
export function checkEntriesExist({ notes }: DocumentMerge): void {
  for (const field of notes.notFound) {
    const hint = "Check its name, deploy the stack that creates it first, or declare it without existing.";
    throwIfError(
      { cause: "expectedEntry", origin: "none", field, detail: describeEntries(field.parent) },
      "NotFound",
      hint,
    );
  }
}

/** Throws if a resource with `mustBeNew` is there and is somebody else's. */
export function checkIsNew({ notes }: DocumentMerge): void {
  for (const field of notes.notNew) {
    const hint =
      "Choose another name. If it is this stack's and the ledger was lost, deploy it once with adopt.";
    throwIfError({ cause: "expectedNew", origin: "foreign", field }, "AlreadyExists", hint);
  }
}

/** An older API version ignores a property that it does not know, so a run would report a setting that is not there. */
export function checkKept({ live, notes }: DocumentMerge): void {
  const version = live?.fallbackVersion;
  if (!version || notes.notKept.length === 0) return;
  const paths = notes.notKept.map(({ path }) => printedPath(path)).join(", ");
  throw new GraftError(
    "InvalidProgram",
    `The service did not keep ${paths}, which API version ${version} may not have.`,
    {
      hint: `This cloud or region has no newer one. Take it out of the program, or to go on with a warning, give the resource the option apiVersion: "${version}".`,
    },
  );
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
  return `${printedPath(path)} ${owners ? `belongs to ${owners}` : "was set outside Graft"}`;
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
