import fc from "fast-check";
import { absent, Estate, initial, merge, replace, type Stack, upsert } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const RUNS = Number(process.env.GRAFT_UNDO_RUNS ?? 25);
const some = <T>(value: fc.Arbitrary<T>) => fc.record({ a: value, b: value }, { requiredKeys: [] });
const value = fc.constantFrom(1, 2, "x");
const entries = (member: fc.Arbitrary<unknown>) =>
  fc.uniqueArray(
    fc.record({ name: fc.constantFrom("p", "q", "r"), a: member, b: member }, { requiredKeys: ["name"] }),
    {
      selector: ({ name }) => name,
    },
  );
const members = fc.subarray(["i", "j", "k"]);
const byHand = fc.record(
  { one: value, object: some(value), list: entries(value), set: members },
  { requiredKeys: [] },
);

const under = (inner: fc.Arbitrary<unknown>, ...policies: ((value: never) => unknown)[]) =>
  fc
    .tuple(
      inner,
      fc.constantFrom((same) => same, ...policies),
    )
    .map(([each, policy]) => policy(each as never));
const single = under(value, replace, initial, () => absent());
const declared = fc.record(
  {
    one: single,
    object: under(some(value), replace, () => absent()),
    list: under(entries(value), replace, upsert),
    set: members.map((each) => merge(each, { set: true })),
  },
  { requiredKeys: [] },
);

/** Without what says nothing: empty lists and objects, and the order of entries. */
function normal(data: unknown): unknown {
  if (typeof data !== "object" || data === null) return data;
  const parts = Object.entries(data)
    .map(([name, part]) => [name, normal(part)] as const)
    .filter(([, part]) => part !== undefined);
  if (parts.length === 0) return undefined;
  return Array.isArray(data)
    ? parts.map(([, part]) => JSON.stringify(part)).sort()
    : Object.fromEntries(parts.sort());
}

it("a forced run and its undo leave every value, and lose nothing later that the stack could not lose before", async () => {
  // The harness takes an undo for a person. This test compares the values itself.
  estate.mayLose(/widgets/);
  let count = 0;
  const property = fc.asyncProperty(
    byHand,
    declared,
    byHand,
    declared,
    async (found, first, edits, second) => {
      const name = `w${count++}`;
      const id = estate.id(`Test/widgets/${name}`);
      const live = () => ({ ...estate.azure.get(id)?.properties, provisioningState: undefined });
      const set = (properties: object) =>
        estate.azure.request("PUT", id, { location: "westeurope", properties });
      const stack = (properties: object) =>
        estate.stack(
          (each: Stack) =>
            GenericResource.existing(each, id, { apiVersion: "2024-01-01", body: { properties } }),
          name,
        );
      const options = { ...estate.options, force: true };
      const lossesOfDestroy = async () => {
        const { resources, guards } = await stack({}).plan({ ...estate.options, destroy: true });
        return guards.length > 0
          ? undefined
          : resources.flatMap(({ changes }) => changes.map(({ path }) => JSON.stringify(path).slice(0, -1)));
      };
      await set(found);
      await stack(first).up(options);
      await set({ ...live(), ...edits });
      const [before, lossesBefore] = [live(), await lossesOfDestroy()];

      const { receipt, resources } = await stack(second).up(options);
      await set({ ...live(), later: "kept" });
      const result = receipt ? await new Estate(estate.options).undo(receipt) : undefined;
      expect([normal(live()), result?.notUndone ?? []]).toEqual([normal({ ...before, later: "kept" }), []]);
      const isNew = (path: string) =>
        lossesBefore && !lossesBefore.some((old) => path.startsWith(old) || old.startsWith(path));
      // A claim that the run made with no write stays, so only the places that it wrote count.
      const written = resources.flatMap(({ changes }) =>
        changes.map(({ path }) => JSON.stringify(path).slice(0, -1)),
      );
      const wasWritten = (path: string) => written.some((each) => path.startsWith(each));
      expect((await lossesOfDestroy())?.filter(wasWritten).filter(isNew) ?? []).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 12, numRuns: RUNS, endOnFailure: true });
});
