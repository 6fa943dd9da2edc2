import { ancestorsOf, idKey } from "../../base/ids.js";
import type { Target } from "../../base/provider.js";
import { type Node, nodesOf } from "../../graph/nodes.js";
import { removableIds, type Selection, selectNamed, selectUnplaced } from "../../graph/only.js";
import { type Graph, graphOf } from "../../graph/steps.js";
import type { StackIndex } from "../../ledger/entries.js";
import type { Program } from "../../values/declaration.js";
import { versionOf } from "../document/declared-document.js";
import type { Session } from "../session/session.js";
import { Survey } from "../session/survey.js";
import { type PlannedSteps, planSteps } from "./plan-steps.js";

/** The plans for what a run takes of a program, with the reads that they rest on. */
export interface PlannedProgram extends PlannedSteps {
  readonly graph: Graph;
  /** The documents that are declared under a known id, and those of the ledger that the run may remove. */
  readonly targets: ReadonlyMap<string, Target>;
  readonly survey: Survey;
  /** The ids of the stack's other documents, as with `only`, which stay as they are. */
  readonly untouched: readonly string[];
}

interface Request {
  readonly session: Session;
  /** For `destroy`, it has no declarations. */
  readonly program: Program;
  readonly index: StackIndex | undefined;
  readonly isForRun: boolean;
}

export function targetsOf(
  { steps }: Graph,
  index: StackIndex | undefined,
  removable: readonly string[],
): Map<string, Target> {
  const old = new Map(
    Object.entries(index?.resources ?? {}).map(([id, version]) => [idKey(id), version ?? undefined]),
  );
  const targets = new Map(removable.map((id) => [idKey(id), { id, version: old.get(idKey(id)) }]));
  for (const { document: id, declarations, isLast } of steps) {
    if (id === undefined || !isLast) continue;
    // A stack that now declares only tags may have more to withdraw.
    targets.set(idKey(id), { id, version: versionOf(declarations) ?? old.get(idKey(id)) });
  }
  return targets;
}

/**
 * Plans a choice of a program's declarations. An id from an output may turn out to be a part of a document that has
 * other declarations, as with two subnets in another stack's network. Those belong in one merge, so planning then starts
 * again with that id known.
 */
async function planChoice(
  { session, program, index, isForRun }: Request,
  choose: (nodes: readonly Node[]) => Selection & { readonly removable: readonly string[] },
): Promise<PlannedProgram> {
  const { resolvedIds } = session;
  const inLedger = Object.keys(index?.resources ?? {});
  for (;;) {
    const resolved = resolvedIds.size;
    const nodes = nodesOf(program, session, inLedger);
    const { removable, ...selection } = choose(nodes);
    const graph = graphOf(selection);
    const targets = targetsOf(graph, index, removable);
    const mayGlance = graph.steps.length > 0;
    const survey = await Survey.start(session, [...targets.values()], { isForRun, mayGlance });
    const planned = await planSteps(session, graph, targets, survey);
    if (resolvedIds.size > resolved) continue;
    const all = [...nodes.flatMap(({ address }) => address?.document ?? []), ...inLedger];
    const untouched = all.filter((id) => !targets.has(idKey(id)) && !planned.walk.documents.has(idKey(id)));
    return { ...planned, graph, targets, survey, untouched };
  }
}

/** Plans a whole program. A document that an expansion no longer declares and still relies on is left as it is. */
async function planWhole(request: Request, inLedger: readonly string[]): Promise<PlannedProgram> {
  const { expansions, emit } = request.session;
  const used = inLedger.length > 0 ? [...expansions.values()].flatMap((each) => each.inUse()) : [];
  const inUse = new Set(used.flatMap((id) => [idKey(id), ...ancestorsOf(id)]));
  const removable = inLedger.filter((id) => !inUse.has(idKey(id)));
  const planned = await planChoice(request, (nodes) => ({ nodes, partial: new Set(), removable }));
  for (const id of new Set(planned.untouched.filter((each) => inUse.has(idKey(each))))) {
    emit({
      type: "warning",
      message: `${id} is no longer deployed by the stack. It stays as it is, because a template still refers to it.`,
    });
  }
  return planned;
}

/** Plans all that a program declares, or with `only` the named resources and what they depend on. */
export async function planDeclared(request: Request): Promise<PlannedProgram> {
  const { session, index } = request;
  const { only, provider, resolvedIds } = session;
  const inLedger = Object.keys(index?.resources ?? {});
  if (!only) return planWhole(request, inLedger);
  // Ids from outputs come first. Without them, a named resource that is still declared would seem to have left.
  const { steps } = await planChoice({ ...request, isForRun: false }, (nodes) => ({
    ...selectUnplaced(nodes, [...only, ...removableIds(only, nodes, inLedger)]),
    removable: [],
  }));
  for (const [{ document, declarations }, { id }] of steps) {
    if (document === undefined) resolvedIds.set(declarations[0], id);
  }
  return planChoice(request, (nodes) => {
    // What an expansion could not yet tell may well be declared.
    const isIncomplete = [...session.expansions.values()].some((each) => each.isIncomplete);
    const removable = isIncomplete ? [] : removableIds(only, nodes, inLedger);
    return { ...selectNamed(nodes, only, removable, provider), removable };
  });
}
