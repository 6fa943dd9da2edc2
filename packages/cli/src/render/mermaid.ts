import type { Action, Plan } from "graft-iac";
import { printable } from "../terminal/lines.js";

/** From the weakest to the strongest: a shared resource takes the strongest that any stack plans. */
const COLOURS: Readonly<Record<Action, string>> = {
  none: "fill:#f6f8fa,stroke:#8c959f",
  release: "fill:#ddf4ff,stroke:#0969da",
  update: "fill:#fff8c5,stroke:#9a6700",
  create: "fill:#dafbe1,stroke:#1a7f37",
  recreate: "fill:#fbefff,stroke:#8250df",
  delete: "fill:#ffebe9,stroke:#cf222e",
  run: "fill:#fbefff,stroke:#8250df",
};
const STRENGTH = Object.keys(COLOURS);
const WORD_JOINER = "\u2060";
const STACK_STYLE = "fill:none,stroke:#8c959f";

/** A resource, as all stacks together see it. */
interface Vertex {
  readonly name: string;
  readonly id: string;
  action: Action;
  /** The Mermaid names of the stacks that declare it. */
  readonly stacks: Set<string>;
  readonly needs: Set<string>;
}

/** As Mermaid's entity codes, no character is syntax, Markdown or HTML. Only `$$` would still start a formula. */
function text(raw: string): string {
  const parted = printable(raw).replace(/\$(?=\$)/g, `$&${WORD_JOINER}`);
  return parted.replace(/[^\p{L}\p{N} ./-]/gu, (found) => `#${found.codePointAt(0)};`);
}

function vertexRow({ name, id, action }: Vertex): string {
  const [last = id, type] = id.split("/").reverse();
  const rows = [`<b>${text(last)}</b>`, text(type ?? ""), ...(action === "none" ? [] : [`<i>${action}</i>`])];
  return `${name}["${rows.join("<br>")}"]:::${action}`;
}

/** Leaves out an arrow that a chain of others implies: nearly everything needs its group. */
function directNeeds(vertex: Vertex, all: ReadonlyMap<string, Vertex>): Vertex[] {
  const known = (keys: Iterable<string>): Vertex[] => [...keys].flatMap((key) => all.get(key) ?? []);
  const needs = known(vertex.needs).filter((need) => need !== vertex);
  if (needs.length < 2) return needs;
  const implied = new Set(needs.flatMap((need) => known(need.needs)));
  for (const reached of implied) {
    if (reached !== vertex) for (const next of known(reached.needs)) implied.add(next);
  }
  return needs.filter((need) => !implied.has(need));
}

/** A flowchart: a box for each stack, the shared resources between them, and arrows from what is needed. */
export function planMermaid(plans: readonly Plan[]): string {
  const vertices = new Map<string, Vertex>();
  const absent = new Map<string, string>();
  const stackName = (stack: string, { subscriptionId }: Plan): string => {
    const at = plans.findIndex((plan) => plan.stack === stack && plan.subscriptionId === subscriptionId);
    const index = at < 0 ? plans.findIndex((plan) => plan.stack === stack) : at;
    if (index >= 0) return `s${index}`;
    const name = absent.get(stack) ?? `o${absent.size}`;
    absent.set(stack, name);
    return name;
  };
  for (const plan of plans) {
    for (const { id, action, dependsOn, sharedWith } of plan.resources) {
      const key = id.toLowerCase();
      const fresh: Vertex = { name: `r${vertices.size}`, id, action, stacks: new Set(), needs: new Set() };
      const vertex = vertices.get(key) ?? fresh;
      vertices.set(key, vertex);
      if (STRENGTH.indexOf(action) > STRENGTH.indexOf(vertex.action)) vertex.action = action;
      for (const stack of [plan.stack, ...sharedWith]) vertex.stacks.add(stackName(stack, plan));
      for (const need of dependsOn) vertex.needs.add(need.toLowerCase());
    }
  }
  const all = [...vertices.values()];
  const shared = all.filter(({ stacks }) => stacks.size > 1);
  const boxes = plans.flatMap(({ stack }, index) => [
    `subgraph s${index}["stack ${text(stack)}"]`,
    ...all
      .filter(({ stacks }) => stacks.size === 1 && stacks.has(`s${index}`))
      .map((vertex) => `  ${vertexRow(vertex)}`),
    "end",
    `style s${index} ${STACK_STYLE}`,
  ]);
  const rows = [
    ...boxes,
    ...[...absent].flatMap(([stack, name]) => [
      `${name}(["stack ${text(stack)}"])`,
      `style ${name} ${STACK_STYLE}`,
    ]),
    ...shared.map(vertexRow),
    ...all.flatMap((vertex) => directNeeds(vertex, vertices).map(({ name }) => `${name} --> ${vertex.name}`)),
    ...shared.flatMap(({ name, stacks }) => [...stacks].map((stack) => `${name} -.- ${stack}`)),
    ...Object.entries(COLOURS)
      .filter(([action]) => action !== "run" || all.some((vertex) => vertex.action === action))
      .map(([action, colour]) => `classDef ${action} ${colour},color:#1f2328`),
  ];
  return ["flowchart LR", ...rows.map((row) => `  ${row}`)].join("\n");
}
