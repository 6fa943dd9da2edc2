import { MASK, UNKNOWN } from "graft-iac";
import { describe, expect, it } from "vitest";
import { APP, awkwardPlan, GROUP, guard, plan, resource, text, VNET } from "../testing/plans.js";
import { driftLines } from "./drift.js";
import { planLines } from "./plan.js";

const body = (lines) => text(lines).split("\n").slice(2).join("\n");
const change = (path, before, after, cause = "program") => ({ path, before, after, cause });

describe("a plan", () => {
  it("does not say that a released child stays when its parent is deleted", () => {
    const resources = [
      resource(`${APP}/settings/default`, { action: "release" }),
      resource(APP, { action: "delete" }),
    ];
    expect(body(planLines(plan({ resources })))).toContain("It is deleted with its parent.");
  });

  it("shows changes, what is kept, the calls and the notes", () => {
    const container = ["properties", "template", "containers", { name: "web" }];
    const app = resource(APP, {
      action: "update",
      changes: [
        change(["tags", "env"], "test", "dev", "drift"),
        change([...container, "image"], "acme.azurecr.io/web:1", "acme.azurecr.io/web:2"),
        change([...container, "env", { name: "KEY" }], undefined, { name: "KEY", value: MASK }),
        change(["tags", "old"], "1", undefined),
        change(["ips", { "": "10.0.0.1" }], undefined, "10.0.0.1"),
      ],
      kept: [
        { path: ["tags", "cost centre"], owners: [] },
        { path: ["tags", "team"], owners: ["a", "b"] },
      ],
      calls: [
        { method: "PATCH", id: APP },
        { method: "PUT", id: `${APP}/authConfigs/current` },
        { method: "PATCH", id: `${APP}/providers/Microsoft.Resources/tags/default` },
      ],
      notCompared: [["properties", "password"]],
      warnings: ["Azure holds another value."],
    });
    expect(body(planLines(plan({ resources: [resource(GROUP), app] })))).toMatchInlineSnapshot(`
      "~ update rg/Microsoft.App/containerApps/web
          ~ tags.env: "test" → "dev" (drift)
          ~ template.containers[web].image
            - "acme.azurecr.io/web:1"
            + "acme.azurecr.io/web:2"
          + template.containers[web].env[KEY]
            + value: (secret)
          - tags.old: "1"
          + ips[10.0.0.1]
          = keeps tags["cost centre"] (set outside Graft)
          = keeps tags.team (stacks a, b)
          > sends PATCH
          > sends PUT authConfigs/current
          > sends PATCH to the Tags API
          ? password (secret, not compared)
          ! warning: Azure holds another value.

      Plan: 1 to update, 1 unchanged."
    `);
  });

  it("nests a new resource's values, and names what is deleted and released", () => {
    const after = {
      location: "westeurope",
      properties: {
        addressSpace: { addressPrefixes: ["10.0.0.0/16"] },
        subnets: [{ name: "a", properties: { addressPrefix: UNKNOWN } }, { name: "b" }],
        rules: [{ port: 80, open: true }],
      },
    };
    const resources = [
      resource(VNET, { action: "create", changes: [change([], undefined, after)] }),
      resource(APP, { action: "delete", calls: [{ method: "DELETE", id: APP }] }),
      resource("/subscriptions/other/resourceGroups/rg", { action: "release" }),
    ];
    expect(body(planLines(plan({ resources })))).toMatchInlineSnapshot(`
      "+ create rg/Microsoft.Network/virtualNetworks/hub
          + location: "westeurope"
          + addressSpace.addressPrefixes: ["10.0.0.0/16"]
          + subnets
            + [a]
              + addressPrefix: (known after apply)
            + [b]
          + rules[0]
            + port: 80
            + open: true

      - delete rg/Microsoft.App/containerApps/web
          > sends DELETE

      < release /subscriptions/other/resourceGroups/rg
          It stays in Azure. This stack stops managing it.

      Plan: 1 to create, 1 to delete, 1 to release."
    `);
  });

  it("gives each guard both values and its ways out", () => {
    const guards = [
      guard(),
      guard({ path: ["tags", "x"], declared: undefined }),
      guard({
        kind: "conflict",
        id: VNET,
        owner: "network",
        rule: "other-stack-claims",
        reason: 'Stack "network" declares another value.',
      }),
      guard({ id: GROUP, passed: true }),
    ];
    const refusals = [{ id: GROUP, path: [], rule: "protected", reason: "It is protected." }];
    expect(body(planLines(plan({ guards, refusals })))).toMatchInlineSnapshot(`
      "! refused rg (no flag passes this)
          It is protected. [protected]

      ! overwrite rg/Microsoft.App/containerApps/web
          tags.env
            Someone else set this value. [someone-elses]
            live:     "prod"
            declared: "dev"
          tags.x
            Someone else set this value. [someone-elses]
            live:     "prod"
            declared: (removed)
          To keep the live value: declare it, or leave the setting out.
          To keep what would be removed: declare it in the program.
          To go ahead: type "yes" when asked, or pass --force=rg/Microsoft.App/containerApps/web

      ! conflict rg/Microsoft.Network/virtualNetworks/hub
          tags.env
            Stack "network" declares another value. [other-stack-claims]
            live:     "prod"
            declared: "dev"
          To leave it to that stack: drop it here, or declare the same value.
          To move the claim to this stack: pass --take-over=rg/Microsoft.Network/virtualNetworks/hub

      ! overwrite rg (passed by --force)
          tags.env
            Someone else set this value. [someone-elses]
            live:     "prod"
            declared: "dev"

      Plan: . In the way: 1 refusal, 1 conflict, 2 overwrite guards."
    `);
  });

  it("asks nobody to copy a secret", () => {
    const password = guard({
      path: ["properties", "password"],
      live: MASK,
      declared: MASK,
      site: "infra.ts:7:1",
    });
    expect(text(planLines(plan({ guards: [password] })))).toContain(
      "To keep the live value: at infra.ts:7, give password the policy initial, or leave it out.",
    );
  });

  it("lists what a deletion would take with it under one reason", () => {
    const inside = (live) =>
      guard({ id: GROUP, path: [], live, declared: undefined, reason: "These go too." });
    expect(body(planLines(plan({ guards: [inside(APP), inside(VNET)] })))).toMatchInlineSnapshot(`
      "! overwrite rg
          These go too. [someone-elses]
            - "…/rg/Microsoft.App/containerApps/web"
            - "…/rg/Microsoft.Network/virtualNetworks/hub"
          To keep it: declare the resource again, and deploy it with retainOnDelete (in a template, @onlyIfNotExists) before you drop it.
          To go ahead: type "yes" when asked, or pass --force=rg

      Plan: . In the way: 2 overwrite guards."
    `);
  });

  it("counts the rest of a long list of kept values", () => {
    const kept = Array.from({ length: 1000 }, (_, at) => ({ path: ["tags", `t${at}`], owners: [] }));
    const shown = text(planLines(plan({ resources: [resource(APP, { action: "update", kept })] })));
    expect(shown.match(/keeps tags/g)).toHaveLength(8);
    expect(shown).toContain("keeps 992 more");
  });

  it("shows an unchanged resource only for its notes", () => {
    const resources = [resource(GROUP), resource(APP, { notCompared: [["key"]] })];
    expect(body(planLines(plan({ resources })))).toMatchInlineSnapshot(`
      "= unchanged rg/Microsoft.App/containerApps/web
          ? key (secret, not compared)

      Plan: no changes, 2 unchanged."
    `);
  });

  it("prints users' text as text", () => {
    const shown = text(planLines(awkwardPlan()));
    expect(shown.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]|##vso/u);
    expect(shown).not.toMatch(/^\s*# g/m);
    expect(shown).toContain(String.raw`|f\n# g\r\u001b[31m\u009b2J\u202e`);
  });
});

it("drift goes from declared to live, and leaves out the program's own changes", () => {
  const changes = [
    change(["tags", "env"], "test", "dev", "drift"),
    change(["tags", "gone"], undefined, "1", "drift"),
    change(["tags", "mine"], "1", "2"),
  ];
  const resources = [
    resource(GROUP, { action: "update", changes }),
    resource(APP, { action: "create", changes: [change([], undefined, {}, "drift")] }),
    resource(VNET, { action: "update", changes: changes.slice(2) }),
  ];
  expect(body(driftLines(plan({ resources })))).toMatchInlineSnapshot(`
    "~ rg
        ~ tags.env: "dev" → "test"
        - tags.gone: "1"

    - rg/Microsoft.App/containerApps/web was deleted

    Drift: 2 resources changed outside the program (declared → live)."
  `);
});
