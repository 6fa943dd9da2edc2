import type { NotUndone } from "../base/history.js";
import { isObject } from "../base/json.js";
import { formatPath, type Path } from "../base/path.js";
import type { DocumentType, Live } from "../base/provider.js";
import type { StackRef } from "../base/stack-ref.js";
import { type Comparer, contextOf, lineUp } from "../claims/line-up.js";
import type { ResourceRecord } from "../claims/record.js";
import { holdingOf, withHolding } from "../claims/record.js";
import { amendClaims, recordClaims } from "../claims/record-claims.js";
import { isSameStamp } from "../claims/stamps.js";
import { STOP_ENFORCING, UNDO_OVERWRITE } from "../claims/transitions.js";
import { sharers } from "../claims/who-wrote.js";
import type { Goal, Wanted } from "../rules/goal.js";
import { MergeNotes } from "../rules/merge-notes.js";
import type { Proposal } from "../rules/proposal.js";
import { deletionProposals } from "../rules/propose.js";
import { type Claim, claimOnTheWay, withInside } from "../tree/claim.js";
import { normalText } from "../tree/compare.js";
import type { Declared } from "../tree/declared.js";
import type { Field } from "../tree/field.js";
import { displayPath } from "../tree/mask.js";
import { assemble, type FieldEdit, type Merged, unchanged } from "../tree/merged.js";
import { isUnchosen } from "../tree/traits.js";
import { declaredAt, declareEarlier } from "./declare-earlier.js";
import { claimAfterUndo, withClaimGivenBack, withEarlierFilled } from "./earlier-claims.js";
import { earlierClaims } from "./earlier-ownership.js";
import { type Judgement, judge } from "./judge.js";
import { overlaps } from "./places.js";
import type { ReceiptChange, ReceiptResource } from "./receipt.js";

/** The judgements of one read, by the declaration that stands for each. */
const judgements = new WeakMap<Declared, Judgement>();

function judgementAt({ declared }: Field): Judgement | undefined {
  return declared && judgements.get(declared);
}

/** With its `replace` still enforced, the stack's next `up` would remove a restored rule again, and not ask. */
function withoutEnforcement(record: ResourceRecord, root: Field): ResourceRecord {
  const enforcers = new Set<Claim>();
  const visit = ({ declared, mine, children }: Field): void => {
    if (declared && mine?.exclusive) enforcers.add(mine);
    if (declared?.inside.size) children.forEach(visit);
  };
  if (root.declared?.inside.size) visit(root);
  return enforcers.size > 0
    ? amendClaims(record, (claim) => (enforcers.has(claim) ? [STOP_ENFORCING] : []))
    : record;
}

/** Takes the place of a program for one document: it declares the reverse of what a receipt says was done to it. */
export class Reversal implements Goal {
  readonly isComplete = false;
  notUndone: readonly NotUndone[] = [];
  readonly #resource: ReceiptResource;
  readonly #comparer: Comparer;
  readonly #type: DocumentType;
  readonly #stack: StackRef;
  readonly #keepsChanged: boolean;
  /** The paths that this run has written back. Each is written once, whatever the service then makes of it. */
  readonly #written = new Set<string>();
  /** Those of them at which the service has kept the value of the run that is undone. */
  readonly #ignored: NotUndone[] = [];

  constructor(
    resource: ReceiptResource,
    options: { comparer: Comparer; type: DocumentType; stack: StackRef; keepsChanged: boolean },
  ) {
    this.#resource = resource;
    this.#comparer = options.comparer;
    this.#type = options.type;
    this.#stack = options.stack;
    this.#keepsChanged = options.keepsChanged;
  }

