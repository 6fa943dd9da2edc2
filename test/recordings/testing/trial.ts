import { formatPath, GraftError, memoryLedger, Stack } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import type { JsonObject } from "#core";
import type { Mutation } from "./mutations.js";
import type { Pair } from "./pairs.js";
import { credential, type Playback } from "./playback.js";

/** What Graft makes of one recorded pair. */
export interface Trial {
  readonly pair: Pair;
  /** What a plan with no ledger would change, or why it stops. */
  readonly differences: readonly string[];
  /** The writes of a second `up`, where the pair or the plan shows a difference. */
  readonly secondWrites: readonly string[];
  /** The places of the mutations that a plan does not show. */
  readonly missed: readonly string[];
}

/** A plan that stops for one of these names the place: a fixed value, a broken rule, or a missing or repeated key. */
const STOPS = ["Immutable", "InvalidMerge", "InvalidProgram"];

export async function tryPair(
  playback: Playback,
  pair: Pair,
  mutations: readonly Mutation[],
): Promise<Trial> {
  const options = { endpoint: playback.endpoint, credential, ledger: memoryLedger(), retryDelayMs: 1 };

  function stackOf(body: JsonObject): Stack {
    const stack = new Stack("recorded", { subscriptionId: "00000000-0000-0000-0000-000000000000" });
    new GenericResource(stack, pair.id, { apiVersion: pair.apiVersion, body });
    return stack;
  }

  async function plan(body: JsonObject): Promise<string[]> {
    try {
      const { resources } = await stackOf(body).plan(options);
      return resources.flatMap(({ action, changes }) =>
        action === "none" ? [] : `${action} ${changes.map(({ path }) => formatPath(path)).join(", ")}`,
      );
    } catch (error) {
      if (GraftError.is(error) && STOPS.includes(error.code)) return [error.reason];
      throw error;
    }
  }

  async function writesOfUp(exists: boolean): Promise<string[]> {
    playback.serve(pair, exists);
    await stackOf(pair.put).up(options);
    return [...playback.writes];
  }

  playback.serve(pair, true);
  const differences = await plan(pair.put);
  // From here on the recorded body plans no change, so that any change comes from the mutation.
  let secondWrites: string[] = [];
  if (!pair.same || differences.length > 0) {
    if ((await writesOfUp(false)).length === 0) throw new Error(`${pair.label}: the first up wrote nothing.`);
    secondWrites = await writesOfUp(true);
  }
  const missed: string[] = [];
  for (const { place, body } of mutations) {
    if ((await plan(body)).length === 0) missed.push(place);
  }
  return { pair, differences, secondWrites, missed };
}
