import { GraftError } from "../../base/errors.js";
import { isObject } from "../../base/json.js";
import type { Applying, Consent, Observed, Planning, Together } from "../../base/options.js";

import { checkRules } from "../../base/user-rule.js";

const isFunction = (value: unknown): boolean => typeof value === "function";
const isPlan = (value: unknown): boolean =>
  isObject(value) && Array.isArray(value.resources) && Array.isArray(value.guards) && isObject(value.outputs);

const isPlanList = (value: unknown): boolean => Array.isArray(value) && value.every(isPlan);

type Options = Observed & Consent & Planning & Applying;

type Shapes<Given> = readonly (readonly [keyof Given & string, string, (value: unknown) => boolean])[];

const SHAPES: Shapes<Options> = [
  ["onEvent", "a function", isFunction],
  ["confirm", "a function", isFunction],
  ["signal", "an AbortSignal", (value) => isFunction(Object(value).addEventListener)],
  ["reviewed", "a plan", isPlan],
  ["after", "a list of plans", isPlanList],
  ["destroy", "true or false", (value) => typeof value === "boolean"],
  ["readAll", "true or false", (value) => typeof value === "boolean"],
  ["assumeRan", "true or false", (value) => typeof value === "boolean"],
  ["keepChanged", "true or false", (value) => typeof value === "boolean"],
  ["receipt", "a path", (value) => typeof value === "string" && value.trim() !== ""],
  ["lockTimeoutMs", "a number of at least 0", (value) => typeof value === "number" && value >= 0],
];

const TOGETHER: Shapes<Together> = [
  ["confirm", "a function", isFunction],
  ["reviewed", "a list of plans", isPlanList],
  ["keepGoing", "true or false", (value) => typeof value === "boolean"],
];

/** A caller without types gets to know before anything is read or written. */
export function checkOptions(options: Options, together: Together = {}): void {
  checkShapes(options, SHAPES);
  checkShapes(together, TOGETHER);
  checkRules(options.rules);
}

function checkShapes<Given>(options: Given, shapes: Shapes<Given>): void {
  for (const [name, wanted, fits] of shapes) {
    if (options[name] === undefined || fits(options[name])) continue;
    throw new GraftError("Configuration", `The option \`${name}\` is not ${wanted}.`, {
      hint: "Give one, or leave it out.",
    });
  }
}
