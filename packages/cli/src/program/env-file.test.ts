import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { loadEnvFiles } from "./env-file.js";

function load(contents, environment = {}) {
  const folder = mkdtempSync(join(tmpdir(), "graft env-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = contents.map((content, at) => {
    writeFileSync(join(folder, `${at}.env`), content);
    return join(folder, `${at}.env`);
  });
  return { overridden: loadEnvFiles(files, environment), environment };
}

const CLEAN = `CITY=Zürich
# A comment
export QUOTED="a # b"  # another

SPACED = 'x=1'
URL=https://example.test/?a=b # why
EMPTY=
KEY="one
two"
`;

it.each([
  ["clean", CLEAN],
  ["with a BOM and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["with no last line break", CLEAN.trimEnd()],
])("reads a file that is %s", (_, content) => {
  expect(load([content]).environment).toEqual({
    CITY: "Zürich",
    QUOTED: "a # b",
    SPACED: "x=1",
    URL: "https://example.test/?a=b",
    EMPTY: "",
    KEY: "one\ntwo",
  });
});

it("lets a later file win over an earlier one, and the environment over both", () => {
  expect(load(["A=1\nB=1\nC=1\nD=1", "B=2\nC=2"], { C: "own", D: "" })).toEqual({
    environment: { A: "1", B: "2", C: "own", D: "1" },
    overridden: ["C"],
  });
});

it.each([
  ["A=1\n$env:B='hunter2'", /Line 2 of .* is not NAME=value/],
  ["A=hunter2#3", /Line 1 of .* has a # in an unquoted value/],
  ['A="hunter2\nB="x"', /Line 1 of .* has a quote that does not close/],
  [Buffer.from("A=hunter2", "utf16le"), /not saved as UTF-8/],
  [Buffer.from("A=Zürich", "latin1"), /not saved as UTF-8/],
])("refuses %j, and does not show the value", (content, message) => {
  const environment = {};
  expect(() => load([content], environment)).toThrow(message);
  expect(() => load([content])).not.toThrow("hunter2");
  expect(environment).toEqual({});
});
