import { type Azurite, startAzurite } from "../../packages/providers/src/ledgers/testing/azurite.js";
import { LATENCY_MS } from "../arena.js";
import { type GraftProject, graftProject } from "../graft.js";
import { type Contender, measure, median } from "../measure.js";
import { run } from "../process.js";
import { atMost, type RowResult, type Setting } from "./row.js";

const SIZE = 1000;

/** The second `up` writes nothing to Azure, and leaves the snapshot that a team's last deployment would have. */
export async function moveToBlob(project: GraftProject, azurite: Azurite): Promise<string> {
  const url = azurite.newLedgerUrl();
  await run(project.command(["ledger", "init", url, "--from", ".graft"]));
  await run(onLedger(project.up(), url));
  return url;
}

function onLedger<T extends { env: Record<string, string> }>(command: T, url: string): T {
  return { ...command, env: { ...command.env, GRAFT_LEDGER: url } };
}

export async function team({ arena, runs }: Setting): Promise<RowResult> {
  const [network, teams] = [graftProject(arena, "estate", SIZE), graftProject(arena, "team", SIZE)];
  const azurite = await startAzurite();
  try {
    await Promise.all([run(network.up()), run(teams.up())]);
    const [networkUrl, teamsUrl] = await Promise.all([
      moveToBlob(network, azurite),
      moveToBlob(teams, azurite),
    ]);
    arena.set({ latencyMs: LATENCY_MS });
    const ours = (variant: string, next: Contender["next"]): Contender => ({
      tool: "Graft",
      variant,
      next,
      storageRequests: azurite.requestCount,
    });
    const measurements = await measure(
      arena,
      [
        ours("network estate, file ledger", () => network.plan()),
        ours("network estate, Blob ledger", () => onLedger(network.plan(), networkUrl)),
        ours("network estate, as in CI", () => onLedger(network.coldPlan("client secret"), networkUrl)),
        ours("team estate, as in CI", () => onLedger(teams.coldPlan("client secret"), teamsUrl)),
      ],
      Math.min(runs, 3),
    );
    const [onFile, onBlob, networkInCi, teamsInCi] = measurements;
    return {
      comparisons: [{ title: "No-change plan, 1,000 resources, by estate and ledger", measurements }],
      targets: [
        atMost("Plan of 1,000: Blob ledger against file ledger", median(onBlob) / median(onFile), 1.5, "×"),
        atMost("Plan of 1,000: requests to Storage", teamsInCi.storageRequests ?? 0, 20),
        atMost(
          "Plan of 1,000 as in CI: team estate against network estate",
          median(teamsInCi) / median(networkInCi),
          3,
          "×",
        ),
      ],
    };
  } finally {
    await azurite.close();
  }
}
