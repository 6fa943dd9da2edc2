import { inspect } from "node:util";
import { Estate, interpolate, replace, secret } from "graft-iac";
import { UserAssignedIdentity } from "graft-iac/azure/managedidentity";
import { expect, it } from "vitest";
import { useEstate } from "../harness/estate.js";

const estate = useEstate();
const later = (value) => new Promise((resolve) => setTimeout(resolve, 5, value));
const identity = (stack, tags) => new UserAssignedIdentity(stack, "a", { resourceGroup: "rg", tags });

it("takes a promise wherever it takes an output", async () => {
  const program = (stack) => {
    identity(stack, later({ a: later("1"), b: interpolate`v${later(2)}`, c: secret(later("hidden")) }));
    new UserAssignedIdentity(stack, "b", { resourceGroup: "rg", tags: replace({ a: later("3") }) });
    stack.output("result", { deep: later(4) });
  };
  expect(JSON.stringify(await estate.stack(program).plan(estate.options))).not.toContain("hidden");
  await estate.up(program);
  const tagsOf = (name) => estate.get(`ManagedIdentity/userAssignedIdentities/${name}`).tags;
  expect([tagsOf("a"), tagsOf("b")]).toEqual([{ a: "1", b: "v2", c: "hidden" }, { a: "3" }]);
  expect(await new Estate(estate.options).outputs("main")).toEqual({ result: { deep: 4 } });
});

it("fails the plan, and not the process, for a promise that is rejected", async () => {
  const stack = estate.stack((stack) => identity(stack, { a: Promise.reject(new Error("No such build.")) }));
  await later(0);
  await expect(stack.up(estate.options)).rejects.toThrow(
    /Identities\/a: A promise .* rejected: No such build/,
  );
  expect(estate.get("ManagedIdentity/userAssignedIdentities/a")).toBeUndefined();
});

it("names the stacks that the ledger has when a script asks for another's outputs", async () => {
  await estate.up((stack) => stack.output("a", 1));
  await expect(new Estate(estate.options).outputs("shop")).rejects.toThrow(/no stack "shop". It has: main/);
});

it("prints an output as what to write instead", () => {
  estate.stack((stack) => {
    expect(inspect({ id: identity(stack, {}).clientId })).toContain("write output.apply(console.log)");
  });
});
