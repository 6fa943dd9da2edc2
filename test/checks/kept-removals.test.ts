import type { GraftEvent } from "graft-iac";
import { expect, it } from "vitest";
import type { Program } from "../harness/estate.js";
import { useWidget } from "../harness/widget.js";

const { estate, declare, live, set, plan } = useWidget();

/** Runs `up` against a service that holds these properties again after each write, and gives the warnings. */
async function upWhileServiceKeeps(program: Program, kept: object): Promise<string[]> {
  const run = () => set({ ...live(), ...kept });
  estate.azure.inject({ kind: "hook", when: "after", match: { method: ["PUT", "PATCH"] }, run });
  const events: GraftEvent[] = [];
  await estate.up(program, { onEvent: (event) => events.push(event) });
  return events.flatMap((event) => (event.type === "warning" ? [event.message] : []));
}

it.each([
  ["a value", { mode: "open" }, "mode"],
  ["an object", { cors: { origins: ["https://shop.example"] } }, "cors.origins"],
  ["an entry", { rules: [{ name: "open", port: 22 }] }, "rules[open]"],
])(
  "%s that the service keeps though it was removed gets a warning, in the run and in later plans",
  async (_what, kept, path) => {
    await estate.up(declare({ size: 1, ...kept }));
    const warning = expect.stringContaining(`${path}: It has left the program`);
    const program = declare({ size: 1 });
    expect(await upWhileServiceKeeps(program, kept)).toEqual([warning]);
    expect((await plan(program)).resources[0]).toMatchObject({ action: "none", warnings: [warning] });
    await set({ size: 1 });
    expect((await plan(program)).resources[0]?.warnings).toEqual([]);
  },
);

it("so does a value in a resource that the stack leaves altogether", async () => {
  await set({ size: 1 });
  await estate.up(declare({ mode: "open" }));
  expect(await upWhileServiceKeeps(() => {}, { mode: "open" })).toEqual([expect.stringMatching(/^mode: /)]);
});

it("a value that goes back to the service's own default gets none", async () => {
  await estate.up(declare({ size: 1, mode: "open" }));
  expect(await upWhileServiceKeeps(declare({ size: 1 }), { mode: "auto" })).toEqual([]);
});
