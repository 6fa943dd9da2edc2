import { ancestorsOf, fitsLabel, idKey } from "../../base/ids.js";
import type { OptionChange } from "../../base/ownership.js";
import type { Plan, ResourcePlan } from "../../base/plan.js";
import type { Target } from "../../base/provider.js";
import { holdingOf } from "../../claims/record.js";
import { removalOrder } from "../../graph/removal-order.js";
import type { Graph, Step } from "../../graph/steps.js";
import type { Stored } from "../../ledger/book.js";
import { checkNotRenaming, type StackIndex } from "../../ledger/entries.js";
import type { Proposal } from "../../rules/proposal.js";
import type { Program } from "../../values/declaration.js";
import { contentsProposals, extensionWarnings, type OtherDocuments } from "../deletion/contents.js";
import { protectedInside } from "../deletion/protected-inside.js";
import { DeclaredDocument } from "../document/declared-document.js";
import { allStops, NO_STOPS, type Stops, stopsFor } from "../document/stops.js";
import { outputsAfter } from "../outputs/stack-outputs.js";
import type { Session } from "../session/session.js";
import type { Survey } from "../session/survey.js";
import { withBarriers } from "./barriers.js";
import { planDocument } from "./glance-first.js";
import { declaresValues, lateDeclarationCheck } from "./late-declarations.js";
import { type PlannedAction, planActions } from "./plan-actions.js";
import { planDeclared } from "./plan-declared.js";
import type { DocumentPlan } from "./plan-document.js";
import { withRecipe } from "./recipe-digest.js";
import { checkSiblings } from "./siblings.js";
import { optionChangesOf } from "./stack-options.js";

/** A plan, with what a run needs to carry it out. */
export interface StackPlan {
  readonly plan: Plan;
  readonly stops: Stops;
  readonly graph: Graph;
  readonly index: Stored<StackIndex | undefined>;
  readonly targets: ReadonlyMap<string, Target>;
  /** A step whose id is unknown has none. */
  readonly steps: ReadonlyMap<Step, DocumentPlan>;
  /** The documents that have left the program. */
  readonly leaving: readonly DocumentPlan[];
  readonly actions: readonly PlannedAction[];
  readonly otherDocuments: OtherDocuments;
  /** What the run does to the stack's options. The plan of a `destroy` does not show that they end. */
  readonly optionChanges: readonly OptionChange[] | undefined;
  /** Throws if the program has declared more since, as it does after a forgotten `await`. */
  checkProgram(): void;
}

/** Plans the documents that the stack holds claims on and no longer declares, in the order of their removal. */
async function planLeaving(
  session: Session,
  program: Program,
  targets: readonly Target[],
  survey: Survey,
): Promise<DocumentPlan[]> {
  const documents = new Map(
    targets.map((target) => [idKey(target.id), new DeclaredDocument(session, target)]),
  );
  for (const declaration of program.declarations) {
    const { id, form, protect, retainOnDelete: retain } = declaration;
    const createOnly = form === "onlyIfNotExists";
    if (typeof id !== "string" || !(protect || retain || createOnly)) continue;
    const { document, path } = session.provider.locate(id);
    const options = { path, protect, retain, createOnly, declaresValues: declaresValues(declaration) };
    documents.get(idKey(document))?.keepOptions.push(options);
  }
  const plans = [...documents.values()].map(async (document) => {
    const { stored } = await survey.of(document.target);
    return holdingOf(stored.value, session.stack)
      ? [await planDocument(document, survey, { phase: "removal" })]
      : [];
  });
  return [...removalOrder((await Promise.all(plans)).flat()).keys()];
}

function withWarnings(planned: DocumentPlan, warnings: readonly string[]): DocumentPlan {
  return {
    ...planned,
    resource: { ...planned.resource, warnings: [...planned.resource.warnings, ...warnings] },
  };
}

function mayBeOneOf(unknown: readonly ResourcePlan[], { id }: DocumentPlan): boolean {
  return unknown.some(({ id: label }) => fitsLabel(id, label));
}

/**
 * While a declared id is unknown, as a role assignment's is until its principal is known, a document that seems to have
 * left the program may be that very one. The run removes it only if the id comes out otherwise, and decides again then.
 */
