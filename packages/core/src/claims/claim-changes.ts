import type { BookkeepingTerm, OwnershipTerm } from "../base/ownership.js";
import { type Claim, haveSameShare, saySame } from "../tree/claim.js";
import { Field } from "../tree/field.js";

/* Compares a stack's claims before and after a run, by what they let it do and not by the values that they are about. */

type Term = Exclude<OwnershipTerm, "shared"> | BookkeepingTerm;

/** Whether a claim has each term. */
const TERMS: Readonly<Record<Term, (claim: Claim) => boolean | undefined>> = {
  owned: ({ kind, tenure }) => kind !== "branch" && tenure === "brought",
  enforced: ({ kind, exclusive }) => kind === "absent" || exclusive,
  protected: ({ protect }) => protect,
  retained: ({ retain }) => retain,
  fenced: ({ share }) => share !== undefined,
  temporary: ({ tenure }) => tenure === "borrowed",
  declared: ({ kind, tenure }) => kind === "value" || (kind === "entry" && tenure !== "existing"),
  existing: ({ tenure }) => tenure === "existing",
  initial: ({ kind, createOnly }) => kind === "initial" || createOnly,
  secret: ({ secret }) => secret,
};

const TERM_NAMES = Object.keys(TERMS) as Term[];

export function hasTerm(claim: Claim | undefined, term: Term): boolean {
  return claim !== undefined && TERMS[term](claim) === true;
}

/** The terms that one of two claims has and the other lacks, or has in another way. */
export function differingTerms(a: Claim | undefined, b: Claim | undefined): Term[] {
  return TERM_NAMES.filter((term) =>
    term === "fenced" ? !haveSameShare(a, b) : hasTerm(a, term) !== hasTerm(b, term),
  );
}

/** The same text for two spellings of a claim's place. */
export function placeKey({ at }: Pick<Claim, "at">): string {
  return typeof at === "string" ? at.toLowerCase() : JSON.stringify(at).toLowerCase();
}

function haveSameTerms(a: Claim | undefined, b: Claim | undefined): boolean {
  if (!a || !b || a === b) return a === b;
  if (a.inside?.length !== b.inside?.length || !(saySame(a, b) || differingTerms(a, b).length === 0))
    return false;
  if (!a.inside || !b.inside) return true;
  const others = new Map<string, Claim>();
  for (const each of b.inside) others.set(placeKey(each), each);
  return a.inside.every((each) => haveSameTerms(each, others.get(placeKey(each))));
}

/** A place at or under which the terms of a stack's claims change. */
export interface ClaimChange {
  /** Its `mine` is the claim from before. */
  readonly field: Field;
  readonly before: Claim | undefined;
  readonly after: Claim | undefined;
  /** What the run's writes do to it, or to something around it. */
  readonly write: "sets" | "removes" | undefined;
  readonly inside: readonly ClaimChange[];
}

/** No stack has this name, so the claims from after the run can be lined up as if they were another stack's. */
export const AFTER = "";

/** `writes` has what the run's edits do, by the keys of their fields. */
export function claimChanges(
  { context, live, declared, theirs }: Field,
  claims: Pick<ClaimChange, "before" | "after">,
  writes: ReadonlyMap<string, ClaimChange["write"]>,
): ClaimChange | undefined {
  if (haveSameTerms(claims.before, claims.after)) return undefined;
  const visit = (field: Field, outer: ClaimChange["write"]): ClaimChange | undefined => {
    const before = field.mine ?? field.exemption;
    const after = field.theirs.find(({ stack }) => stack === AFTER)?.claim;
    if (haveSameTerms(before, after)) return undefined;
    const write = writes.get(field.key) ?? outer;
    const children = (before?.inside ?? after?.inside) ? field.children : [];
    return { field, before, after, write, inside: children.flatMap((child) => visit(child, write) ?? []) };
  };
  const views = claims.after ? [{ stack: AFTER, claim: claims.after }, ...theirs] : theirs;
  return visit(Field.root(context, { live, declared, mine: claims.before, theirs: views }), undefined);
}
