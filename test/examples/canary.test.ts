import { beforeEach, expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";
import { loadExample } from "./testing/load.js";

const estate = useEstate();

async function up(file: string, variables: Record<string, string>) {
  const stack = await loadExample(`canary/${file}`, {
    AZURE_SUBSCRIPTION_ID: estate.azure.subscriptionId,
    ...variables,
  });
  await stack.up(estate.options);
  expect((await stack.plan(estate.options)).resources.filter(({ action }) => action !== "none")).toEqual([]);
}

const release = (weight: number) => up("release.ts", { VERSION: "v2", STABLE: "v1", WEIGHT: `${weight}` });
const app = () =>
  estate.azure.get(`${estate.id("")}-shop/providers/Microsoft.App/containerApps/web`).properties;
const traffic = () =>
  Object.fromEntries(app().configuration.ingress.traffic.map((each) => [each.revisionName, each.weight]));

beforeEach(async () => {
  await up("infra.ts", {});
  await up("release.ts", { VERSION: "v1", WEIGHT: "100" });
  await release(10);
  expect(traffic()).toEqual({ "web--v1": 90, "web--v2": 10 });
  await up("infra.ts", { LOG_LEVEL: "debug" });
  expect(traffic()).toEqual({ "web--v1": 90, "web--v2": 10 });
  await release(50);
  expect(traffic()).toEqual({ "web--v1": 50, "web--v2": 50 });
});

it("goes from 10 to 50 to 100 percent while another stack changes a variable", async () => {
  await release(100);
  expect(traffic()).toEqual({ "web--v2": 100 });
  expect(app().template.containers).toMatchObject([
    { image: "crshop.azurecr.io/web:v2", env: [{ name: "LOG_LEVEL", value: "debug" }] },
  ]);
});

it("aborts at 50 percent, and can release the next version", async () => {
  await release(0);
  expect(traffic()).toEqual({ "web--v1": 100 });
  await up("release.ts", { VERSION: "v3", STABLE: "v1", WEIGHT: "10" });
  expect(traffic()).toEqual({ "web--v1": 90, "web--v3": 10 });
});