function allowForUnknownIds(planned: DocumentPlan, unknown: readonly ResourcePlan[]): DocumentPlan {
  if (!planned.deletion || !mayBeOneOf(unknown, planned)) return planned;
  const doubt = "It may be the resource whose id is not known yet.";
  if (!planned.isProtected)
    return withWarnings(planned, [`${doubt} It is deleted only if that id turns out to be another.`]);
  const resource = { ...planned.resource, action: "none" as const, calls: [] };
  const kept = { ...planned, resource, stops: NO_STOPS, deletion: undefined };
  return withWarnings(kept, [
    `${doubt} If that id turns out to be another, the run stops, because this one is protected.`,
  ]);
}

/** There is no point in putting a child's defaults back, or in taking its values out, just before its parent is deleted. */
export function withoutWritesToDoomed(leaving: readonly DocumentPlan[]): DocumentPlan[] {
  const deleted = new Set(leaving.filter(({ deletion }) => deletion).map(({ id }) => idKey(id)));
  return leaving.map((planned) => {
    const { document, deletion, resource } = planned;
    const holders = planned.goesWithParent ? ancestorsOf(planned.id) : [idKey(document.type.bornWith ?? "")];
    if (deletion || !holders.some((key) => deleted.has(key))) return planned;
    const released = {
      ...resource,
      action: "release" as const,
      changes: [],
      ownership: undefined,
      kept: [],
      calls: [],
      warnings: [],
    };
    return {
      ...planned,
      resource: released,
      stops: NO_STOPS,
      read: undefined,
      needsLock: true,
      waitsForParent: true,
    };
  });
}

export async function otherDocumentsOf(
  declared: readonly DocumentPlan[],
  leaving: readonly DocumentPlan[],
  untouched: readonly string[],
  declarations: Program["declarations"] = [],
  unknown: ReadonlyMap<Step, ResourcePlan> = new Map(),
): Promise<OtherDocuments> {
  const deleted = leaving.filter(({ deletion }) => deletion);
  const takenAlong = await Promise.all(
    deleted.map(({ document }) => document.session.provider.takesAlong(document.target)),
  );
  const idsOf = (plans: readonly DocumentPlan[]): string[] => plans.map(({ id }) => id);
  const withUnknownId = [...unknown.values()];
  const inDoubt = deleted.filter((planned) => mayBeOneOf(withUnknownId, planned));
  return {
    deleted: new Set(idsOf(deleted).map(idKey)),
    takenAlong: new Set(takenAlong.flat().map(idKey)),
    goWithParent: new Set(idsOf(leaving.filter(({ goesWithParent }) => goesWithParent)).map(idKey)),
    declaredByKey: new Map(declared.map(({ id, document }) => [idKey(id), document])),
    perhapsDeclared: new Map(inDoubt.map(({ id, document }) => [idKey(id), document])),
    declared: [...idsOf(declared), ...untouched],
    retained: idsOf(leaving.filter(({ isRetained }) => isRetained)),
    protectedByProgram: new Map(
      declarations.flatMap(({ id, protect, version }) =>
        protect && typeof id === "string" ? [[idKey(id), { id, version: version?.name }]] : [],
      ),
    ),
    protectedUnknown: [...unknown]
      .filter(([step]) => step.declarations.some(({ protect }) => protect))
      .map(([, { id }]) => id),
    // One that is deleted though it is protected is refused by itself.
    protected: idsOf(
      [...declared, ...leaving].filter(({ isProtected, deletion }) => isProtected && !deletion),
    ),
  };
}

/** Adds to a deletion the stops and warnings that depend on other documents. */
export async function withContents(
  planned: DocumentPlan,
  others: OtherDocuments,
  emptiesStack: boolean,
): Promise<DocumentPlan> {
  const { deletion, document, authority } = planned;
  if (!deletion) return planned;
  const inside = await contentsProposals(deletion, others);
  const itself: Proposal[] = emptiesStack ? [{ cause: "withdrawn", origin: "mine", emptiesStack }] : [];
  const stops = allStops([planned.stops, stopsFor(document, [...itself, ...inside], authority)]);
  return withWarnings({ ...planned, stops }, extensionWarnings(inside));
}

