import { GraftError } from "./errors.js";

/** What identifies a stack. */
export interface StackRef {
  readonly name: string;
  readonly subscriptionId: string;
}

const STACK_NAME = /^[a-z0-9][\w.-]{0,99}$/i;

export function checkStackName(name: string): string {
  if (typeof name === "string" && STACK_NAME.test(name)) return name;
  throw new GraftError("InvalidProgram", `${JSON.stringify(name)} is not a stack name.`, {
    hint: "Use up to 100 letters, digits, dots, dashes and underscores, starting with a letter or a digit.",
  });
}

/** The same text for two references to one stack. Names compare without case. */
export function stackKey({ subscriptionId, name }: StackRef): string {
  return `${subscriptionId}/${name}`.toLowerCase();
}
