import { type Answer, serviceErrorOf } from "./answer.js";
import type { AnswerPattern } from "./service-facts.js";

export function hasCode(answer: Answer, pattern: RegExp): boolean {
  return serviceErrorOf(answer).codes.some((code) => pattern.test(code));
}

export function fits(answer: Answer, { status, code, message }: AnswerPattern): boolean {
  if (status !== undefined && status !== answer.status) return false;
  if (code && !hasCode(answer, code)) return false;
  return !message || serviceErrorOf(answer).messages.some((text) => message.test(text));
}

/** The request may have reached the service, which then said nothing of its fate. */
export function isServerFault({ status }: Answer): boolean {
  return status === 408 || (status >= 500 && status !== 501 && status !== 505);
}

/** The caller has no role for it, or a `ReadOnly` lock bars it. */
export function isForbidden(answer: Answer): boolean {
  return answer.status === 403 || (answer.status === 409 && hasCode(answer, /^ScopeLocked$/));
}
