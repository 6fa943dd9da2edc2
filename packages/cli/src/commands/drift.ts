import { Estate, GraftError } from "graft-iac";
import { EXIT } from "../exit.js";
import { oneOrAll } from "../program/select.js";
import { addedIn, driftLines, driftOf, ledgerDriftLines } from "../render/drift.js";
import { hasDrifted } from "../render/inventory.js";
import type { Handler } from "../session.js";
import { paragraphs } from "../terminal/lines.js";
import { planStacks } from "./plan-stacks.js";

const fromLedger: Handler = async (session, [file]) => {
  if (file !== undefined)
    throw new GraftError("Configuration", `--no-program does not load ${file}.`, {
      hint: "Leave one of the two out.",
    });
  const found = await new Estate(await session.connection()).drift({ stacks: session.flags.stack });
  session.workOn(found.resources.map(({ id }) => ({ subscriptionId: id.split("/")[2] ?? "" })));
  session.show(found, () => ledgerDriftLines(found, session.subscriptionId));
  if (found.unread.length > 0) return EXIT.error;
  return found.resources.some(hasDrifted) ? EXIT.changes : EXIT.done;
};

export const drift: Handler = async (session, args) => {
  if (session.flags.program === false) return fromLedger(session, args);
  const plans = await planStacks(session, args[0], { readAll: true });
  const reports = plans.map((plan) => ({
    stack: plan.stack,
    subscriptionId: plan.subscriptionId,
    resources: driftOf(plan).map(({ id, action, changes, lastModified }) => ({
      id,
      action,
      changes,
      lastModified,
    })),
    added: addedIn(plan),
  }));
  session.show(oneOrAll(reports, session.flags), () => paragraphs(plans.map(driftLines)));
  return reports.some(({ resources }) => resources.length > 0) ? EXIT.changes : EXIT.done;
};
