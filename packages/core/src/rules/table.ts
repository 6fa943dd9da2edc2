import { hasUnknown } from "../base/markers.js";
import { isPresumedUnset } from "../claims/origin.js";
import { isBrought } from "../tree/claim.js";
import { type Authority, isEnforced, isStillOwnDefault } from "./authority.js";
import { keyHint } from "./key-hint.js";
import type { Cause, Proposal } from "./proposal.js";

/*
 * The rule table. Every change that a run would make goes through `decide`. The first row that fits decides, and a
 * change that fits no row is a guard. docs/reference/rule-tables.md has the same rows under the same names, each with an example.
 */

/** An `error` ends the plan. `refuse` passes with no flag, `conflict` with `takeOver`, and `overwrite` with `force` or a yes. */
export type RowOutcome = "permit" | "error" | "refuse" | "conflict" | "overwrite";

type Row = {
  readonly name: string;
  fits(proposal: Proposal, authority: Authority): boolean | undefined;
} & (
  | { readonly outcome: "permit" }
  | {
      readonly outcome: Exclude<RowOutcome, "permit">;
      reason(proposal: Proposal, authority: Authority): string;
    }
);

/** The causes that a run has in its own right. The others only go along with one of these. */
const OWN_CAUSES: readonly Cause[] = [
  "declared",
  "temporary",
  "absent",
  "exclusive",
  "withdrawn",
  "recreated",
  "undone",
];

function losesChosenValue({ cause, origin, field }: Proposal): boolean {
  const isThere = field !== undefined && (field.present || Boolean(field.writeOnly));
  const isChosen = origin !== "none" && origin !== "default" && origin !== "othersDefault";
  return isThere && OWN_CAUSES.includes(cause) && isChosen;
}

/** In what others created, a default may go, since the service only puts it back. It may not be set to something else. */
function isDefaultToLose({ cause, origin, field }: Proposal): boolean {
  if (cause !== "declared") return origin === "default" || origin === "othersDefault";
  return origin === "default" || (origin === "unreadable" && field !== undefined && isPresumedUnset(field));
}

/** A fixed value that went in with this stack's creation, such as the default location, cannot be anybody else's. */
function isOwnSeed({ cause, origin, field }: Proposal): boolean {
  return cause === "declared" && origin === "left" && !!field?.immutable && isBrought(field.entry.mine);
}

function detailOf({ detail = "" }: Proposal): string {
  return detail;
}

