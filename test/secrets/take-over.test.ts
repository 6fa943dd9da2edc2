import { initial, replace, secret } from "graft-iac";
import { expect, it } from "vitest";
import { useWidget } from "../harness/widget.js";

const { estate, extend, set, plan } = useWidget();

it("another stack's secret stays masked when the object around it goes from initial to replace", async () => {
  await set({ size: 1 });
  await estate.up(extend({ labels: { note: secret("hush-1"), team: "a" } }), { name: "other" });
  await estate.up(extend({ labels: initial({ team: "b" }) }));
  const shown = await plan(extend({ labels: replace({}) }));
  expect(shown.guards).toContainEqual(expect.objectContaining({ kind: "conflict" }));
  expect(JSON.stringify(shown)).not.toContain("hush-1");
});
