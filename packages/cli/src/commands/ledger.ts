import { Estate, GraftError } from "graft-iac";
import { EXIT } from "../exit.js";
import { holderText } from "../render/events.js";
import type { Handler } from "../session.js";
import { count, line, styled } from "../terminal/lines.js";
import { requireConsent } from "./consent.js";

export const unlock: Handler = async (session, [wanted]) => {
  const estate = new Estate(await session.connection());
  const held = await estate.locks();
  const locks = held.filter(
    ({ name, holder }) =>
      wanted === undefined || holder?.stack === wanted || name.toLowerCase() === wanted.toLowerCase(),
  );
  session.out.print(
    locks.flatMap(({ name, holder }) => [line(0, styled("bold", name)), line(1, holderText(holder))]),
  );
  if (held.length === 0) {
    session.out.print([line(0, "No lock is held.")]);
  } else if (wanted === undefined) {
    session.out.print([line(0, "To free a run's locks: graft unlock STACK")]);
  } else if (locks.length === 0) {
    throw new GraftError("NotFound", `No lock is held by or named "${wanted}".`, {
      hint: "graft unlock lists the locks.",
    });
  } else {
    await requireConsent(session, "A run that still holds one will stop. Free them?");
    for (const { name } of locks) await estate.unlock(name);
    session.out.print([line(0, `Freed ${count(locks.length, "lock")}.`)]);
  }
  return EXIT.done;
};

export const init: Handler = async (session, [ledger]) => {
  const { from } = session.flags;
  const { location, copied } = await new Estate({ ledger }).initLedger({ from });
  session.out.print([
    line(0, `The ledger ${location} is ready.`, from && ` Copied ${count(copied, "record")} into it.`),
    line(0, "Name it with --ledger or GRAFT_LEDGER in every run that shares it."),
  ]);
  return EXIT.done;
};
