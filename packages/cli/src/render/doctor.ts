import type { Finding } from "graft-iac";
import { BLANK, count, type Line, line, marked, type Span, styled } from "../terminal/lines.js";
import { DONE, FAILED } from "./events.js";

const MARKS: Readonly<Record<Finding["status"], Span>> = {
  ok: DONE,
  warning: styled("yellow", "!"),
  problem: FAILED,
};

export function findingLines(
  system: { graft: string; node: string; os: string },
  findings: readonly Finding[],
): Line[] {
  const total = (wanted: Finding["status"]): string =>
    count(findings.filter(({ status }) => status === wanted).length, wanted);
  return [
    line(0, styled("dim", `Graft ${system.graft}, Node ${system.node}, ${system.os}`)),
    BLANK,
    ...findings.flatMap(({ check, status, message, fix }) => [
      marked(0, MARKS[status], styled("bold", `${check}: `), message),
      ...(fix ? [line(2, fix)] : []),
    ]),
    BLANK,
    line(0, `${total("problem")}, ${total("warning")}.`),
  ];
}
