import { GraftError } from "../../base/errors.js";
import { unchanged } from "../../tree/merged.js";
import { assessDocument } from "../document/assess.js";
import type { DeclaredDocument } from "../document/declared-document.js";
import { Reading } from "../document/reading.js";
import type { Survey } from "../session/survey.js";
import type { DocumentPlan, Situation } from "./plan-document.js";
import { planFromRead } from "./plan-document.js";

/** Whether a run would do nothing in the document, and a plan has nothing to say of it. */
function isUneventful({ resource, stops, needsLock, update, hasRemovals }: DocumentPlan): boolean {
  const { action, ownership, bookkeeping, left, warnings, notCompared } = resource;
  const notes = [ownership, bookkeeping, left, warnings, notCompared, stops.questions, stops.refusals];
  return action === "none" && !needsLock && !update && !hasRemovals && notes.every((each) => !each?.length);
}

/**
 * The whole of a document that a glance has shown to need nothing. This read may come as late as the end of the run.
 * Nothing is going to write the document, so if it has changed since, outputs get what is live and not what is declared.
 */
async function wholeReadingOf({ document, reading }: DocumentPlan, survey: Survey): Promise<Reading> {
  const { live, stored } = await survey.wholeOf(document.target);
  if (!live) {
    throw new GraftError("PlanChanged", "An output reads it, and it is no longer there.", {
      id: document.target.id,
      hint: "Run again, to plan from what is there now.",
    });
  }
  const { now } = await assessDocument(document, { live, record: stored.value, isIncomplete: true }, "apply");
  const asItIs = { ...now, value: now.live?.value, merged: unchanged(now.root, now.root.mine) };
  return Reading.of(now.writes ? asItIs : now, reading);
}

/** Plans a document from a glance, if that proves that there is nothing to do, and otherwise from a whole read. */
export async function planDocument(
  document: DeclaredDocument,
  survey: Survey,
  situation: Situation,
): Promise<DocumentPlan> {
  const surveyed = await survey.of(document.target);
  if (!surveyed.live?.glance) return planFromRead(surveyed, document, survey, situation);
  // An error too may come of a value that the glance lacks.
  const planned =
    situation.phase === "apply"
      ? await planFromRead(surveyed, document, survey, situation).catch(() => undefined)
      : undefined;
  // So may the belief that a part has to be created.
  document.dropSeeds();
  if (!planned?.showsEnough || !isUneventful(planned))
    return planFromRead(await survey.wholeOf(document.target), document, survey, situation);
  planned.reading.completeBy(() => wholeReadingOf(planned, survey));
  return planned;
}
