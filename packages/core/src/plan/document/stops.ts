import { hash } from "node:crypto";
import { GraftError } from "../../base/errors.js";
import { idKey } from "../../base/ids.js";
import { isList } from "../../base/json.js";
import { MASK } from "../../base/markers.js";
import { formatPath } from "../../base/path.js";
import type { Guard, Left, Refusal } from "../../base/plan.js";
import type { Authority } from "../../rules/authority.js";
import type { Proposal } from "../../rules/proposal.js";
import { decide } from "../../rules/table.js";
import { normalText } from "../../tree/compare.js";
import type { Field } from "../../tree/field.js";
import { displayPath, displayValue } from "../../tree/mask.js";
import type { Assessment } from "./assess.js";
import type { DeclaredDocument } from "./declared-document.js";
import type { DocumentMerge } from "./merge-document.js";
import { isPassed } from "./passes.js";

/* The one place where guards and refusals are raised: each is a verdict of the rule table, put into words for a plan. */

/** A guard, with what a yes to it covers. */
interface Question {
  readonly guard: Guard;
  /**
   * Digests of the place and of the value that was shown. A yes does not cover another value at that place. A list that
   * goes as a whole has one for each entry, since its entries may be deleted one call at a time.
   */
  readonly subjects: readonly string[];
}

/** All that stands between a plan and its writes. */
export interface Stops {
  readonly questions: readonly Question[];
  readonly refusals: readonly Refusal[];
  /** Secrets that a write needs and lacks. A plan only warns of them, since it may run with a narrower role. */
  readonly unavailable: readonly GraftError[];
}

export const NO_STOPS: Stops = { questions: [], refusals: [], unavailable: [] };

export function allStops(parts: readonly Stops[]): Stops {
  return {
    questions: parts.flatMap(({ questions }) => questions),
    refusals: parts.flatMap(({ refusals }) => refusals),
    unavailable: parts.flatMap(({ unavailable }) => unavailable),
  };
}

function questionOf(
  document: DeclaredDocument,
  proposal: Proposal,
  { outcome: kind, rule, reason }: Pick<Guard, "rule" | "reason"> & { readonly outcome: Guard["kind"] },
): Question {
  const { id } = document.target;
  const { field, inner, after, owner, action } = proposal;
  const liveValue = (at: Field): Guard["live"] =>
    at.writeOnly ? MASK : displayValue(at, at.present ? at.live : undefined);
  const path = field ? displayPath(field) : [];
  const declarer =
    kind === "overwrite" && field?.declared && after !== undefined ? document.declarerOf(path) : undefined;
  const [advice, site] = [declarer?.adviceOn?.(path), declarer?.site?.()];
  const guard: Guard = {
    kind,
    id,
    path,
    live: field ? liveValue(field) : inner,
    declared: field && displayValue(field, after),
    ...(owner !== undefined && { owner }),
    ...(action !== undefined && { action }),
    ...(site !== undefined && { site }),
    rule,
    reason: advice ? `${reason} ${advice}` : reason,
    passed: isPassed(document, kind, field),
  };
  // Not by the field's key: that of a set's member is salted, and a record that is not yet saved gets a new salt.
  const place = idKey(`${kind} ${owner} ${id} ${formatPath(guard.path)} ${inner ?? action}`);
  const isListRemoved = field && isList(field.live) && !field.isLeaf && after === undefined;
  const entries = isListRemoved ? field.children.filter(({ present }) => present) : [];
  const subjects = (entries.length > 0 ? entries : [field]).map((each) =>
    hash("sha256", `${place} ${each ? normalText(each.live, each.schema) : ""}`),
  );
  return { guard, subjects };
}

/** Puts proposals to the rule table. Of several with one subject, as a recreation and an update have, the first stands. */
export function stopsFor(
  document: DeclaredDocument,
  proposals: readonly Proposal[],
  authority: Authority,
): Stops {
  const questions = new Map<string, Question>();
  const refusals = new Map<string, Refusal>();
  for (const proposal of proposals) {
    const verdict = decide(proposal, { ...authority, elsewhere: document.session.elsewhere });
    if (verdict.outcome === "permit") continue;
    const { outcome, rule, reason } = verdict;
    if (outcome === "refuse" || outcome === "error") {
      const { field, owner, path = field ? displayPath(field) : [] } = proposal;
      const refusal = { id: document.target.id, path, ...(owner !== undefined && { owner }), rule, reason };
      refusals.set(`${formatPath(path)} ${reason}`, refusal);
      continue;
    }
    const question = questionOf(document, proposal, { outcome, rule, reason });
    const subject = question.subjects.join();
    if (!questions.has(subject)) questions.set(subject, question);
  }
  return { questions: [...questions.values()], refusals: [...refusals.values()], unavailable: [] };
}

/** What `keepChanged` leaves of a document, as a plan and a result have it. */
export function leftOf({ document, spared }: DocumentMerge): { left?: readonly Left[] } {
  const left = new Map<string, Left>();
  for (const { proposal, verdict } of spared) {
    const { path, live, declared, owner } = questionOf(document, proposal, {
      ...verdict,
      outcome: "overwrite",
    }).guard;
    const place = formatPath(path);
    if (!left.has(place))
      left.set(place, { path, live, declared, ...(owner && { owner }), rule: verdict.rule });
  }
  return left.size > 0 ? { left: [...left.values()] } : {};
}

const NEEDS_ROLE = "Run it with a role that may list the resource's secrets.";

/** An error for each secret that the write needs, and that is unset or that the caller may not read. */
export function unavailableSecrets(assessment: Assessment): GraftError[] {
  const { whole, route, laterRoute, creation } = assessment;
  if (creation) return unavailableSecrets(creation);
  const { id } = whole.document.target;
  const error = (reason: string, hint: string, field?: Field): GraftError =>
    new GraftError("SecretUnavailable", reason, { id, path: field && displayPath(field), hint });
  const errors = [...new Set(whole.notes.neededSecrets)].map((field) =>
    field.writeOnly === "fetch"
      ? error("`up` needs to read this value, and the caller may not.", NEEDS_ROLE, field)
      : error(
          "`up` needs this secret, and it is unset or the caller may not read it.",
          whole.document.denials.join(" ") || "Set it, or run with a role that may read it.",
          field,
        ),
  );
  if (!route.needsHidden && !laterRoute.needsHidden) return errors;
  return [...errors, error("The write has to put back secrets that the caller may not read.", NEEDS_ROLE)];
}

export function stopsOf(assessment: Assessment, authority: Authority): Stops {
  const stops = stopsFor(assessment.whole.document, assessment.proposals, authority);
  return { ...stops, unavailable: unavailableSecrets(assessment) };
}
