import { type Scalar, stableText } from "../base/json.js";
import type { Share } from "../base/ownership.js";
import type { Segment } from "../base/path.js";

/* A claim is what one stack holds at one place of a document, and inside it. It has digests in place of values. */

/** The field of a stored selector that holds the digest of a set's member, in place of its value. */
export const MEMBER_DIGEST = "#";

/**
 * How a stack came by what it claims:
 * - `brought`: it put it there, or has adopted or inherited it. A stack removes only what it brought.
 * - `found`: it was there already.
 * - `existing`: the stack only merges into it, so it can never come to count as brought.
 * - `overwrote`: it was somebody else's value, and the stack has written over it.
 * - `borrowed`: the stack has a `temporary` value in its place, and puts the earlier one back.
 */
export type Tenure = "brought" | "found" | "existing" | "overwrote" | "borrowed";

/** What a `temporary` value has taken the place of. It is the only value that a record stores. */
export interface Temporary {
  /** `null` when nothing was there. */
  readonly earlier: Scalar;
  /** The stack declares a plain value here, and the stack that had it as `temporary` has left. */
  readonly isInherited?: boolean | undefined;
}

/** Digests of what the program said, and of what the service then showed. */
export interface Digested {
  readonly declared?: string | undefined;
  /** Left out where it is the same as `declared`. */
  readonly seen?: string | undefined;
}

/** The options of a resource that keep it from being deleted. */
export interface KeepFlags {
  readonly protect?: boolean | undefined;
  readonly retain?: boolean | undefined;
  /** The stack created it under `onlyIfNotExists`. */
  readonly createOnly?: boolean | undefined;
}

interface Enforceable {
  /** It lies under a `replace` or in an `upsert` entry that the stack enforces. */
  readonly exclusive?: boolean | undefined;
}

interface MaybeSecret {
  readonly secret?: boolean | undefined;
}

interface Container extends KeepFlags, Enforceable {
  /** On a document that the stack has brought: what other stacks may declare in it. */
  readonly share?: Share | undefined;
  /** The digest of what was sent, if the service dropped it. It is not sent again until the program changes. */
  readonly dropped?: string | undefined;
  readonly inside?: readonly Claim[] | undefined;
}

interface BranchMembers {
  /** It is a value itself, even with nothing in it, as an object or a list in the user's own JSON is. */
  readonly itself?: boolean | undefined;
  /** On a list whose order counts: digests of the keys of the stack's entries, in order. */
  readonly order?: Digested | undefined;
}

type Member = keyof (Container & BranchMembers & Digested & MaybeSecret) | "tenure" | "temporary";

/** One kind of claim. The members of the other kinds can be read on it, as `undefined`, and cannot be set. */
type OfKind<Kind, Members> = { readonly at: Segment; readonly kind: Kind } & Members & {
    readonly [Name in Exclude<Member, keyof Members>]?: undefined;
  };

/** A resource or a list entry, which comes and goes as a whole. */
export type EntryClaim = OfKind<"entry", Container & { readonly tenure: "brought" | "found" | "existing" }>;

/** An object or a list on the way to other claims. */
export type BranchClaim = OfKind<
  "branch",
  Container & BranchMembers & { readonly tenure: "brought" | "found" }
>;

type ValueMembers = Digested & Enforceable & MaybeSecret;

/** A single value, or a list that is one value. */
export type ValueClaim =
  | OfKind<"value", ValueMembers & { readonly tenure: "brought" | "found" | "overwrote" }>
  | OfKind<"value", ValueMembers & { readonly tenure: "borrowed"; readonly temporary: Temporary }>;

/** The stack enforces `absent()` here. It has `seen` if the service keeps a value all the same. */
type AbsentClaim = OfKind<"absent", MaybeSecret & Pick<Digested, "seen">>;

/** No claim, only the memory that an `initial` value has had its turn. It has `declared` if the stack wrote it. */
export type InitialClaim = OfKind<"initial", MaybeSecret & Pick<Digested, "declared">>;