  /** What is to be undone, given one read, and the record without the enforcement that would quietly do it again. */
  want({ record: read }: Wanted, live: Live | undefined): Wanted {
    const record = this.#withEarlierOwnership(read, live);
    const judged = this.#judge(record, live);
    const reasons = new Map(judged.map((each) => [each, this.#whyNot(each, live)]));
    const open = (): Judgement[] => judged.filter((each) => reasons.get(each) === undefined);
    let lined = this.#lineUpJudged(record, live, open());
    // A variable cannot come back without the secret that it names, for example. The rest is undone all the same.
    for (;;) {
      const invalid = this.#firstInvalid(lined.root, open());
      if (!invalid) break;
      reasons.set(invalid.judgement, invalid.reason);
      lined = this.#lineUpJudged(record, live, open());
    }
    const { id } = this.#resource;
    const refused = [...reasons].flatMap(([{ field }, reason]) =>
      reason ? { id, path: displayPath(field), reason } : [],
    );
    this.notUndone = [...this.#ignored, ...refused];
    return { declared: lined.declared, record: withoutEnforcement(record, lined.root) };
  }

  /** Stands in for the merge of a program. It touches only the places of the receipt. */
  merge(field: Field, notes: MergeNotes): Merged {
    const { declared, mine, exemption } = field;
    const judgement = judgementAt(field);
    if (judgement?.kind === "unread") notes.fetch(field, { isNeeded: true });
    if (judgement?.kind === "reverse") {
      const waits = judgement.change.before === undefined && notes.options.mode === "keepWithdrawn";
      if (!waits)
        return { field, value: judgement.change.before, claim: claimAfterUndo(field, judgement.change) };
    }
    if (judgement || !declared?.inside.size) return unchanged(field, mine ?? exemption);
    const inside = field.children.map((child) => this.merge(child, notes));
    const claims = inside.map(({ claim }) => claim);
    const claim =
      mine || claims.some(Boolean)
        ? withInside(mine ?? claimOnTheWay(field.storedAt, field.isEntry), claims)
        : undefined;
    return { field, value: assemble(field, inside), claim, inside };
  }

  isRemoval({ after }: FieldEdit): boolean {
    return after === undefined;
  }

  proposals({ field, after }: FieldEdit): Proposal[] {
    const judgement = judgementAt(field);
    const changed = judgement?.kind === "reverse" ? judgement.changedSince : [field];
    const isDeletion = after === undefined && field.isEntry && !field.isLeaf;
    return [
      { cause: "undone", origin: "mine", field, after },
      ...changed.map((part): Proposal => ({ cause: "undone", origin: "mineButChanged", field: part, after })),
      ...(isDeletion ? deletionProposals(field) : []),
    ];
  }

  /** Completes the record after a call is read back, with what its intent could not carry. */
  afterWrite(record: ResourceRecord, live: Live | undefined, edits: readonly FieldEdit[]): ResourceRecord {
    const changes = edits.flatMap(({ field }) => judgementAt(field)?.change ?? []);
    const declared = declareEarlier(changes, this.#comparer.schema);
    const { subscriptionId } = this.#stack;
    const root = this.#lineUp(record, live, declared);
    let result = record;
    const current = (path: Path): Field | undefined => declaredAt(this.#lineUp(result, live, declared), path);
    for (const change of changes) {
      const { path, before, after, takenFrom = [] } = change;
      this.#written.add(formatPath(path));
      const field = live && declaredAt(root, path);
      if (!field) continue;
      const isAsAfter =
        field.present && normalText(field.live, field.schema) === normalText(after, field.schema);
      if (isAsAfter && (before !== undefined || !isUnchosen(field))) {
        this.#ignored.push({
          id: this.#resource.id,
          path,
          reason: "The service kept the value that the run wrote.",
        });
      } else if (before !== undefined) {
        result = withEarlierFilled(result, field, change);
        // The read-back takes a write over a found value for an overwrite, and this one only puts the value back.
        const isMistaken = field.mine?.tenure === "overwrote" && change.claim?.claim.tenure !== "overwrote";
        const own = isMistaken && current(path)?.mine;
        if (own) result = amendClaims(result, new Map([[own, [UNDO_OVERWRITE]]]));
        for (const taken of takenFrom) {
          result = withClaimGivenBack(result, current(path) ?? field, { ...taken, subscriptionId });
        }
      }
    }
    return result;
  }

  #isMadeAgain(live: Live | undefined): boolean {
    const { stamp } = this.#resource;
    return stamp !== undefined && live?.stamp !== undefined && !isSameStamp(stamp, live.stamp);
  }

  #withEarlierOwnership(read: ResourceRecord, live: Live | undefined): ResourceRecord {
    const { ownership, version, uses } = this.#resource;
    if (!ownership || !live || this.#isMadeAgain(live)) return read;
    // A record goes with its last holding, and the earlier claims need the salt that it had.
    const record = read.holdings.length > 0 ? read : { ...read, salt: ownership.salt };
    if (record.salt !== ownership.salt) return read;
    const stack = this.#stack;
    const holding = holdingOf(record, stack);
    const restored = recordClaims(record, {
      stack,
      claims: earlierClaims(holding?.claims, ownership.claims),
      evidence: "partial",
      read: { context: contextOf(this.#comparer, record, live), live: live.value },
    });
    return holding ? restored : withHolding(restored, stack, { version, uses });
  }

  #lineUp(record: ResourceRecord, live: Live | undefined, declared: Declared): Field {
    return lineUp(this.#comparer, { stack: this.#stack, record, live, declared });
  }

  #lineUpJudged(
    record: ResourceRecord,
    live: Live | undefined,
    judged: readonly Judgement[],
  ): { root: Field; declared: Declared } {
    const declared = declareEarlier(
      judged.map(({ change }) => change),
      this.#comparer.schema,
    );
    const root = this.#lineUp(record, live, declared);
    for (const judgement of judged) {
      const place = declaredAt(root, judgement.change.path)?.declared;
      if (place) judgements.set(place, judgement);
    }
    return { root, declared };
  }

  /** A change whose reverse would break a rule of the type that live keeps. */
  #firstInvalid(
    root: Field,
    judged: readonly Judgement[],
  ): { judgement: Judgement; reason: string } | undefined {
    const { value } = this.merge(root, new MergeNotes({ mode: "whole" }));
    if (!isObject(value) || !isObject(root.live) || judged.some(({ kind }) => kind === "unread"))
      return undefined;
    const old = new Set(this.#type.check(root.live).map(({ message }) => message));
    for (const { message, paths } of this.#type.check(value)) {
      const judgement = judged.find(({ change }) =>
        paths.some((path) => overlaps(path, change.path, root.schema)),
      );
      if (judgement && !old.has(message)) return { judgement, reason: message };
    }
    return undefined;
  }

  #judge(record: ResourceRecord, live: Live | undefined): Judgement[] {
    const isOpen = ({ path }: ReceiptChange): boolean => !this.#written.has(formatPath(path));
    const changes = this.#resource.changes.filter(isOpen);
    const root = this.#lineUp(record, live, declareEarlier(changes, this.#comparer.schema));
    const judged = changes.flatMap((change) => {
      const field = declaredAt(root, change.path);
      return field ? judge(field, change) : [];
    });
    return judged.filter(({ change }) => isOpen(change));
  }

  #whyNot(judgement: Judgement, live: Live | undefined): string | undefined {
    if (judgement.kind === "impossible") return judgement.reason;
    if (this.#isMadeAgain(live)) return "The resource has been deleted and created again since.";
    if (judgement.kind === "unread" || !this.#keepsChanged) return undefined;
    if (judgement.changedSince.length > 0) return "It has changed since the run, and that is kept.";
    const [sharer] = sharers(judgement.field);
    return sharer && `Stack "${sharer.stack}" declares it, and that is kept.`;
  }
}
