/** A time in ISO 8601 as `2026-03-01 14:05 UTC`, or a dash if there is none. */
export function timeText(time: string | undefined): string {
  return time ? `${time.slice(0, 16).replace("T", " ")} UTC` : "-";
}
