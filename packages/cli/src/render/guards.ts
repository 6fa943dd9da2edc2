import { formatPath, type Guard, type Json, MASK, type Plan, type Refusal } from "graft-iac";
import { shellWord, shortId } from "../short-id.js";
import { fits, type Line, line, marked, type Span, styled } from "../terminal/lines.js";
import { abridged } from "./abridge.js";
import { ACTIONS } from "./actions.js";
import { siteText } from "./site.js";
import { literal, valueLines } from "./values.js";

const STOP = styled("red", "!");
const MOST_QUOTED = 60;
const RETAINED = "retainOnDelete (in a template, @onlyIfNotExists)";
const PASSED = styled("yellow", "!");

function sideLines(label: string, value: Json | undefined, nothing: string): Line[] {
  const padded = styled("dim", `${label}:`.padEnd(10));
  if (value === undefined) return [line(3, padded, styled("dim", nothing))];
  const inline = line(3, padded, literal(value));
  if (typeof value !== "object" || fits(inline)) return [inline];
  return [line(3, styled("dim", `${label}:`)), ...valueLines(4, undefined, [], value)];
}

/** The rule's name leads to its row in docs/reference/rule-tables.md. */
function reasonLine({ path, reason, rule }: Guard | Refusal): Line {
  return line(path.length > 0 ? 3 : 2, reason, styled("dim", ` [${rule}]`));
}

function guardLines(guard: Guard, earlier: Guard | undefined, { operation }: Plan): Line[] {
  const { path, reason, live, declared } = guard;
  if (path.length === 0 && declared === undefined) {
    // A deletion has a guard for each thing that would go with it.
    const lost = live === undefined ? [] : valueLines(3, ACTIONS.delete.mark, [], live);
    return earlier?.reason === reason && earlier.path.length === 0 ? lost : [reasonLine(guard), ...lost];
  }
  const hasValues = live !== undefined || declared !== undefined;
  return [
    ...(path.length > 0 ? [line(2, styled("bold", formatPath(path)))] : []),
    reasonLine(guard),
    ...(hasValues ? sideLines("live", live, "(absent or unreadable)") : []),
    ...(hasValues ? sideLines(operation === "undo" ? "earlier" : "declared", declared, "(removed)") : []),
  ];
}

/** What to write, and where. A value that is long or shortened cannot be copied from here, and nobody may know a secret. */
function wayToDeclare({ path, live, site }: Guard): string {
  const value = JSON.stringify(live);
  const at = `To keep the live value: ${site === undefined ? "" : `at ${siteText(site)}, `}`;
  const place = formatPath(path);
  if (live === undefined) return `${at}leave ${place} out.`;
  if (value.includes(MASK)) return `${at}give ${place} the policy initial, or leave it out.`;
  if (site === undefined) return `${at}declare it, or leave the setting out.`;
  const isCopyable = value.length <= MOST_QUOTED && !value.includes("…/");
  return `${at}set ${place} to ${isCopyable ? value : "that value"}, or leave it out.`;
}

function wayToKeep(guard: Guard, { operation }: Plan): string {
  const { kind, path, declared, action } = guard;
  if (action !== undefined) return "Look at the resource, or at its activity log, to see whether it ran.";
  if (operation === "undo" && path.length > 0) return "To keep it and undo the rest: pass --keep-changed.";
  if (operation === "undo") return "To keep it: name the other resources with --only.";
  if (kind === "conflict") return "To leave it to that stack: drop it here, or declare the same value.";
  if (declared !== undefined) return wayToDeclare(guard);
  if (operation === "destroy") return `To keep it: run up with ${RETAINED} on the resource, then destroy.`;
  if (path.length === 0)
    return `To keep it: declare the resource again, and deploy it with ${RETAINED} before you drop it.`;
  return "To keep what would be removed: declare it in the program.";
}

function flagFor({ kind }: Guard): string {
  return kind === "conflict" ? "--take-over" : "--force";
}

function heading(mark: Span, word: string, name: string, note?: string): Line {
  return marked(0, mark, styled(mark.style, word), " ", styled("bold", name), note && styled("dim", note));
}

/** Guards of one kind on one resource, which one flag passes together. */
function groupLines(first: Guard, group: readonly Guard[], plan: Plan): Line[] {
  const name = shortId(first.id, plan.subscriptionId);
  const details = group.flatMap((guard, at) => guardLines(guard, group[at - 1], plan));
  if (first.passed) return [heading(PASSED, first.kind, name, ` (passed by ${flagFor(first)})`), ...details];
  const ways = new Set(group.map((guard) => wayToKeep(guard, plan)));
  const pass =
    first.kind === "conflict"
      ? "To move the claim to this stack: pass "
      : 'To go ahead: type "yes" when asked, or pass ';
  return [
    heading(STOP, first.kind, name),
    ...details,
    ...[...ways].map((way) => line(2, way)),
    line(2, pass, styled("cyan", `${flagFor(first)}=${shellWord(name)}`)),
  ];
}

function refusalLines(refusal: Refusal, plan: Plan): Line[] {
  const { id, path } = refusal;
  return [
    heading(STOP, "refused", shortId(id, plan.subscriptionId), " (no flag passes this)"),
    ...(path.length > 0 ? [line(2, styled("bold", formatPath(path)))] : []),
    reasonLine(refusal),
  ];
}

/** A block for each refusal, and for each resource's guards with their ways out. */
export function guardBlocks(plan: Plan): Line[][] {
  const groups = new Map<string, [Guard, ...Guard[]]>();
  const { guards, refusals } = abridged(plan);
  for (const guard of guards) {
    const key = `${guard.kind} ${guard.passed} ${guard.id}`;
    const group = groups.get(key);
    if (group) group.push(guard);
    else groups.set(key, [guard]);
  }
  return [
    ...refusals.map((refusal) => refusalLines(refusal, plan)),
    ...[...groups.values()].map((group) => groupLines(group[0], group, plan)),
  ];
}