/** Whether the stack goes on managing any document that it had. One that it only reads does not count. */
function keepsAny(declared: readonly DocumentPlan[], index: StackIndex | undefined): boolean {
  const had = new Set(Object.keys(index?.resources ?? {}).map(idKey));
  return declared.some(({ id, isManaged }) => isManaged && had.has(idKey(id)));
}

/** Reads what is live and works out what a run would do. It takes no lock and writes nothing. */
export async function planStack(
  session: Session,
  program: Program,
  operation: Plan["operation"],
  isForRun: boolean,
): Promise<StackPlan> {
  const { book, provider, stack } = session;
  const counts = { declarations: program.declarations.length, actions: program.actions?.length ?? 0 };
  const index = await book.index(stack);
  checkNotRenaming(index.value);
  const { graph, targets, survey, walk, steps, unknown, stopsOfUnknown, untouched } = await planDeclared({
    session,
    program: operation === "up" ? program : { ...program, declarations: [] },
    index: index.value,
    isForRun,
  });
  const left = [...targets].filter(([key]) => !walk.documents.has(key)).map(([, target]) => target);
  for (const key of walk.documents.keys()) session.documentKeys.declared.add(key);
  for (const { id } of left) session.documentKeys.leaving.add(idKey(id));
  const withUnknownId = [...unknown.values()];
  const leaving = withoutWritesToDoomed(
    (await planLeaving(session, program, left, survey)).map((each) =>
      allowForUnknownIds(each, withUnknownId),
    ),
  );

  // Of the steps of one document, the last to be planned knows all its declarations.
  const last = new Map([...steps].map(([step, { document }]) => [document, step]));
  const lastSteps = new Set(last.values());
  const declared = graph.steps.flatMap((step) => (lastSteps.has(step) && steps.get(step)) || []);
  await checkSiblings(declared, provider);
  const others = await otherDocumentsOf(declared, leaving, untouched, program.declarations, unknown);
  const deletions = [...steps.values(), ...leaving].flatMap(({ id, deletion }) => (deletion ? id : []));
  const outsideOnly = await protectedInside(session, untouched, deletions);
  const otherDocuments = { ...others, protected: [...others.protected, ...outsideOnly] };
  const emptiesStack = operation === "up" && untouched.length === 0 && !keepsAny(declared, index.value);
  const [ofDeclared, ofLeaving] = await Promise.all([
    Promise.all(declared.map((planned) => withContents(planned, otherDocuments, false))),
    Promise.all(leaving.map((planned) => withContents(planned, otherDocuments, emptiesStack))),
  ]);
  const actions =
    operation === "up" ? await planActions(program, { session, walk, graph, index: index.value }) : [];
  const stops = allStops([
    ...[...ofDeclared, ...ofLeaving, ...actions].map((planned) => planned.stops),
    ...stopsOfUnknown,
  ]);
  const inOrder = graph.steps.flatMap(
    (step) => unknown.get(step) ?? ((lastSteps.has(step) && steps.get(step)?.resource) || []),
  );
  const resources = [...inOrder, ...[...ofLeaving, ...actions].map(({ resource }) => resource)];
  const optionChanges = await optionChangesOf(session, program, {
    operation,
    hasStack: index.value !== undefined,
  });
  const shown: Plan = {
    stack: stack.name,
    subscriptionId: stack.subscriptionId,
    operation,
    ledger: { location: book.ledger.location, hasStack: index.value !== undefined },
    ...(operation === "up" && optionChanges && { options: optionChanges }),
    resources: await withBarriers(resources, [...declared, ...leaving], provider),
    guards: stops.questions.map(({ guard }) => guard),
    refusals: stops.refusals,
    ...(operation === "up" ? await outputsAfter(walk, program, { session, graph, index }) : { outputs: {} }),
  };
  const plan = await withRecipe(shown, program, session, isForRun);
  const checkProgram = lateDeclarationCheck(program, counts, plan, provider);
  checkProgram();
  return {
    plan,
    stops,
    graph,
    index,
    targets,
    steps,
    leaving,
    actions,
    otherDocuments,
    optionChanges,
    checkProgram,
  };
}