/**
 * No claim, only a gap in the `replace` directly around it. For example, `replace({ a: secret(undefined) })` has never
 * compared `a`, so a later run must ask before it overwrites `a`.
 */
export type Exemption = OfKind<"exempt", unknown>;

export type Claim = EntryClaim | BranchClaim | ValueClaim | AbsentClaim | InitialClaim | Exemption;

/** The claim of another stack at some place. */
export interface OtherClaim {
  readonly stack: string;
  readonly claim: Claim;
}

export function isBrought(claim: Claim | undefined): boolean {
  return claim?.tenure === "brought";
}

export function isContainer(claim: Claim | undefined): claim is EntryClaim | BranchClaim {
  return claim?.kind === "entry" || claim?.kind === "branch";
}

export function anyClaim(claim: Claim | undefined, test: (each: Claim) => boolean | undefined): boolean {
  if (!claim) return false;
  if (test(claim)) return true;
  if (claim.inside) for (const child of claim.inside) if (anyClaim(child, test)) return true;
  return false;
}

/** Whether a claim wants something to be there. */
export function wantsPresent(claim: Claim): boolean {
  return anyClaim(claim, ({ kind, itself }) => kind === "entry" || kind === "value" || itself);
}

/** Whether a claim lets its stack undo what others do, with no guard. */
export function enforces({ exclusive, kind }: Claim): boolean {
  return exclusive === true || kind === "absent";
}

/** The claim on a place that only lies on the way to other claims. */
export function claimOnTheWay(at: Segment, isEntry: boolean): Claim {
  return isEntry ? { at, kind: "entry", tenure: "existing" } : { at, kind: "branch", tenure: "found" };
}

function saysNothing({ kind, exclusive, inside, itself, order }: Claim): boolean {
  return kind === "exempt" || (kind === "branch" && !exclusive && !inside && !itself && !order);
}

/** A claim with other claims inside it. One that says nothing is left out, or under a `replace` is an exemption. */
export function withInside(claim: Claim, children: readonly (Claim | undefined)[]): Claim {
  if (!isContainer(claim)) return claim;
  const inside: Claim[] = [];
  for (const child of children) {
    if (child && !saysNothing(child)) inside.push(child);
    else if (child && claim.exclusive) inside.push({ at: child.at, kind: "exempt" });
  }
  return { ...claim, inside: inside.length > 0 ? inside : undefined };
}

/** Rewrites a claim and all inside it. `undefined` drops one with its inside. */
export function mapClaims(
  claim: Claim | undefined,
  change: (each: Claim) => Claim | undefined,
): Claim | undefined {
  const changed = claim && change(claim);
  const inside = changed?.inside?.map((child) => mapClaims(child, change));
  return changed && withInside(changed, inside ?? []);
}

function haveSameDigests(a: Digested | undefined, b: Digested | undefined): boolean {
  return a?.declared === b?.declared && (a?.seen ?? a?.declared) === (b?.seen ?? b?.declared);
}

export function haveSameShare(a: Claim | undefined, b: Claim | undefined): boolean {
  return a?.share === b?.share || stableText(a?.share) === stableText(b?.share);
}

/** Whether two claims say the same of their own place, whatever lies inside them. */
export function saySame(a: Claim, b: Claim): boolean {
  return (
    a.kind === b.kind &&
    a.tenure === b.tenure &&
    a.dropped === b.dropped &&
    haveSameShare(a, b) &&
    haveSameDigests(a, b) &&
    haveSameDigests(a.order, b.order) &&
    a.temporary?.earlier === b.temporary?.earlier &&
    !a.temporary?.isInherited === !b.temporary?.isInherited &&
    !a.exclusive === !b.exclusive &&
    !a.secret === !b.secret &&
    !a.protect === !b.protect &&
    !a.retain === !b.retain &&
    !a.createOnly === !b.createOnly &&
    !a.itself === !b.itself
  );
}
