import type { LastModified } from "graft-iac";
import { type Line, line, styled } from "../terminal/lines.js";

/** A time in ISO 8601 as `2026-03-01 14:05 UTC`, or a dash if there is none. */
export function timeText(time: string | undefined): string {
  return time ? `${time.slice(0, 16).replace("T", " ")} UTC` : "-";
}

export function lastModifiedLines(depth: number, modified: LastModified | undefined): Line[] {
  if (!modified) return [];
  const when = modified.at ? ` at ${timeText(modified.at)}` : "";
  return [line(depth, styled("dim", `Azure says: last modified by ${modified.by}${when}`))];
}
