import { GraftError } from "../../base/errors.js";
import type { NotUndone } from "../../base/history.js";
import { idKey, isInside } from "../../base/ids.js";
import type { Plan } from "../../base/plan.js";
import { leftByOtherTries } from "../../history/other-tries.js";
import { checkNotRenaming } from "../../ledger/entries.js";
import { pairWithin } from "../../receipts/earlier-ownership.js";
import { overlaps } from "../../receipts/places.js";
import type { Receipt, ReceiptChange, ReceiptResource } from "../../receipts/receipt.js";
import { Reversal } from "../../receipts/reversal.js";
import { protectedInside } from "../deletion/protected-inside.js";
import { DeclaredDocument } from "../document/declared-document.js";
import { allStops } from "../document/stops.js";
import type { Session } from "../session/session.js";
import { Survey } from "../session/survey.js";
import { withBarriers } from "./barriers.js";
import { planDocument } from "./glance-first.js";
import type { DocumentPlan } from "./plan-document.js";
import { otherDocumentsOf, type StackPlan, withContents, withoutWritesToDoomed } from "./plan-stack.js";
import { reverseOf } from "./stack-options.js";

const FOR_GOOD: Partial<Record<ReceiptResource["action"], string>> = {
  delete: "The run deleted it. An undo brings back no resource, and none of its data.",
  recreate: "The run deleted it and created it again. The earlier resource and its data are gone.",
  run: "An action cannot be taken back.",
};

function documentOf(
  session: Session,
  resource: ReceiptResource,
  versions: ReadonlyMap<string, string | null>,
): DeclaredDocument {
  const { id, uses = [] } = resource;
  // A run that wrote only tags has no version, and the stack may have come to declare more since.
  const document = new DeclaredDocument(session, {
    id,
    version: resource.version ?? versions.get(idKey(id)) ?? undefined,
  });
  const keepsChanged = session.options.keepChanged === true;
  document.goal = new Reversal(resource, {
    comparer: document,
    type: document.type,
    stack: session.stack,
    keepsChanged,
  });
  document.uses = uses;
  return document;
}

/** The part of a receipt that the option `only` names: those resources, and all that lies inside them. */
export function limitedByOnly(receipt: Receipt, { only, provider }: Session): Receipt {
  if (!only) return receipt;
  const addresses = only.map((id) => provider.locate(id));
  const resources = receipt.resources.flatMap((resource) => {
    const { id, version } = resource;
    const here = addresses.filter(({ document }) => idKey(document) === idKey(id)).map(({ path }) => path);
    if (here.some((path) => path.length === 0) || only.some((outer) => isInside(id, outer))) return resource;
    const isNamed = ({ path }: ReceiptChange): boolean =>
      here.some(
        (child) =>
          path.length >= child.length && overlaps(path, child, provider.describe({ id, version }).schema),
      );
    const changes = resource.changes.filter(isNamed);
    const claims = resource.ownership && pairWithin(resource.ownership.claims, here);
    const ownership = resource.ownership && claims && { ...resource.ownership, claims };
    return changes.length > 0 || ownership ? { ...resource, changes, ownership } : [];
  });
  if (resources.length > 0)
    return { ...receipt, resources, options: undefined, outputs: { before: receipt.outputs.before } };
  throw new GraftError("NotFound", `Run ${receipt.run} changed none of the resources that \`only\` names.`, {
    hint: `\`graft history ${receipt.run}\` lists what it changed.`,
  });
}

/** All that an undo does not take back, as far as the latest reads of these documents show. */
export function notUndoneOf({ resources }: Receipt, plans: readonly DocumentPlan[]): NotUndone[] {
  const forGood = resources.flatMap(({ id, action }) => {
    const reason = FOR_GOOD[action];
    return reason ? { id, path: [], reason } : [];
  });
  const staying = plans.filter(({ waitsForParent }) => !waitsForParent);
  return [...forGood, ...staying.flatMap(({ document }) => document.goal.notUndone)];
}

/** Plans the reverse of a run, the last write first. Its documents are the plan's `leaving` ones. */
export async function planUndo(session: Session, receipt: Receipt, isForRun: boolean): Promise<StackPlan> {
  const { book, stack, provider } = session;
  const index = await book.index(stack);
  checkNotRenaming(index.value);
  const versions = new Map(
    Object.entries(index.value?.resources ?? {}).map(([id, version]) => [idKey(id), version]),
  );
  const resources = receipt.resources
    .filter(({ changes, ownership }) => changes.length > 0 || ownership)
    .reverse();
  const documents = resources.map((resource) => documentOf(session, resource, versions));
  const survey = await Survey.start(
    session,
    documents.map(({ target }) => target),
    { isForRun },
  );
  const plans = withoutWritesToDoomed(
    await Promise.all(
      documents.map((document, at) =>
        planDocument(document, survey, { phase: resources[at]?.action === "create" ? "removal" : "apply" }),
      ),
    ),
  );
  const others = await otherDocumentsOf([], plans, []);
  const staying = Object.keys(index.value?.resources ?? {}).filter((id) => !others.deleted.has(idKey(id)));
  const otherDocuments = {
    ...others,
    protected: await protectedInside(session, staying, [...others.deleted]),
  };
  const leaving = await Promise.all(plans.map((planned) => withContents(planned, otherDocuments, false)));
  const stops = allStops(leaving.map((planned) => planned.stops));
  const { run, operation, startedAt, outcome } = receipt;
  const optionChanges = await reverseOf(receipt.options, session);
  const plan: Plan = {
    stack: stack.name,
    subscriptionId: stack.subscriptionId,
    operation: "undo",
    ledger: { location: book.ledger.location, hasStack: index.value !== undefined },
    undoes: { id: run, operation, startedAt, outcome },
    ...(optionChanges && { options: optionChanges }),
    resources: await withBarriers(
      leaving.map(({ resource }) => resource),
      leaving,
      provider,
    ),
    guards: stops.questions.map(({ guard }) => guard),
    refusals: stops.refusals,
    notUndone: [...notUndoneOf(receipt, leaving), ...(await leftByOtherTries(book.ledger, stack, run))],
    outputs: {},
  };
  const targets = new Map(documents.map(({ target }) => [idKey(target.id), target]));
  return {
    plan,
    stops,
    graph: { steps: [], stepOf: new Map() },
    index,
    targets,
    steps: new Map(),
    leaving,
    actions: [],
    otherDocuments,
    optionChanges,
    checkProgram() {},
  };
}