const ROWS = [
  {
    name: "entry-must-exist",
    outcome: "error",
    fits: ({ cause }) => cause === "expectedEntry",
    reason: ({ detail }) =>
      `It does not exist, and this stack declares it as existing, so it will not create it. ${detail}`,
  },
  {
    name: "must-be-new",
    outcome: "error",
    fits: ({ cause }) => cause === "expectedNew",
    reason: () => "It has mustBeNew, and it is there already: this stack did not create it.",
  },
  { name: "not-shared", outcome: "refuse", fits: ({ cause }) => cause === "trespass", reason: detailOf },
  {
    name: "misplaced-share",
    outcome: "refuse",
    fits: ({ cause }) => cause === "misplacedShare",
    reason: detailOf,
  },
  { name: "breaks-rule", outcome: "refuse", fits: ({ cause }) => cause === "breaksRule", reason: detailOf },
  {
    name: "protected",
    outcome: "refuse",
    fits: ({ isProtected }) => isProtected,
    reason: ({ inner }) =>
      inner
        ? `Deleting it would delete ${inner}, which is protected. Deploy that once without protect.`
        : "It is protected. To remove it, deploy it once without protect.",
  },
  {
    name: "other-stack-claims",
    outcome: "conflict",
    fits: ({ cause }) => cause === "claim",
    reason: ({ detail = "", field }) => detail + keyHint(field),
  },
  {
    name: "other-stack-inside",
    outcome: "refuse",
    fits: ({ origin }) => origin === "otherStack",
    reason: ({ owner, inner }) =>
      inner
        ? `Stack "${owner}" declares ${inner}, which lies inside it. Remove that from the stack first.`
        : `Stack "${owner}" declares a part of this resource, or reads it. Remove it from that stack first.`,
  },
  {
    name: "still-declared-inside",
    outcome: "refuse",
    fits: ({ cause, isStillDeclared }) => cause === "withResource" && isStillDeclared,
    reason: ({ inner }) =>
      `This stack still declares ${inner}, which lies inside it. Remove that too, or declare this as existing.`,
  },
  {
    name: "name-held",
    outcome: "refuse",
    fits: ({ nameHeld }) => nameHeld !== undefined,
    reason: ({ inner = "the resource", nameHeld }) =>
      `Recreating it would delete ${inner}, which could not be created again. ${nameHeld} Declare one with another name instead.`,
  },
  {
    name: "unreadable-wiped",
    outcome: "refuse",
    fits: ({ cause }) => cause === "withRequest",
    reason: ({ detail }) =>
      detail ??
      "The write would wipe this value, which cannot be read and is not declared. Declare it with secret(), or as absent().",
  },
  {
    name: "service-refuses",
    outcome: "refuse",
    fits: ({ cause }) => cause === "refused",
    reason: detailOf,
  },
  {
    name: "deletes-everything",
    outcome: "overwrite",
    fits: ({ emptiesStack }) => emptiesStack,
    reason: () => "This run would delete every resource that the stack has. If that is meant, use destroy.",
  },
  {
    name: "holds-data",
    outcome: "overwrite",
    fits: ({ protectedData }) => protectedData !== undefined,
    reason: ({ protectedData }) =>
      `It holds data (${protectedData}), which would be deleted with it, and which no undo brings back.`,
  },
  {
    name: "run-from-elsewhere",
    outcome: "overwrite",
    // A change that is a guard wherever the run comes from keeps its own reason.
    fits: (proposal, { elsewhere, ...atHome }): boolean =>
      elsewhere !== undefined && losesChosenValue(proposal) && decide(proposal, atHome).outcome === "permit",
    reason: (_, { elsewhere }) =>
      `${elsewhere} If these are two programs, give this stack another name. If the program has moved, pass this guard in an \`up\`.`,
  },
  {
    name: "other-parameters",
    outcome: "overwrite",
    fits: ({ cause, origin, field }, { otherVariant }) =>
      otherVariant !== undefined &&
      cause === "withdrawn" &&
      origin === "mine" &&
      field &&
      (!field.parent || field.schema.child),
    reason: (_, { otherVariant }) =>
      `${otherVariant} If these are two deployments, give each a stack of its own (--stack).`,
  },
  {
    name: "initial-again",
    outcome: "overwrite",
    fits: ({ cause }) => cause === "initialAgain",
    reason: () =>
      "Someone has removed or renamed the entry, and restoring it would write this initial value a second time.",
  },
  {
    name: "action-may-have-run",
    outcome: "overwrite",
    fits: ({ cause }) => cause === "repeated",
    reason: ({ action }) =>
      `An earlier run began ${action}, and never learnt how it ended. This run would send it again. If it did run, pass --assume-ran (\`assumeRan\`).`,
  },
  {
    name: "action-not-on-record",
    outcome: "overwrite",
    fits: ({ cause }) => cause === "unrecorded",
    reason: ({ action, detail }) =>
      `This run would send ${action}, and ${detail}, so the action may have run already. If it did, pass --assume-ran (\`assumeRan\`).`,
  },
  {
    name: "trigger-has-no-value",
    outcome: "overwrite",
    fits: ({ cause }) => cause === "blankTrigger",
    reason: ({ action }) =>
      `This run would send ${action}, and a trigger that had a value now has none. Check that its variable is set.`,
  },
  {
    name: "temporary-made-permanent",
    outcome: "overwrite",
    fits: ({ cause }) => cause === "permanent",
    reason: ({ detail }) =>
      `It is not temporary any more, so the earlier value ${detail} would never be put back.`,
  },
  {
    name: "changed-since-run",
    outcome: "overwrite",
    fits: ({ cause, origin }) => cause === "undone" && origin !== "mine",
    reason: () => "It has changed since the run that is being undone.",
  },
  { name: "undoes-run", outcome: "permit", fits: ({ cause }) => cause === "undone" },
  { name: "nothing-there", outcome: "permit", fits: ({ origin }) => origin === "none" },
  // The run decides again when it knows the value, before the write.
  { name: "not-known-yet", outcome: "permit", fits: ({ after }) => hasUnknown(after) },
  {
    name: "empty-secret",
    outcome: "overwrite",
    fits: ({ cause, field }) => cause === "declared" && field?.declared?.isEmptySecret,
    reason: () =>
      "The secret is empty, or is made from one that is. CI gives an empty value for a secret that is not set up.",
  },
  {
    name: "output-has-no-value",
    outcome: "overwrite",
    fits: ({ missingOutput }) => missingOutput !== undefined,
    reason: ({ missingOutput }) =>
      `It would be removed because what it comes from has no value. ${missingOutput?.hint ?? ""}`.trim(),
  },
  { name: "temporary", outcome: "permit", fits: ({ cause }) => cause === "temporary" },
  {
    name: "outdated-ledger",
    outcome: "overwrite",
    fits: (proposal, authority) =>
      authority.isOutdated && (proposal.cause === "withdrawn" || isEnforced(proposal, authority)),
    reason: () =>
      "Its record in the ledger is older than one that this machine has written or that git has, as after a git checkout, so the stack may no longer own it. Bring back the newer ledger.",
  },
  {
    name: "single-replace",
    outcome: "permit",
    fits: ({ cause, field }) => cause === "declared" && field?.declared?.isSingleReplace,
  },
  {
    name: "enforced",
    outcome: "permit",
    fits: (proposal, authority) => proposal.origin !== "unreadable" && isEnforced(proposal, authority),
  },
  {
    name: "own-value",
    outcome: "permit",
    fits: (proposal) => proposal.origin === "mine" || isOwnSeed(proposal),
  },
  {
    name: "declared-before",
    outcome: "permit",
    // One value in place of a list of found entries is no change to a value: it removes the entries.
    fits: ({ cause, origin, field }) =>
      cause === "declared" && origin === "found" && (field?.isLeaf || field?.declared?.kind === "list"),
  },
  {
    name: "stale-companion",
    outcome: "permit",
    fits: ({ cause, origin }) => cause === "stale" && origin === "default",
  },
  {
    name: "service-default",
    outcome: "permit",
    fits: (proposal, authority) => isDefaultToLose(proposal) || isStillOwnDefault(proposal, authority),
  },
  {
    name: "part-of-own-entry",
    outcome: "permit",
    fits: ({ cause, origin }) => cause === "withEntry" && (origin === "found" || origin === "left"),
  },
  {
    name: "setting-of-own-resource",
    outcome: "permit",
    fits: ({ cause, isResource }) => cause === "withResource" && !isResource,
  },
  {
    name: "recreate-requested",
    outcome: "permit",
    fits: ({ cause, origin, isResource, isStillDeclared }) =>
      cause === "recreated" ||
      (cause === "withRecreation" && isStillDeclared && !isResource && origin !== "mineButChanged"),
  },
  { name: "service-requires", outcome: "permit", fits: ({ cause }) => cause === "service" },
] as const satisfies readonly Row[];

