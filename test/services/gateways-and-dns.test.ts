import { type Stack, secret } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { ApplicationGateway, DnsARecordSet, DnsTxtRecordSet, DnsZone } from "graft-iac/azure/network";
import { describe, expect, it } from "vitest";
import { asRest, routing } from "../harness/bodies.js";
import { namesOf, useEstate } from "../harness/estate.js";

const estate = useEstate();
const resourceGroup = "rg";

describe("application gateways", () => {
  const EDGE = "Network/applicationGateways/edge";
  const sku = { name: "Standard_v2", tier: "Standard_v2", capacity: 1 };
  const owner =
    (more = {}) =>
    (stack: Stack) =>
      new ApplicationGateway(stack, "edge", {
        resourceGroup,
        sku,
        ...routing(estate.id(EDGE), "main", 1),
        ...more,
      });
  const team = (priority: number) => (stack: Stack) =>
    ApplicationGateway.existing(stack, "edge", {
      resourceGroup,
      ...routing(estate.id(EDGE), "team", priority),
    });
  const live = () => estate.get(EDGE).properties;

  it("take a team's listener and rule, and give back only those", async () => {
    await estate.up(owner());
    await expect(estate.up(team(1), { name: "team" })).rejects.toThrow(
      '"main" and "team" both use priority 1',
    );
    await estate.up(team(2), { name: "team" });
    expect(await estate.up(owner())).toEqual([]);
    expect(namesOf(live().requestRoutingRules)).toEqual(["main", "team"]);
    await estate.destroy({ name: "team" });
    for (const list of Object.keys(routing("", "", 0))) expect(namesOf(live()[list])).toEqual(["main"]);
  });

  it("keep others' uploaded certificates, and upload their own only when it changes", async () => {
    const mine = (data: string, capacity: number) =>
      owner({ sku: { ...sku, capacity }, sslCertificates: [{ name: "mine", data: secret(data) }] });
    await estate.up(mine("first-pfx", 1));
    const theirs = asRest({ sslCertificates: [{ name: "theirs", ...{ data: "their-pfx" } }] });
    const sslCertificates = [...live().sslCertificates, ...(theirs.sslCertificates ?? [])];
    await estate.byHand("PUT", EDGE, { ...estate.get(EDGE), properties: { ...live(), sslCertificates } });

    const uploads = async (program: (stack: Stack) => unknown) => {
      estate.azure.clearRequests();
      await estate.stack(program).up(estate.options);
      return estate.azure.writes().map(({ body }) => JSON.stringify(body).match(/\w+-pfx/g));
    };
    expect(await uploads(mine("first-pfx", 2))).toEqual([null]);
    expect(await uploads(mine("second-pfx", 2))).toEqual([["second-pfx"]]);
    expect(namesOf(live().sslCertificates)).toEqual(["mine", "theirs"]);
  });
});

describe("record sets", () => {
  const ZONE = "Network/dnsZones/example.test";
  const zone = (stack: Stack) => new DnsZone(stack, "example.test", { resourceGroup });
  const address = (last: number) => ({ ipv4Address: `192.0.2.${last}` });
  const www = (stack: Stack) =>
    new DnsARecordSet(stack, "www", { parent: zone(stack), ttl: 60, aRecords: [address(1)] });

  it.each([
    ["dnsZones/A", "ARecords", address(1), address(2)],
    ["dnsZones/AAAA", "AAAARecords", { ipv6Address: "2001:db8::1" }, { ipv6Address: "2001:db8::2" }],
    [
      "dnsZones/MX",
      "MXRecords",
      { preference: 1, exchange: "a.test" },
      { preference: 1, exchange: "b.test" },
    ],
    ["dnsZones/NS", "NSRecords", { nsdname: "a.test" }, { nsdname: "b.test" }],
    ["dnsZones/TXT", "TXTRecords", { value: ["token", "a"] }, { value: ["token", "A"] }],
    [
      "dnsZones/CAA",
      "caaRecords",
      { flags: 0, tag: "issue", value: "a" },
      { flags: 0, tag: "issue", value: "b" },
    ],
    ["privateDnsZones/A", "aRecords", address(1), address(2)],
    ["privateDnsZones/PTR", "ptrRecords", { ptrdname: "a.test" }, { ptrdname: "b.test" }],
    ["privateDnsZones/SRV", "srvRecords", { port: 1, target: "a.test" }, { port: 2, target: "a.test" }],
    ["privateDnsZones/TXT", "txtRecords", { value: ["a"] }, { value: ["b"] }],
  ])("of the type %s merge by record", async (type, list, theirs, mine) => {
    const [zones, kind] = type.split("/");
    const [parent, ttl] = [`Network/${zones}/example.test`, zones === "dnsZones" ? "TTL" : "ttl"];
    const path = `${parent}/${kind}/name`;
    await estate.byHand("PUT", parent, { location: "global" });
    await estate.byHand("PUT", path, { properties: { [ttl]: 60, [list]: [theirs] } });
    const body = { properties: { [list]: [mine] } };
    await estate.up(
      (stack) => new GenericResource(stack, estate.id(path), { apiVersion: "2018-05-01", body }),
    );
    expect(estate.get(path).properties[list]).toEqual([theirs, mine]);
    await estate.destroy();
    expect(estate.get(path).properties).toMatchObject({ [ttl]: 60, [list]: [theirs] });
  });

  it("merge again when somebody creates the set first", async () => {
    await estate.up(zone);
    const theirs = { properties: { TTL: 60, TXTRecords: [{ value: ["theirs"] }] } };
    const run = () => estate.byHand("PUT", `${ZONE}/TXT/@`, theirs);
    estate.azure.inject({ kind: "hook", when: "before", match: { method: "PUT", times: 1 }, run });
    await estate.up(
      (stack) =>
        new DnsTxtRecordSet(stack, "@", { parent: zone(stack), ttl: 60, txtRecords: [{ value: ["mine"] }] }),
    );
    expect(estate.get(`${ZONE}/TXT/@`).properties.TXTRecords).toEqual([
      { value: ["theirs"] },
      { value: ["mine"] },
    ]);
  });

  it("are not deleted with somebody else's record in them", async () => {
    await estate.up(www);
    await estate.byHand("PUT", `${ZONE}/A/www`, {
      properties: { TTL: 60, ARecords: [address(1), address(2)] },
    });
    await expect(estate.up(zone)).rejects.toMatchObject({ code: "Guard" });
  });

  it("stop their zone's deletion, unless Azure or the stack made them", async () => {
    await estate.up(www);
    await estate.byHand("PUT", `${ZONE}/A/theirs`, { properties: { TTL: 60, ARecords: [address(2)] } });
    await expect(estate.destroy()).rejects.toMatchObject({ code: "Guard" });
    await estate.byHand("DELETE", `${ZONE}/A/theirs`);
    await estate.destroy();
    expect(estate.get(ZONE)).toBeUndefined();
  });
});
