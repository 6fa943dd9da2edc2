import { Estate, merge, orderStacks, Stack } from "graft-iac";
import { startEmulator } from "graft-iac/emulator";
import { expect, it } from "vitest";
import { useWidget } from "../harness/widget.js";

const { estate, declare } = useWidget();
/** What a program with no type check may pass. */
const untyped = (options: unknown) => options as never;
const stack = () => estate.stack(declare({ a: 1 }));
const run = (options: object) => untyped({ ...estate.options, ...options });
const anEstate = () => new Estate(estate.options);

it.each<[string, () => unknown]>([
  [
    'new Stack() has no option "subscription". Did you mean "subscriptionId"?',
    () => new Stack("x", untyped({ subscription: undefined })),
  ],
  ["The options of new Stack() must be an object.", () => new Stack("x", untyped("westeurope"))],
  [
    'up() has no option "dryRun". To see the changes without writing, call plan().',
    () => stack().up(run({ dryRun: true })),
  ],
  ['up() has no option "subscriptionId".', () => stack().up(run({ subscriptionId: "other" }))],
  ["The options of plan() must be an object.", () => stack().plan(untyped(null))],
  ['destroy() has no option "whatIf".', () => stack().destroy(run({ whatIf: true }))],
  ['plan() has no option "takeover". Did you mean "takeOver"?', () => stack().plan(run({ takeover: true }))],
  [
    'outputOf() has no option "subscription".',
    () => stack().outputOf("hub", "id", untyped({ subscription: "x" })),
  ],
  ['new Estate() has no option "leger". Did you mean "ledger"?', () => new Estate(run({ leger: "x" }))],
  [
    'read() has no option "version". Did you mean "apiVersion"?',
    () => anEstate().read(estate.id(""), untyped({ version: "1" })),
  ],
  [
    'initLedger() has no option "form". Did you mean "from"?',
    () => anEstate().initLedger(untyped({ form: "x" })),
  ],
  [
    'forgetStack() has no option "subscription".',
    () => anEstate().forgetStack(untyped({ name: "x", subscription: "y" })),
  ],
  ["The options of renameStack() must be an object.", () => anEstate().renameStack(untyped("x"), "y")],
  ['orderStacks() has no option "allowCycles".', () => orderStacks([], untyped({ allowCycles: true }))],
  [
    'no option "protected". Did you mean "protect"?',
    () => estate.stack(declare({}, untyped({ protected: true }))),
  ],
  ['merge() takes no option "keys".', () => merge([], untyped({ keys: ["port"] }))],
])("%s", async (message, act) => {
  estate.azure.clearRequests();
  await expect(async () => act()).rejects.toMatchObject({
    code: "InvalidProgram",
    message: expect.stringContaining(message),
  });
  expect(estate.azure.requests).toEqual([]);
});

it("one object of options serves plan, up and an Estate, and a stack selects itself", async () => {
  const options = { ...estate.options, force: true, confirm: () => true };
  await stack().plan(options);
  await stack().up(run({ ...options, name: "main", subscriptionId: estate.azure.subscriptionId }));
  await new Estate(options).forgetStack(stack());
  expect(await anEstate().stacks()).toEqual([]);
});

it("the emulator refuses an unknown option too", async () => {
  await expect(startEmulator(untyped({ statefile: "x" }))).rejects.toThrow(
    /no option "statefile".*stateFile/,
  );
});
