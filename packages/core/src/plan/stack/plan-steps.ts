import { idKey, isInside } from "../../base/ids.js";
import type { ResourcePlan } from "../../base/plan.js";
import type { Target } from "../../base/provider.js";
import { nameOf } from "../../graph/nodes.js";
import type { Graph, Step } from "../../graph/steps.js";
import { expanded } from "../../values/expansion.js";
import type { DeclaredDocument } from "../document/declared-document.js";
import type { Stops } from "../document/stops.js";
import { Walk } from "../outputs/walk.js";
import type { Session } from "../session/session.js";
import type { Survey } from "../session/survey.js";
import { planDocument } from "./glance-first.js";
import type { DocumentPlan } from "./plan-document.js";
import { planUnknown } from "./plan-unknown.js";

/** The plans for all that a program declares. */
export interface PlannedSteps {
  readonly walk: Walk;
  readonly steps: ReadonlyMap<Step, DocumentPlan>;
  /** The steps whose id only the run can tell. */
  readonly unknown: ReadonlyMap<Step, ResourcePlan>;
  readonly stopsOfUnknown: readonly Stops[];
}

/** Whether a document may come into being with another: its parent, or one that `dependsOn` names. */
function isMadeByNeed(
  document: DeclaredDocument,
  step: Step,
  graph: Graph,
  planned: ReadonlyMap<Step, DocumentPlan>,
): boolean {
  const lockOf = (id: string): string => idKey(document.session.provider.locate(id).lock);
  const named = new Set(
    step.declarations.flatMap(({ dependsOn = [] }) =>
      expanded(dependsOn, document.session.expansions).map((each) => graph.stepOf.get(each)),
    ),
  );
  return [...step.needs].some((need) => {
    const other = planned.get(need);
    if (!other?.reading.isNew || other.document === document) return false;
    return named.has(need) || lockOf(other.id) === lockOf(document.target.id);
  });
}

/** Plans each step after those that it needs, so that its outputs resolve to what those steps predict. */
export async function planSteps(
  session: Session,
  graph: Graph,
  targets: ReadonlyMap<string, Target>,
  survey: Survey,
): Promise<PlannedSteps> {
  const steps = new Map<Step, DocumentPlan>();
  const unknown = new Map<Step, ResourcePlan>();
  const stopsOfUnknown: Stops[] = [];
  const recreated: string[] = [];
  const walk: Walk = new Walk(session, graph, targets, async (step) => {
    await walk.needsOf(step);
    const document = await walk.documentOf(step);
    const idOf = (need: Step): string => steps.get(need)?.id ?? nameOf(need.declarations[0]);
    const needs = [...new Set([...step.needs].map(idOf))].filter((id) => id !== document?.target.id);
    // With its id newly resolved, it has its place in the next attempt at the plan.
    if (!document || walk.isMisplaced(step)) {
      const { resource, stops } = await planUnknown(step, walk, needs);
      unknown.set(step, resource);
      stopsOfUnknown.push(stops);
      return undefined;
    }
    const { id } = document.target;
    const planned = await planDocument(document, survey, {
      phase: step.isLast && !step.isPartial ? "apply" : "stage",
      needs,
      isAwaited: walk.outside.isPromised(id) || isMadeByNeed(document, step, graph, steps),
      isInRecreated: recreated.some((outer) => isInside(id, outer)),
      earlier: [...step.needs]
        .map((need) => steps.get(need))
        .findLast((other) => other?.document === document),
    });
    if (planned.deletion) recreated.push(id);
    steps.set(step, planned);
    return planned.reading;
  });
  await Promise.all(walk.start());
  return { walk, steps, unknown, stopsOfUnknown };
}
