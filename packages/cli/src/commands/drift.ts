import { EXIT } from "../exit.js";
import { oneOrAll } from "../program/select.js";
import { driftLines, driftOf } from "../render/drift.js";
import type { Handler } from "../session.js";
import { paragraphs } from "../terminal/lines.js";
import { planStacks } from "./plan-stacks.js";

export const drift: Handler = async (session, [file]) => {
  const plans = await planStacks(session, file);
  const reports = plans.map((plan) => ({
    stack: plan.stack,
    subscriptionId: plan.subscriptionId,
    resources: driftOf(plan).map(({ id, action, changes, lastModified }) => ({
      id,
      action,
      changes,
      lastModified,
    })),
  }));
  session.show(oneOrAll(reports, session.flags), () => paragraphs(plans.map(driftLines)));
  return reports.some(({ resources }) => resources.length > 0) ? EXIT.changes : EXIT.done;
};
