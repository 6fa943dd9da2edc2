import { Estate, type Ledger } from "graft-iac";
import { expect, it } from "vitest";
import { useWidget } from "../harness/widget.js";

const { estate, declare, extend, live, stopped } = useWidget();

it("forgetting a stack frees its claims though its file in stacks/ is gone, and beside a damaged record", async () => {
  await estate.up(declare({ env: "dev" }), { name: "old" });
  const ledger = estate.options.ledger as Ledger;
  for (const key of await ledger.list("stacks/"))
    await ledger.remove(key, (await ledger.read(key))?.version ?? "");
  await ledger.write("resources/unrelated.json", "<<<<<<< HEAD", undefined);
  expect(await stopped(extend({ env: "prod" }))).toContain("conflict properties.env old");

  await new Estate(estate.options).forgetStack({ name: "old" });
  await estate.up(extend({ env: "prod" }), { force: true });
  expect(live()).toEqual({ env: "prod" });
  await expect(new Estate(estate.options).forgetStack({ name: "old" })).rejects.toMatchObject({
    code: "NotFound",
  });
});
