import { describe, expect, it } from "vitest";
import { useWidget } from "../harness/widget.js";

const { estate, declare, extend, set, live, plan } = useWidget();

/** Plays a service that makes something else of each write. */
function answerWith(change, times?: number) {
  return estate.azure.inject({
    kind: "hook",
    when: "after",
    match: { method: "PUT", times },
    run: () => set(change(live())),
  });
}

const run = (program, options = {}) => estate.stack(program).up({ ...estate.options, ...options });

describe("a value that a read still shows after the write that was to change it", () => {
  it.each([
    [false, true],
    ["Allow", "Deny"],
    [7, 30],
    [["a"], ["b"]],
  ])("fails the run, and is tried again by the next: %j to %j", async (old, wanted) => {
    await estate.up(declare({ mode: old }));
    const remove = answerWith((held) => ({ ...held, mode: old }));
    await expect(run(declare({ mode: wanted }))).rejects.toThrow(/was accepted, and did not change mode/);
    await expect(run(declare({ mode: wanted }))).rejects.toThrow(/did not change mode/);
    remove();
    await estate.up(declare({ mode: wanted }));
    expect(live().mode).toEqual(wanted);
  });

  it("leaves the stack the other values of that write", async () => {
    // The harness takes the write that plays the service for a person's.
    estate.mayLose(/note/);
    await estate.up(declare({ mode: "a" }));
    const remove = answerWith((held) => ({ ...held, mode: "a" }));
    await expect(run(declare({ mode: "b", note: "mine" }))).rejects.toThrow(/did not change mode:/);
    remove();
    await estate.up(declare({ mode: "a" }));
    expect(live()).toEqual({ mode: "a" });
  });

  it("stays a person's if it was", async () => {
    await set({ mode: "theirs" });
    answerWith(() => ({ mode: "theirs" }));
    await expect(run(extend({ mode: "mine" }), { force: true })).rejects.toThrow(/did not change/);
    expect((await plan(extend({ mode: "mine" }))).guards).toHaveLength(1);
  });

  it("is no failure when a later read shows the change", async () => {
    await estate.up(declare({ mode: "a" }));
    const catchUp = () =>
      estate.azure.inject({
        kind: "hook",
        when: "before",
        match: { method: "GET", skip: 2, times: 1 },
        run: () => set({ mode: "b" }),
      });
    answerWith(() => {
      catchUp();
      return { mode: "a" };
    }, 1);
    expect(await estate.up(declare({ mode: "b" }))).toContain("PUT widgets/w");
  });
});

describe("a value that the service holds in a form of its own", () => {
  it("is no failure when it is rounded to the same as before", async () => {
    answerWith(({ size }) => ({ size: Math.ceil(size / 32) * 32 }));
    await estate.up(declare({ size: 100 }));
    await estate.up(declare({ size: 110 }));
    expect(live().size).toBe(128);
  });

  it.each([
    ["fastdisk", "Fast Disk"],
    ["8.0.21", "8.0"],
  ])("is no failure when %s is how it spells %s", async (held, declared) => {
    await set({ form: held });
    answerWith(() => ({ form: held }));
    await estate.up(extend({ form: declared }), { force: true });
    expect(live().form).toBe(held);
  });

  it("is no failure when no read shows it", async () => {
    await estate.up(declare({ size: 1 }));
    answerWith(({ size }) => ({ size }));
    await estate.up(declare({ size: 1, seed: "x" }));
    expect(live()).toEqual({ size: 1 });
  });
});
