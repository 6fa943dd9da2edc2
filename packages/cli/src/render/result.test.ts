import { MASK, type ResourceResult } from "graft-iac";
import { expect, it } from "vitest";
import { APP, SUBSCRIPTION, text, VNET } from "../testing/plans.js";
import { resultLines } from "./result.js";

it("closes a run with paths, ids and secrets as its plan prints them", () => {
  const rule = "someone-elses";
  const resource: ResourceResult = {
    id: APP,
    action: "update",
    status: "done",
    changes: [],
    left: [
      { path: ["properties", "accessTier"], live: "Cool", declared: "Hot", rule },
      { path: ["properties", "password"], live: MASK, declared: MASK, rule },
    ],
    sideEffects: [{ path: ["properties", "networkId"], before: VNET, after: undefined }],
  };
  expect(
    text(resultLines({ resources: [resource], outputs: {} }, 100, SUBSCRIPTION)),
  ).toBe(`Done in 0.1s: 1 updated.

Left by --keep-changed:
  rg/Microsoft.App/containerApps/web
    = leaves accessTier (live: "Cool"; declared: "Hot")
    = leaves password (live: (secret); declared: (secret))

Side effects: these values were not meant to change.
  rg/Microsoft.App/containerApps/web
    - networkId: "…/rg/Microsoft.Network/virtualNetworks/hub"`);
});
