import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { replay } from "./testing/replay.js";

const folder = process.env.GRAFT_RECORDINGS;

/** Every exchange on a modelled type where the emulator and Azure differ, by cause. */
const EXPLAINED = {
  "Azure let go of what a gateway or a group held before a poll showed its deletion to be over": {
    "appgateway-delete-in-use-400": [42, 43, 47],
    "nsg-rules-crud": [23],
  },
  "the recorded requests overlapped, and the replay sends one at a time": {
    "routetable-routes-429": [15, 17],
  },
  "the group existed, or the cluster gained an add-on, through no request in the recording": {
    "aks-cluster-and-pool-crud": [0, 9, 16, 22, 37],
  },
  "Azure chose a VM size from what the region had, and the client sent that size back": {
    "aks-pool-update-400": [11, 19, 20],
  },
  "a VNet update that Azure answered with 201, where the other recorded ones have 200": {
    "vnet-if-match-412": [5],
  },
  "an action that deploys nothing: image builds and imports, publish profiles, template export": {
    "containerapp-patch-azd": [6, 7],
    "containerapp-patch-registry-secrets-identity": [4],
    "containerapp-role-assignment-409": [5],
    "resourcegroup-crud": [12],
    "site-update": [5],
  },
};

function share(results) {
  const agreeing = results.filter(({ problems }) => problems.length === 0).length;
  return `${agreeing} of ${results.length} (${((100 * agreeing) / results.length).toFixed(1)}%)`;
}

describe.skipIf(!folder)("recorded conversations with Azure (skipped when GRAFT_RECORDINGS is unset)", () => {
  test("the emulator disagrees on a modelled type only where the cause is known", async () => {
    const results = [];
    for (const file of readdirSync(join(folder, "exchanges"))) {
      const { exchanges } = JSON.parse(readFileSync(join(folder, "exchanges", file), "utf8"));
      for (const result of await replay(exchanges)) {
        results.push({ ...result, name: `${file.replace(/\.json$/, "")}#${result.index}` });
      }
    }
    const modelled = results.filter((result) => result.modelled);
    console.log(`The emulator agrees on ${share(results)}; on modelled types, ${share(modelled)}.`);

    expect(modelled.filter(({ problems }) => problems.length > 0).length / modelled.length).toBeLessThan(
      0.03,
    );

    const explained = Object.values(EXPLAINED)
      .flatMap(Object.entries)
      .flatMap(([conversation, indexes]) => indexes.map((index) => `${conversation}#${index}`));
    const disagreeing = modelled.filter(({ problems }) => problems.length > 0);
    expect(disagreeing.filter(({ name }) => !explained.includes(name))).toEqual([]);
    expect(disagreeing.map(({ name }) => name).sort()).toEqual(explained.sort());
  });
});
