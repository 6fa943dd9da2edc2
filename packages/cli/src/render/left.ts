import { formatPath, type Json, type Left } from "graft-iac";
import { type Line, marked, styled } from "../terminal/lines.js";
import { ACTIONS } from "./actions.js";
import { literal } from "./values.js";

const LONGEST = 60;

function brief(value: Json | undefined): string {
  const text = value === undefined ? "nothing" : literal(value).text;
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
}

/** The values that --keep-changed leaves, each with what the run would have made of it. */
export function leftLines(left: readonly Left[] = []): Line[] {
  return left.map(({ path, live, declared, owner }) => {
    const whose = owner === undefined ? "" : `; stack "${owner}" has it`;
    const detail = ` (live: ${brief(live)}; declared: ${brief(declared)}${whose})`;
    return marked(
      2,
      ACTIONS.none.mark,
      styled("yellow", `leaves ${formatPath(path)}`),
      styled("dim", detail),
    );
  });
}