const NO_ROW_FITS = "someone-elses";

export type RuleName = (typeof ROWS)[number]["name"] | typeof NO_ROW_FITS;

/** The rows in order, for the test that holds the docs to them. */
export const RULES: readonly { readonly name: RuleName; readonly outcome: RowOutcome }[] = [
  ...ROWS,
  { name: NO_ROW_FITS, outcome: "overwrite" },
];

export type Verdict =
  | { readonly rule: RuleName; readonly outcome: "permit" }
  | { readonly rule: RuleName; readonly outcome: Exclude<RowOutcome, "permit">; readonly reason: string };

const WHAT_GOES: Partial<Record<Cause, string>> = {
  absent: "absent() would remove something that this stack did not write.",
  exclusive: "replace() or upsert() would remove something that this stack did not write.",
  stale:
    "This value has to be removed for the declared one beside it to be accepted, and this stack did not write it.",
  withEntry: "Removing your entry would also remove this value in it, which no stack added.",
  withResource: "Deleting the resource would also delete this, which no stack added.",
  withRecreation: "Recreating the resource would also delete this, and the program would not put it back.",
};

function whyItIsSomeoneElses({ cause, origin, inner, detail }: Proposal): string {
  if (inner && origin === "unreadable")
    return `Deleting it would delete all that is here, which cannot be listed (${detail}).`;
  if (inner && origin === "mineButChanged")
    return "This would be deleted and made again, without what someone else has set in it.";
  if (inner) return "Deleting it would delete this too, which the run is not meant to remove.";
  if (origin === "unreadable")
    return "The value that is there cannot be read, and this stack did not write it.";
  if (origin === "left" && cause === "withResource")
    return "Deleting the resource would also delete this, which a stack wrote once and no longer declares.";
  const changed =
    origin === "mineButChanged" ? "Someone has changed it since this stack last saw it." : undefined;
  return WHAT_GOES[cause] ?? changed ?? "This stack did not write the value that is there.";
}

export function decide(proposal: Proposal, authority: Authority): Verdict {
  const row: (Row & { readonly name: RuleName }) | undefined = ROWS.find(({ fits }: Row) =>
    fits(proposal, authority),
  );
  if (!row) {
    const reason = whyItIsSomeoneElses(proposal) + keyHint(proposal.field);
    return { rule: NO_ROW_FITS, outcome: "overwrite", reason };
  }
  const rule = row.name;
  return row.outcome === "permit"
    ? { rule, outcome: "permit" }
    : { rule, outcome: row.outcome, reason: row.reason(proposal, authority) };
}
