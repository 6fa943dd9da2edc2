import { absent, replace, rule } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { BlobContainer, StorageAccount, StorageQueue } from "graft-iac/azure/storage";
import { AppServicePlan, Site } from "graft-iac/azure/web";
import { describe, expect, it } from "vitest";
import { lookupType } from "../../packages/providers/src/catalogue/catalogue.js";
import { PARTIAL_LISTS } from "../../packages/providers/src/reads/partial-lists.js";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const common = { resourceGroup: "rg" };

/** A plan, with its changes and the requests that it took. */
async function planOf(program, options = {}) {
  estate.azure.clearRequests();
  const plan = await estate.stack(program).plan({ ...estate.options, ...options });
  const requests = estate.azure.requests.map(({ path }) => path.replace(/.*\/providers\/[^/]+\//, "")).sort();
  const changes = plan.resources.flatMap((each) => each.changes.map(({ path }) => path.at(-1)));
  return { plan, requests, changes };
}

it("has a partial list only for types that Azure can list", () => {
  expect([...PARTIAL_LISTS.keys()].filter((type) => !lookupType(type)?.lists?.length)).toEqual([]);
});

describe("sites", () => {
  const appSettings = [{ name: "MODE", value: "live" }];
  const sites = (siteConfig) => (stack) => {
    const serverFarmId = new AppServicePlan(stack, "plan", { ...common, sku: { name: "B1" } }).id;
    return ["a", "b"].map((name) => new Site(stack, name, { ...common, serverFarmId, siteConfig }));
  };
  const onSites = (requests) => requests.filter((path) => path.startsWith("sites"));

  it.each([
    [undefined, []],
    [{ appSettings }, ["config/appsettings/list"]],
    [{ appSettings: replace(appSettings) }, ["config/appsettings/list"]],
    [{ alwaysOn: true, appSettings }, ["config/appsettings/list", "config/web"]],
  ])("are planned from one list, and the parts that the stack declares: %j", async (siteConfig, parts) => {
    await estate.up(sites(siteConfig));
    const { requests, changes } = await planOf(sites(siteConfig));
    const expected = ["a", "b"].flatMap((name) => parts.map((part) => `sites/${name}/${part}`));
    expect([changes, onSites(requests)]).toEqual([[], ["sites", ...expected]]);
  });

  it.each([
    ["config/web", "PATCH", { alwaysOn: false }, "alwaysOn"],
    ["config/appsettings", "PUT", { MODE: "test" }, "value"],
  ])("show a hand edit of %s", async (part, method, properties, changed) => {
    await estate.up(sites({ alwaysOn: true, appSettings }));
    await estate.byHand(method, `Web/sites/a/${part}`, { properties });
    expect((await planOf(sites({ alwaysOn: true, appSettings }))).changes).toEqual([changed]);
  });

  it.each([
    [{ http20Enabled: false }, "http20Enabled"],
    [{ http20Enabled: absent() }, "http20Enabled"],
  ])(
    "compare what is newly declared with a whole read, though a missing value would fit it: %j",
    async (more, changed) => {
      await estate.up(sites({ appSettings }));
      await estate.byHand("PATCH", "Web/sites/a/config/web", { properties: { http20Enabled: true } });
      expect((await planOf(sites({ appSettings, ...more }))).changes).toEqual([changed]);
    },
  );

  it("keep what no glance showed when they are written", async () => {
    await estate.up(sites({ appSettings }));
    const properties = { db: { value: "Server=theirs", type: "Custom" } };
    await estate.byHand("PUT", "Web/sites/a/config/connectionstrings", { properties });
    const changed = sites({
      appSettings,
      connectionStrings: [{ name: "mine", connectionString: "x", type: "Custom" }],
    });
    await estate.up(changed);
    const after = await estate.byHand("POST", "Web/sites/a/config/connectionstrings/list");
    expect(Object.keys(after.properties)).toEqual(["db", "mine"]);
  });

  it("give an output the value that only a whole read shows", async () => {
    const program = (stack) => {
      const [a, b] = sites({ appSettings })(stack);
      stack.output("tls", a.siteConfig.minTlsVersion);
      stack.output("host", b.defaultHostName);
    };
    await estate.up(program);
    await estate.byHand("PATCH", "Web/sites/a/config/web", { properties: { minTlsVersion: "1.3" } });
    const { plan, requests } = await planOf(program);
    expect(plan.outputs).toEqual({ tls: "1.3", host: "b.azurewebsites.net" });
    expect(requests.filter((path) => path.startsWith("sites/b"))).toEqual([
      "sites/b/config/appsettings/list",
    ]);
    expect((await estate.stack(program).up(estate.options)).outputs.tls).toBe("1.3");
  });

  describe("whose whole read only the run turns out to need", () => {
    const program = (stack) => {
      const [a] = sites({ alwaysOn: true })(stack);
      const { primaryEndpoints } = new StorageAccount(stack, "store", {
        ...common,
        sku: { name: "Standard_LRS" },
        kind: "StorageV2",
      });
      stack.output(
        "config",
        primaryEndpoints.blob.apply(() => a.siteConfig),
      );
    };
    /** Runs the program, with a write by hand after its plan. */
    async function upAround(method, path, body?) {
      await estate.up(sites({ alwaysOn: true }));
      const confirm = () => estate.byHand(method, path, body).then(() => true);
      return estate.stack(program).up({ ...estate.options, confirm });
    }

    it("give an output what is live, since the run does not write them", async () => {
      const { outputs } = await upAround("PATCH", "Web/sites/a/config/web", {
        properties: { alwaysOn: false },
      });
      expect(outputs.config).toMatchObject({ alwaysOn: false });
    });

    it("fail the run if they are gone by then", async () => {
      await expect(upAround("DELETE", "Web/sites/a")).rejects.toThrow(/sites\/a.*is no longer there/s);
    });
  });

  it("are made again if they are gone, though the list still had them", async () => {
    await estate.up(sites({ appSettings }));
    const run = () => estate.byHand("DELETE", "Web/sites/a");
    estate.azure.inject({ kind: "hook", when: "after", run, match: { path: /\/sites$/, times: 1 } });
    const { plan } = await planOf(sites({ appSettings }));
    expect(plan.resources.map(({ action }) => action).sort()).toEqual(["create", "none", "none"]);
  });

  it("are read whole for a rule, and with readAll", async () => {
    await estate.up(sites(undefined));
    await estate.byHand("PATCH", "Web/sites/a/config/web", { properties: { ftpsState: "AllAllowed" } });
    const noFtp = rule("no FTP", Site, ({ body }) =>
      body.properties?.siteConfig?.ftpsState === "AllAllowed" ? "FTP is open." : undefined,
    );
    const ofA = ({ plan }) => plan.resources.find(({ id }) => id.endsWith("/sites/a"));
    expect(ofA(await planOf(sites(undefined), { rules: [noFtp] })).warnings.join()).toContain("FTP is open.");
    expect(JSON.stringify(ofA(await planOf(sites(undefined), { readAll: true })).kept)).toContain(
      "ftpsState",
    );
  });

  it("say that the settings were not compared, to a caller who may not read them", async () => {
    await estate.up(sites({ appSettings }));
    const { plan } = await planOf(sites({ appSettings }), { credential: estate.azure.readerCredential });
    expect(plan.resources.filter(({ notCompared }) => notCompared.length > 0)).toHaveLength(2);
  });
});

describe("a storage account's children", () => {
  const containers =
    (args, count = 3, accounts = 1) =>
    (stack) => {
      for (let number = 0; number < accounts; number++) {
        const parent = new StorageAccount(stack, `store${number}`, {
          ...common,
          sku: { name: "Standard_LRS" },
          kind: "StorageV2",
        });
        for (let index = 0; index < count; index++)
          new BlobContainer(stack, `box${index}`, { parent, ...args });
      }
    };
  const LIST = "storageAccounts/store0/blobServices/default/containers";
  const plain = { publicAccess: "None" };
  const inAccount = (requests) => requests.filter((path) => path.includes("/default/"));

  it("are planned from their parent's list", async () => {
    await estate.up(containers(plain));
    expect(inAccount((await planOf(containers(plain))).requests)).toEqual([LIST]);
  });

  it.each([[{ metadata: replace({}) }], [{ metadata: { owner: absent() } }]])(
    "are read themselves for what the list leaves out: %j",
    async (args) => {
      await estate.up(containers(args));
      await estate.byHand("PUT", `Storage/${LIST}/box1`, { properties: { metadata: { owner: "ana" } } });
      const { plan } = await planOf(containers(args));
      expect(
        plan.resources.filter(({ action }) => action === "update").map(({ id }) => id.slice(-4)),
      ).toEqual(["box1"]);
    },
  );

  it("are made again if somebody has deleted one", async () => {
    await estate.up(containers(plain));
    await estate.byHand("DELETE", `Storage/${LIST}/box1`);
    expect(await estate.up(containers(plain))).toEqual(["PUT containers/box1"]);
  });

  it.each([403, 429])("are read one by one, at once, when the list answers %i", async (status) => {
    await estate.up(containers(plain));
    estate.azure.inject({ kind: "status", status, match: { path: "/containers" } });
    const { requests, changes } = await planOf(containers(plain));
    expect([changes, inAccount(requests)]).toEqual([
      [],
      [LIST, ...[0, 1, 2].map((index) => `${LIST}/box${index}`)],
    ]);
  });

  it("take at most 40 of Storage's scarce lists", async () => {
    await estate.stack(containers(plain, 2, 42)).up(estate.options);
    const requests = inAccount((await planOf(containers(plain, 2, 42))).requests);
    expect([requests.filter((path) => path.endsWith("/containers")).length, requests.length]).toEqual([
      40, 44,
    ]);
  });

  it("are taken from the list of queues only to be there", async () => {
    const queues = (stack) => {
      containers({}, 0)(stack);
      const parent = estate.id("Storage/storageAccounts/store0");
      new StorageQueue(stack, "bare", { parent });
      new StorageQueue(stack, "marked", { parent, metadata: { team: "shop" } });
    };
    await estate.up(queues);
    const requests = inAccount((await planOf(queues)).requests).map((path) =>
      path.replace(/.*default\//, ""),
    );
    expect(requests).toEqual(["queues", "queues/marked"]);
  });
});

it("does not take a list's silence for the length of a list that the stack declares empty", async () => {
  const ids = ["a", "b"].map((name) => estate.id(`EventGrid/topics/${name}`));
  const topics = (stack) => {
    const body = { location: "westeurope", properties: { inboundIpRules: [] } };
    const [a] = ids.map((id) => new GenericResource(stack, id, { apiVersion: "2025-02-15", body }));
    stack.output("rules", a.properties.inboundIpRules.length);
  };
  await estate.up(topics);
  expect((await planOf(topics)).requests).toEqual(["topics", "topics/a"]);
});

it("takes nothing from a list for a resource that the stack has yet to claim", async () => {
  const topics = (stack) => {
    for (const name of ["a", "b"])
      new GenericResource(stack, estate.id(`EventGrid/topics/${name}`), {
        apiVersion: "2025-02-15",
        body: { location: "westeurope" },
      });
  };
  expect((await planOf(topics)).requests).toEqual(["locks", "topics/a", "topics/b"]);
  await estate.up(topics);
  expect((await planOf(topics)).requests).toEqual(["topics"]);
});
