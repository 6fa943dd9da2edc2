import { beforeAll, describe, expect, it, vi } from "vitest";
import { mutationsOf } from "./testing/mutations.js";
import { loadPairs, RECORDINGS } from "./testing/pairs.js";
import { startPlayback } from "./testing/playback.js";
import { type Trial, tryPair } from "./testing/trial.js";

vi.mock("node:crypto", async (original) =>
  (await import("./testing/fast-digests.js")).withFastScrypt(await original()),
);

/** Changes every value of each pair in turn, and not only one. It takes several times as long. */
const EVERY_VALUE = Boolean(process.env.GRAFT_EVERY_VALUE);

describe.skipIf(!RECORDINGS)(
  "recorded round trips with Azure (skipped when GRAFT_RECORDINGS is unset)",
  () => {
    const trials: Trial[] = [];
    let changedValues = 0;

    beforeAll(async () => {
      const playback = await startPlayback();
      try {
        for (const [index, pair] of loadPairs().entries()) {
          const all = mutationsOf(pair);
          const mutations = EVERY_VALUE ? all : all.filter((_, at) => at === index % all.length);
          trials.push(await tryPair(playback, pair, mutations));
          changedValues += mutations.length;
        }
      } finally {
        playback.close();
      }
    }, 1_800_000);

    /** Prints how many of the trials pass, and gives what `faultsOf` finds in the others. */
    function report(title: string, chosen: Trial[], faultsOf: (trial: Trial) => readonly string[]) {
      const found = chosen.flatMap((trial) => {
        const faults = faultsOf(trial).join("; ");
        return faults ? `${trial.pair.label}: ${faults}` : [];
      });
      console.log([`${title}: ${chosen.length - found.length} of ${chosen.length}`, ...found].join("\n  "));
      expect(chosen.length).toBeGreaterThan(0);
      return found;
    }

    it("plans no change for at least 99.5% of those that differ only in spelling, order and defaults", () => {
      const same = trials.filter(({ pair }) => pair.same);
      const found = report("No false difference", same, ({ differences }) => differences);
      expect(found.length).toBeLessThanOrEqual(same.length * 0.005);
      expect(same.flatMap(({ secondWrites }) => secondWrites)).toEqual([]);
    });

    it("sends no second write where Azure really drops or overrides a value", () => {
      const others = trials.filter(({ pair }) => !pair.same);
      expect(report("No second write", others, ({ secondWrites }) => secondWrites)).toEqual([]);
    });

    it("shows a change of a declared value", () => {
      const title = `No missed difference in ${changedValues} changed values`;
      expect(report(title, trials, ({ missed }) => missed)).toEqual([]);
    });
  },
);
