import { absent, all, initial, merge, replace, secret } from "graft-iac";
import { GenericResource } from "graft-iac/azure";
import { ContainerApp, ManagedEnvironment } from "graft-iac/azure/app";
import { Workspace } from "graft-iac/azure/operationalinsights";
import { describe, expect, it } from "vitest";
import { hub } from "../harness/networks.js";
import { useWidget } from "../harness/widget.js";

const { estate, id, declare, extend, named, plan, set, live } = useWidget();
const resourceGroup = "rg";

describe("a value that this stack wrote", () => {
  it("goes when its keyless list is emptied, with or without replace", async () => {
    await estate.up(declare({ merged: ["a"], replaced: ["a"] }));
    await estate.up(declare({ merged: [], replaced: replace([]) }));
    expect(live()).toEqual({ replaced: [] });
  });

  it("changes its shape with no guard", async () => {
    await estate.up(declare({ a: "text", b: { c: 1 } }));
    await estate.up(declare({ a: { c: 1 }, b: "text" }));
    expect(live()).toEqual({ a: { c: 1 }, b: "text" });
  });
});

it("an emptied keyless list that was found stays", async () => {
  await set({ list: ["a"] });
  await estate.up(extend({ list: ["a"] }));
  expect(await estate.up(extend({ list: [] }))).toEqual([]);
});

it("a key that several live entries have is warned of", async () => {
  await set({ list: [{ name: "a", v: 1 }, { name: "A" }] });
  const { resources } = await plan(extend({ list: [{ name: "a", v: 1 }] }));
  expect(resources[0].warnings).toEqual([expect.stringContaining("Several live entries have this key")]);
});

describe("a secret", () => {
  const echo = (value: unknown) => (stack) => stack.output("p", declare({ p: value })(stack).properties.p);

  it("that is unset still masks the live value in outputs", async () => {
    await set({ p: "hunter22" });
    expect((await estate.stack(echo(secret(undefined))).up(estate.options)).outputs).toEqual({
      p: "(secret)",
    });
  });

  it("that loses its mark is masked until live is the plain value", async () => {
    await estate.up(echo(secret("hunter22")));
    expect(JSON.stringify(await plan(echo("plain")))).not.toContain("hunter22");
    await estate.up(echo("plain"));
    expect((await plan(echo("plain"))).outputs).toEqual({ p: "plain" });
  });

  it("in a set stays out of the path of a contradiction", async () => {
    const error = await plan((stack) => {
      hub({ addressSpace: { addressPrefixes: [secret("10.9.0.0/16")] } })(stack);
      hub({ addressSpace: { addressPrefixes: [absent(secret("10.9.0.0/16"))] } })(stack);
    }).catch((thrown) => thrown);
    expect(error.message).toContain("addressPrefixes[(secret)]");
  });

  it("that makes a whole entry is not compared for a Reader", async () => {
    const program = (stack) => {
      const keys = new Workspace(stack, "logs", { resourceGroup }).list("sharedKeys");
      new ContainerApp(stack, "web", {
        resourceGroup,
        environmentId: new ManagedEnvironment(stack, "env", { resourceGroup }).id,
        configuration: { secrets: [keys.apply((each) => ({ name: "key", value: each.primarySharedKey }))] },
        template: { containers: [{ name: "web", image: "web:1" }] },
      });
    };
    await estate.up(program);
    const { resources } = await plan(program, { credential: estate.azure.readerCredential });
    expect(resources.map(({ action }) => action)).toEqual(["none", "none", "none"]);
    expect(resources.flatMap(({ notCompared }) => notCompared)).toHaveLength(1);
  });

  it("that makes the whole body removes nothing while it is unset", async () => {
    const program = (body?: object) => (stack) =>
      new GenericResource(stack, id(), { apiVersion: "2024-01-01", body: secret(body) });
    await estate.up(program({ tags: { a: "1" }, properties: { a: 1 } }));
    expect(await estate.up(program())).toEqual([]);
  });
});

describe("a program is refused", () => {
  const refused = (program, text: string) =>
    expect((async () => plan(program))()).rejects.toMatchObject({
      code: "InvalidProgram",
      message: expect.stringContaining(text),
    });

  it("for absent(entry) outside a list", () => refused(hub({ tags: absent({ a: "1" }) }), "outside a list"));

  it("for a key that names no fields", () =>
    refused((stack) => declare({ list: merge([], { key: 5 as never }) })(stack), "`key`"));

  it.each([[1n], [() => 1], [initial("x")], [new Map()], [{ deep: new Set() }], [Number.NaN]])(
    "for the output %o",
    (value) => refused((stack) => stack.output("x", value), 'The output "x" holds'),
  );

  it("for a resource that a callback declares, unless it is only read", async () => {
    const inside = (make) => (stack) =>
      stack.output(
        "x",
        all([]).apply(() => make(stack).properties.a),
      );
    await set({ a: 1 });
    await refused(inside(declare({ a: 2 })), "inside apply()");
    const read = (stack) => GenericResource.existing(stack, id(), { apiVersion: "2024-01-01" });
    expect((await plan(inside(read))).outputs).toEqual({ x: 1 });
  });

  it("for one that a callback declares once the run knows its input", async () => {
    const stack = estate.stack((stack) => {
      stack.output(
        "x",
        declare({ a: 1 })(stack).properties.apply(() => named(stack, "late").id),
      );
    });
    await expect(stack.up(estate.options)).rejects.toThrow("inside apply()");
  });
});

describe("outputs", () => {
  it("that are reached by many ways are evaluated once", async () => {
    const { outputs } = await plan((stack) => {
      let sum = all([]).apply(() => 1);
      for (let level = 0; level < 40; level++) {
        sum = all([sum.apply((a) => a), sum.apply((b) => b)]).apply(([a, b]) => a + b);
      }
      stack.output("sum", sum);
    });
    expect(outputs).toEqual({ sum: 2 ** 40 });
  });

  it("do not see what a callback does to its input", async () => {
    await set({ list: [1, 2] });
    const { outputs } = await plan((stack) => {
      const { list } = extend()(stack).properties;
      stack.output(
        "reversed",
        list.apply((entries) => entries.reverse()),
      );
      stack.output("list", list);
    });
    expect(outputs).toEqual({ reversed: [2, 1], list: [1, 2] });
  });
});
