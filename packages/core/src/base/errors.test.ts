import { expect, it } from "vitest";
import { GraftError } from "./errors.js";

it.each([
  ["It failed.", "/hub: It failed."],
  ["/hub at tags.a: A person set it.", "/hub at tags.a: A person set it."],
  ["/hub: Another stack reads it.", "/hub: Another stack reads it."],
])("names the resource once in the message for %j", (reason, message) => {
  expect(new GraftError("Refused", reason, { id: "/hub" }).message).toBe(message);
});
