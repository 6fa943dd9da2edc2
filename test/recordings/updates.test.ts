import { GraftError, memoryLedger, Stack } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { lookupType } from "../../packages/providers/src/catalogue/catalogue.js";
import { mutationsOf } from "./testing/mutations.js";
import { loadPairs, loadUpdates, type Pair, RECORDINGS } from "./testing/pairs.js";
import { credential, type Playback, startPlayback } from "./testing/playback.js";

vi.mock("node:crypto", async (original) =>
  (await import("./testing/fast-digests.js")).withFastScrypt(await original()),
);

/** The texts that stand for a secret in the recordings. */
const MASKS = /"(\*{4,}|Hidden|HIDDEN|REDACTED|\{\{Logger-Credentials[^"]*)"/g;

describe.skipIf(!RECORDINGS)("recorded updates (skipped when GRAFT_RECORDINGS is unset)", () => {
  let playback: Playback;
  beforeAll(async () => {
    playback = await startPlayback();
  });
  afterAll(() => playback.close());

  /** A stack that declares `body` of the recorded resource, and the options to run it with every guard passed. */
  function declaring(pair: Pair, body: unknown) {
    playback.serve(pair, true);
    const stack = new Stack("recorded", { subscriptionId: "00000000-0000-0000-0000-000000000000" });
    GenericResource.existing(stack, pair.id, { apiVersion: pair.apiVersion, body });
    const options = {
      endpoint: playback.endpoint,
      credential,
      ledger: memoryLedger(),
      retryDelayMs: 1,
      force: true,
    };
    return { stack, options };
  }

  it("plans a PATCH for at least 80% of the changes that a real client made by PATCH", async () => {
    const patches = loadUpdates().filter(
      ({ method, type, id }) => method === "PATCH" && lookupType(type, id.replace(/.*\//, "")),
    );
    const planned: { label: string; methods: string[] }[] = [];
    for (const update of patches) {
      const { stack, options } = declaring(update, update.put);
      const methods = await stack.plan(options).then(
        ({ resources }) => resources.flatMap(({ calls }) => calls.map(({ method }): string => method)),
        (error) => [String(error.code)],
      );
      if (methods.length > 0) planned.push({ label: update.label, methods });
    }
    const others = planned.filter(({ methods }) => methods.some((method) => method !== "PATCH"));
    const title = `Planned as a PATCH: ${planned.length - others.length} of ${planned.length}`;
    console.log([title, ...others.map(({ label, methods }) => `${label}: ${methods}`)].join("\n  "));
    expect(planned.length).toBeGreaterThan(50);
    expect(others.length).toBeLessThanOrEqual(planned.length * 0.2);
  }, 120_000);

  it("never sends a recorded mask back, whichever value changes", async () => {
    const masked = [...loadPairs(), ...loadUpdates()].filter(({ get }) => JSON.stringify(get).match(MASKS));
    const sentBack: string[] = [];
    let writes = 0;
    for (const pair of masked) {
      // A property that no update model has takes a PUT, and a changed value a PATCH where the type has one.
      const changes = mutationsOf(pair).map(({ place, body }) => partOf(body, place));
      for (const body of [{ properties: { addedLater: 1 } }, ...changes.slice(0, 12)]) {
        const { stack, options } = declaring(pair, body);
        await stack
          .up(options)
          .catch((error) => expect(GraftError.is(error) && error.code).not.toBe("Internal"));
        writes += playback.bodies.length;
        sentBack.push(
          ...playback.bodies.flatMap(
            (sent) => sent.match(MASKS)?.map((mask) => `${pair.label}: ${mask}`) ?? [],
          ),
        );
      }
    }
    console.log(`${masked.length} recordings show a mask, and led to ${writes} writes.`);
    expect(writes).toBeGreaterThan(0);
    expect(sentBack).toEqual([]);
  }, 120_000);
});

/** Only the top-level property of a body in which a place such as `.properties.filter.subject` lies. */
function partOf(body: Record<string, unknown>, place: string): unknown {
  const [, first = "", second = ""] = place.split(/[.[]/);
  return { [first]: first === "properties" ? { [second]: Object(body.properties)[second] } : body[first] };
}
