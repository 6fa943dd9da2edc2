import { secret } from "graft-iac";
import { Redis } from "graft-iac/azure/cache";
import { Configuration, FlexibleServer } from "graft-iac/azure/dbforpostgresql";
import { DatabaseAccount, SqlContainer, SqlDatabase } from "graft-iac/azure/documentdb";
import { Server } from "graft-iac/azure/sql";
import { describe, expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const resourceGroup = "rg";
const plan = (program) => estate.stack(program).plan(estate.options);

async function remarks(program) {
  const { guards, resources } = await plan(program);
  return [...guards, ...resources.flatMap(({ warnings }) => warnings)];
}

describe("a PostgreSQL server", () => {
  const SERVER = "DBforPostgreSQL/flexibleServers/orders";
  const server = (args) => (stack) => new FlexibleServer(stack, "orders", { resourceGroup, ...args });

  it("may switch high availability off, a mode that the SDK's list lacks", async () => {
    const withMode = (mode) => remarks(server({ highAvailability: { mode } }));
    expect(await withMode("Disabled")).toEqual([]);
    expect(await withMode("Off")).toEqual([expect.stringContaining("does not know this value")]);
  });

  it("takes a parameter's value, which Azure ignores beside the source that it showed", async () => {
    await estate.byHand("PUT", SERVER, { location: "westeurope" });
    const parameter = (stack) =>
      new Configuration(stack, "work_mem", { parent: estate.id(SERVER), value: "8192" });
    await estate.up(parameter, { force: true });
    expect(estate.get(`${SERVER}/configurations/work_mem`).properties.value).toBe("8192");
  });

  it("stays closed, and keeps its disk and backups, when those settings leave the program", async () => {
    const settings = {
      storage: { storageSizeGB: 256 },
      backup: { backupRetentionDays: 30 },
      network: { publicNetworkAccess: "Disabled" },
    };
    await estate.up(server(settings));
    expect(await estate.up(server({}))).toEqual([]);
    expect(estate.get(SERVER).properties).toMatchObject(settings);
  });

  it("does not try to rename its administrator in place", async () => {
    await estate.up(server({ administratorLogin: "first", administratorLoginPassword: secret("s3cr3t") }));
    await expect(estate.up(server({ administratorLogin: "second" }))).rejects.toThrow(
      /administratorLogin.*recreate/s,
    );
    expect(estate.azure.writes()).toEqual([]);
  });
});

it("a SQL server changes with no warning of a password that a write could reset", async () => {
  const server = (minimalTlsVersion) => (stack) =>
    new Server(stack, "shop", {
      resourceGroup,
      administratorLogin: "admin",
      administratorLoginPassword: secret("s3cr3t"),
      minimalTlsVersion,
    });
  await estate.up(server("1.2"));
  expect(await remarks(server("1.3"))).toEqual([]);
  await estate.up(server("1.3"));
  expect(estate.get("Sql/servers/shop").properties.minimalTlsVersion).toBe("1.3");
});

describe("Cosmos DB", () => {
  const account = (stack, locations) =>
    new DatabaseAccount(stack, "shop", { resourceGroup, databaseAccountOfferType: "Standard", locations });
  const container = (partition, excluded) => (stack) => {
    const parent = new SqlDatabase(stack, "shop", {
      parent: account(stack, [{ locationName: "westeurope", failoverPriority: 0 }]),
      resource: { id: "shop" },
      options: { throughput: 400 },
    });
    const indexingPolicy = { excludedPaths: excluded.map((path) => ({ path })) };
    new SqlContainer(stack, "orders", {
      parent,
      resource: { id: "orders", partitionKey: { paths: [partition] }, indexingPolicy },
    });
  };

  it("sees no difference in what Azure adds to a container or hides of a database", async () => {
    await estate.up(container("/customer", ["/notes/?"]));
    expect(await remarks(container("/customer", ["/notes/?"]))).toEqual([]);
    expect(await estate.up(container("/customer", ["/notes/?", "/photo/?"]))).toEqual([
      "PUT containers/orders",
    ]);
  });

  it("does not try to change a partition key in place", async () => {
    await estate.up(container("/customer", []));
    await expect(estate.up(container("/region", []))).rejects.toThrow(/partitionKey.*recreate/s);
  });

  it("refuses two regions of one failover priority in the plan", async () => {
    const regions = ["westeurope", "northeurope"].map((locationName) => ({
      locationName,
      failoverPriority: 0,
    }));
    await expect(plan((stack) => account(stack, regions))).rejects.toThrow(/both use failoverPriority 0/);
  });
});

it("a Redis cache of version 6 is one of version 6.0", async () => {
  const cache = (stack) =>
    new Redis(stack, "sessions", {
      resourceGroup,
      redisVersion: "6",
      sku: { name: "Basic", family: "C", capacity: 0 },
    });
  await estate.up(cache);
  expect(await remarks(cache)).toEqual([]);
});
