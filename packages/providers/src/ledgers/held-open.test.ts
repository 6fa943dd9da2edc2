import { expect, it, vi } from "vitest";
import { FileLedger } from "./file.js";
import { holder, newFolder } from "./testing/places.js";

const scanner = vi.hoisted(() => ({ code: "", calls: 0 }));

// As on Windows under a virus scanner: two of every three renames, deletions and reads fail.
vi.mock("node:fs", async (importOriginal) => {
  const fs = await importOriginal();
  const held =
    (call) =>
    (...args) => {
      if (scanner.code && ++scanner.calls % 3 !== 0)
        throw Object.assign(new Error("Held."), { code: scanner.code });
      return call(...args);
    };
  const names = ["renameSync", "rmSync", "rmdirSync", "readFileSync"];
  return { ...fs, ...Object.fromEntries(names.map((name) => [name, held(fs[name])])) };
});

it.each(["EPERM", "EBUSY"])("outlasts %s from a file that something else holds open", async (code) => {
  const ledger = new FileLedger(newFolder());
  Object.assign(scanner, { code, calls: 0 });
  try {
    const lease = await ledger.tryLock("hub", holder);
    const second = await ledger.write("a.json", "two", await ledger.write("a.json", "one", undefined));
    expect(await ledger.read("a.json")).toEqual({ text: "two", version: second });
    expect(await ledger.remove("a.json", second)).toBe(true);
    await lease.release();
    expect([await ledger.list(""), await ledger.locks()]).toEqual([[], []]);
  } finally {
    scanner.code = "";
  }
});
