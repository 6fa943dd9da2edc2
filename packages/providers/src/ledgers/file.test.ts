import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, describe, expect, it, vi } from "vitest";
import type { Lease } from "#core";
import { FileLedger } from "./file.js";
import { openLedger } from "./open.js";
import { holder, newFolder, noCredential } from "./testing/places.js";

afterEach(() => vi.useRealTimers());

describe("a lease", () => {
  it("renews itself past its lifetime", async () => {
    vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"] });
    const ledger = new FileLedger(newFolder());
    const lease = (await ledger.tryLock("x", holder)) as Lease;
    await vi.advanceTimersByTimeAsync(10 * 60_000);
    expect(await ledger.tryLock("x", holder)).toEqual({ name: "x", holder });
    await lease.release();
    expect(vi.getTimerCount()).toBe(0);
  });

  it("of a holder that stalls passes on, and that holder learns of it", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const ledger = new FileLedger(newFolder());
    const stalled = (await ledger.tryLock("x", holder)) as Lease;
    vi.setSystemTime(Date.now() + 61_000);
    const next = (await ledger.tryLock("x", holder)) as Lease;
    expect(await stalled.held()).toBe(false);
    await stalled.release();
    expect(await next.held()).toBe(true);
  });

  it("from another machine holds until it expires, whatever its pid means here", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const ledger = new FileLedger(newFolder());
    await ledger.tryLock("x", holder);
    const locks = join(ledger.location, "locks");
    const ticket = readdirSync(locks, { recursive: true, encoding: "utf8" }).find((path) =>
      /^lock-\w+\W/.test(path),
    ) as string;
    renameSync(join(locks, ticket), join(locks, dirname(ticket), `abc-99999999-0-${Date.now() + 1000}`));
    expect(await ledger.tryLock("x", holder)).toEqual({ name: "x", holder });
    vi.setSystemTime(Date.now() + 1000);
    expect(await ledger.tryLock("x", holder)).toHaveProperty("release");
  });
});

describe("the folder", () => {
  it("is not made by reading", async () => {
    const ledger = await openLedger(newFolder(), noCredential);
    await Promise.all([ledger.read("a"), ledger.list("stacks/"), ledger.locks(), ledger.breakLock("x")]);
    expect(existsSync(ledger.location)).toBe(false);
  });

  it("shows git its records and nothing else", async () => {
    const ledger = new FileLedger(newFolder());
    await ledger.write("stacks/a.json", "{}\n", undefined);
    await ledger.tryLock("x", holder);
    const git = (...args: string[]) => execFileSync("git", args, { cwd: ledger.location, encoding: "utf8" });
    git("init", "-q");
    expect(git("ls-files", "--others", "--exclude-per-directory=.gitignore")).toBe("stacks/a.json\n");
  });

  it("may have been through an editor and a file manager", async () => {
    const ledger = new FileLedger(newFolder());
    mkdirSync(join(ledger.location, "stacks"), { recursive: true });
    for (const name of ["a.json", ".DS_Store", "a.json~"])
      writeFileSync(join(ledger.location, "stacks", name), "\uFEFF{}\r\n");
    expect(await ledger.list("stacks/")).toEqual(["stacks/a.json"]);
    const entry = await ledger.read("stacks/a.json");
    expect(JSON.parse(entry?.text ?? "")).toEqual({});
    expect(await ledger.write("stacks/a.json", "[]", entry?.version)).toBeDefined();
  });

  it("can be named by a file URL, but cannot be a file", async () => {
    const path = newFolder();
    expect((await openLedger(pathToFileURL(path).href, noCredential)).location).toBe(path);
    writeFileSync(path, "mine");
    await expect(openLedger(path, noCredential)).rejects.toMatchObject({
      code: "Ledger",
      message: expect.stringContaining(path),
    });
  });
});
