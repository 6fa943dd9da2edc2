import { describe, expect, it } from "vitest";
import { formatPath, type Json, type JsonObject, NOT_KNOWN } from "#core";
import { check } from "./checks.js";
import { typeOf } from "./resource-type.js";

const problemsOf = (type: string, document: JsonObject) => check(document, typeOf({ type, name: "x" }));
const messagesOf = (type: string, properties: JsonObject) =>
  problemsOf(type, { properties }).map(({ message }) => message);

describe("security rules", () => {
  const NSG = "Microsoft.Network/networkSecurityGroups";
  const rule = (name: string, priority: Json, direction = "Inbound", more = {}) => ({
    name,
    properties: { priority, direction, ...more },
  });

  it("may not share a priority and a direction, and both are named in any order", () => {
    const rules = [rule("b", 100), rule("out", 100, "Outbound"), rule("a", "100", "inbound")];
    for (const securityRules of [rules, rules.toReversed()]) {
      const [problem, ...others] = problemsOf(NSG, { properties: { securityRules } });
      expect(problem?.message).toBe('In securityRules, "a" and "b" both use priority 100 (inbound).');
      expect(problem?.paths.map(formatPath)).toEqual([
        "properties.securityRules[a]",
        "properties.securityRules[b]",
      ]);
      expect(others).toEqual([]);
    }
  });

  it("pass while only the run can tell their priorities", () => {
    expect(messagesOf(NSG, { securityRules: [rule("a", NOT_KNOWN), rule("b", NOT_KNOWN)] })).toEqual([]);
  });

  it.each([
    [rule("a", 99), "Azure allows 100 to 4096"],
    [rule("a/../b", 100), 'contains "/"'],
    [
      rule("a", 100, "Inbound", { sourcePortRange: "*", sourcePortRanges: ["1"] }),
      "both sourcePortRange and sourcePortRanges",
    ],
  ])("are refused: %j", (entry, message) => {
    expect(messagesOf(NSG, { securityRules: [entry] })).toEqual([expect.stringContaining(message)]);
  });
});

describe("subnets", () => {
  const messages = (space: string[], ...prefixes: string[]) =>
    messagesOf("Microsoft.Network/virtualNetworks", {
      addressSpace: { addressPrefixes: space },
      subnets: prefixes.map((addressPrefix, index) => ({ name: `s${index}`, properties: { addressPrefix } })),
    });

  it("may touch but not overlap", () => {
    expect(messages(["10.0.0.0/16"], "10.0.0.0/24", "10.0.1.0/24")).toEqual([]);
    expect(messages(["10.0.0.0/16"], "10.0.0.0/22", "10.0.1.0/24", "10.0.3.0/24")).toEqual([
      'In subnets, "s0" and "s1" overlap: 10.0.0.0/22 and 10.0.1.0/24.',
      'In subnets, "s0" and "s2" overlap: 10.0.0.0/22 and 10.0.3.0/24.',
    ]);
    expect(messages(["fd00::/48"], "fd00:0:0:1::/64", "FD00::/64")).toEqual([]);
    expect(messages(["fd00::/48"], "fd00:0:0:1::/64", "FD00::/63")).toHaveLength(1);
  });

  it("lie in the address space, as far as it is known", () => {
    expect(messages(["10.0.0.0/16"], "10.1.0.0/24")).toEqual([expect.stringContaining("outside")]);
    expect(messages(["10.0.0.0/16", NOT_KNOWN], "10.1.0.0/24", NOT_KNOWN)).toEqual([]);
  });
});

describe("container apps", () => {
  const APP = "Microsoft.App/containerApps";
  const template = { containers: [{ name: "web", env: [{ name: "KEY", secretRef: "key" }] }] };

  it("refer only to secrets that exist", () => {
    expect(messagesOf(APP, { template })).toEqual([
      'The variable "KEY" refers to the secret "key", which would not exist.',
    ]);
    expect(messagesOf(APP, { template, configuration: { secrets: [{ name: "key" }] } })).toEqual([]);
    expect(messagesOf(APP, { template, configuration: { secrets: NOT_KNOWN } })).toEqual([]);
  });

  it("share out all of their traffic", () => {
    const traffic = [
      { latestRevision: true, weight: 100 },
      { revisionName: "web--a", weight: 20 },
    ];
    expect(messagesOf(APP, { configuration: { ingress: { traffic } } })).toEqual([
      expect.stringContaining("120, not 100 (the latest revision: 100, web--a: 20)"),
    ]);
  });
});

describe("tags", () => {
  const messages = (tags: JsonObject) =>
    problemsOf("Example.Things/widgets", { tags }).map(({ message }) => message);
  const many = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`t${n}`, ""]));

  it("are at most 50", () => {
    expect(messages(many(50))).toEqual([]);
    expect(messages(many(51))).toEqual(["The resource would have 51 tags, and Azure allows 50."]);
  });

  it("have names and values that Azure takes, and the message holds no value", () => {
    expect(messages({ "hidden-link:/a": "x".repeat(256) })).toEqual([]);
    expect(messages({ "a/b": "", long: "x".repeat(257) })).toEqual([
      'The tag "a/b" needs a name without any of < > % & \\ ? /.',
      'The tag "long" has a value of more than 256 characters.',
    ]);
  });
});
