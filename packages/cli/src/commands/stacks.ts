import { Estate, GraftError, type Json, MASK, type StackSummary } from "graft-iac";
import { EXIT } from "../exit.js";
import { tableLines } from "../render/table.js";
import { timeText } from "../render/time.js";
import { valueLines } from "../render/values.js";
import type { Handler, Session } from "../session.js";
import { count, jsonText, line, printable, styled } from "../terminal/lines.js";
import { requireConsent } from "./consent.js";

export function only(stacks: readonly StackSummary[], name: string | undefined): StackSummary {
  const named = stacks.filter((stack) => name === undefined || stack.name === name);
  const subscriptionId = process.env.AZURE_SUBSCRIPTION_ID?.trim().toLowerCase();
  // A subscription that was given is never passed over: the same name elsewhere may be production.
  const [found, ...others] = named.filter(
    (stack) => !subscriptionId || stack.subscriptionId === subscriptionId,
  );
  if (found && others.length === 0) return found;
  const known = stacks.map((stack) => `${stack.name} (${stack.subscriptionId})`).join(", ");
  if (found) {
    throw new GraftError("Configuration", `The ledger has several stacks: ${known}.`, {
      hint: name === undefined ? "Choose one with --stack NAME." : "Choose one with --subscription ID.",
    });
  }
  const wanted = [name && ` "${name}"`, subscriptionId && ` in subscription ${subscriptionId}`].join("");
  throw new GraftError("NotFound", `The ledger has no stack${wanted}.`, {
    hint: known ? `It has: ${known}.` : "Run graft up first, or name the ledger with --ledger or --emulator.",
  });
}

async function open(session: Session, name: string | undefined): Promise<[Estate, StackSummary]> {
  const estate = new Estate(await session.connection());
  return [estate, only(await estate.stacks(), name)];
}

function outputOf({ name: stack, outputs, literalOutputs }: StackSummary, name: string): Json {
  const value = Object.hasOwn(outputs, name) ? outputs[name] : undefined;
  if (value === undefined) {
    throw new GraftError("NotFound", `Stack "${stack}" has no output "${name}".`, {
      hint: `It has: ${Object.keys(outputs).join(", ") || "none"}.`,
    });
  }
  // A script would take the mask for the value.
  if (value !== MASK || literalOutputs?.includes(name)) return value;
  throw new GraftError(
    "SecretUnavailable",
    `The output "${name}" is secret, and the ledger holds no secret.`,
    {
      hint: "Read it from Azure.",
    },
  );
}

export const output: Handler = async (session, [name]) => {
  const [, stack] = await open(session, session.flags.stack?.at(-1));
  if (name === undefined) {
    const { outputs } = stack;
    session.show(outputs, () =>
      Object.entries(outputs).flatMap(([key, value]) => valueLines(0, undefined, [key], value)),
    );
    return EXIT.done;
  }
  const value = outputOf(stack, name);
  if (session.flags.json || typeof value !== "string") session.write(jsonText(value));
  else session.write(session.out.stream.isTTY ? printable(value) : value);
  return EXIT.done;
};

export const list: Handler = async (session) => {
  const stacks = await new Estate(await session.connection()).stacks();
  const rows = stacks.map(({ name, subscriptionId, resources, lastRunAt, expiresAt }) => [
    ...[name, subscriptionId, String(resources.length), timeText(lastRunAt)].map((text) => ({ text })),
    expiresAt && Date.parse(expiresAt) <= Date.now()
      ? styled("yellow", `${timeText(expiresAt)} (expired)`)
      : { text: timeText(expiresAt) },
  ]);
  session.show(stacks, () =>
    rows.length > 0
      ? tableLines(["STACK", "SUBSCRIPTION", "RESOURCES", "LAST RUN", "EXPIRES"], rows)
      : [line(0, "The ledger has no stack.")],
  );
  return EXIT.done;
};

export const rename: Handler = async (session, [name, newName = ""]) => {
  const [estate, stack] = await open(session, name);
  await estate.renameStack(stack, newName);
  session.out.print([
    line(0, `Renamed stack ${name} to ${newName}. Rename it in the program, and in any outputOf.`),
  ]);
  return EXIT.done;
};

export const forget: Handler = async (session, [name]) => {
  const [estate, stack] = await open(session, name);
  session.out.print([
    line(
      0,
      `Stack ${name} in subscription ${stack.subscriptionId} has claims on ${count(stack.resources.length, "resource")}. `,
      "Forgetting it changes nothing in Azure. No later destroy removes what it created, unless another stack declares that too.",
    ),
  ]);
  await requireConsent(session, "Forget it?");
  await estate.forgetStack(stack);
  session.out.print([line(0, `Forgot stack ${name}.`)]);
  return EXIT.done;
};
