import { expect, it } from "vitest";
import { fullId, shellWord, shortId } from "./short-id.js";
import { APP, GROUP, SUBSCRIPTION } from "./testing/plans.js";

const inFull = (id) => fullId(id, () => SUBSCRIPTION);

it.each([
  [GROUP, "rg"],
  [APP, "rg/Microsoft.App/containerApps/web"],
  [`${APP}/providers/A.B/c/d`, "rg/Microsoft.App/containerApps/web/providers/A.B/c/d"],
  [`/subscriptions/${SUBSCRIPTION}`, `/subscriptions/${SUBSCRIPTION}`],
  ["/subscriptions/other/resourceGroups/rg", "/subscriptions/other/resourceGroups/rg"],
])("shortens %s, and takes it back", (id, short) => {
  expect(shortId(id, SUBSCRIPTION)).toBe(short);
  expect(inFull(short)).toBe(id);
});

it("takes an id with no first slash, a last slash, or providers left in", () => {
  expect([APP.slice(1), "rg/", "rg/providers/Microsoft.App/containerApps/web"].map(inFull)).toEqual([
    APP,
    GROUP,
    APP,
  ]);
});

it("quotes for the shell only where it must", () => {
  expect(["rg/a.b", "rg(1)", "it's"].map(shellWord)).toEqual(["rg/a.b", "'rg(1)'", "'it'\\''s'"]);
});

it("takes an id that Git Bash has turned into a Windows path", () => {
  const id = "/subscriptions/00000000-0000-4000-8000-000000000001/resourceGroups/rg";
  expect(fullId(`C:/Program Files/Git${id}`, () => "other")).toBe(id);
});
