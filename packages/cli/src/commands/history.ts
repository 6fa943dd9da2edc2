import { Estate, GraftError, type HistoryFilter } from "graft-iac";
import { EXIT } from "../exit.js";
import { historyLines } from "../render/history.js";
import { planLines } from "../render/plan.js";
import type { Handler, Session } from "../session.js";
import { jsonText } from "../terminal/lines.js";
import { Runner } from "./runner.js";

const USUAL_LIMIT = 20;
const RUN_ID = /^\d{8}-\d{6}-[0-9a-f]{8}$/;

function filterOf({ flags }: Session): HistoryFilter {
  const [stack, other] = flags.stack ?? [];
  if (other === undefined) return { stack, subscriptionId: flags.subscription };
  throw new GraftError("Configuration", "--stack is given more than once.", {
    hint: "Name one stack at a time.",
  });
}

export const history: Handler = async (session, [given]) => {
  const { json, limit = json ? undefined : USUAL_LIMIT } = session.flags;
  const estate = new Estate(await session.connection());
  const id = given === undefined || RUN_ID.test(given) ? given : session.fullId(given);
  const runs = await estate.history(id, { ...filterOf(session), limit });
  session.show(runs, () =>
    historyLines(runs, { isDetailed: id !== undefined, isCut: runs.length === limit }),
  );
  return EXIT.done;
};

export const undo: Handler = async (session, [receipt]) => {
  const { flags } = session;
  const connection = await session.connection();
  // Short ids are in the subscription of the run's stack, which only the receipt tells.
  const choice = { ...filterOf(session), keepChanged: flags.keepChanged };
  if (flags.forceId ?? flags.takeOverId ?? flags.only) {
    session.subscriptionId = (await new Estate(connection).planUndo(receipt, choice)).subscriptionId;
  }
  const inFull = (ids: readonly string[] | undefined): string[] | undefined =>
    ids?.map((id) => session.fullId(id));
  const options = {
    ...connection,
    only: inFull(flags.only),
    force: flags.force ?? inFull(flags.forceId),
    takeOver: flags.takeOver ?? inFull(flags.takeOverId),
  };
  if (flags.preview) {
    const plan = await new Estate(options).planUndo(receipt, choice);
    session.show(plan, () => planLines(plan));
    return EXIT.done;
  }
  const runner = await Runner.start(session, options);
  const result = await runner.run((given) => new Estate().undo(receipt, { ...given, ...choice }));
  const { stack, subscriptionId, undoes } = runner.plan ?? {};
  if (flags.json) session.write(jsonText({ stack, subscriptionId, undoes, ...result }));
  return EXIT.done;
};
