import { GraftError } from "../base/errors.js";
import { idKey } from "../base/ids.js";
import type { Declaration } from "../values/declaration.js";
import { circleFrom } from "./cycles.js";
import { type Node, nameOf } from "./nodes.js";
import type { Selection } from "./only.js";

/**
 * One merge into one document. All of a document's declarations go in one step, unless another resource has to come
 * between them, as a firewall does between its own subnet and one that is routed through it.
 */
export interface Step {
  /** Missing when only the run can tell the id. */
  readonly document: string | undefined;
  /** Its own declarations, after those of the document's earlier steps. */
  readonly declarations: readonly [Declaration, ...Declaration[]];
  /** No later step declares more of the document. */
  readonly isLast: boolean;
  /** The run is limited by `only`, and removes nothing from this document. */
  readonly isPartial: boolean;
  readonly needs: Set<Step>;
  /** The documents whose ids its declarations hold. */
  readonly uses: ReadonlySet<string>;
  /** The length of the longest chain of steps that waits for it. */
  priority: number;
}

/** A program's steps, each after those that it needs. */
export interface Graph {
  readonly steps: readonly Step[];
  /** The first step that writes each declaration. */
  readonly stepOf: ReadonlyMap<Declaration, Step>;
}

/** The declarations of one document while they are being put into steps. */
interface Group {
  readonly nodes: Node[];
  /** Those that wait for nothing more, and are in no step yet. */
  free: Node[];
  readonly placed: Node[];
  last?: Step;
}

export function cycleError(chain: readonly Declaration[]): GraftError {
  const names = [...chain, ...chain.slice(0, 1)].map(nameOf).join(" → ");
  return new GraftError("Cycle", `Resources depend on each other in a circle: ${names}.`, {
    site: chain[0]?.site?.(),
    hint: "Move one of the references into a declaration of its own, such as a child resource or T.existing(...).",
  });
}

class Sequencer {
  readonly steps: Step[] = [];
  readonly stepOf = new Map<Declaration, Step>();
  readonly #groups = new Map<Node, Group>();
  /** What each node that is not yet free still waits for. */
  readonly #open = new Map<Node, Set<Node>>();
  readonly #waiters = new Map<Node, Node[]>();
  readonly #ready: Group[] = [];
  readonly #partial: ReadonlySet<Node>;

  constructor({ nodes, partial }: Selection) {
    this.#partial = partial;
    const byDocument = new Map<string | Node, Group>();
    for (const node of nodes) {
      const key = node.address ? idKey(node.address.document) : node;
      const group = byDocument.get(key) ?? { nodes: [], free: [], placed: [] };
      byDocument.set(key, group);
      group.nodes.push(node);
      this.#groups.set(node, group);
      this.#open.set(node, new Set(node.ties.keys()));
      this.#waiters.set(node, []);
    }
    for (const node of nodes) for (const other of node.ties.keys()) this.#waiters.get(other)?.push(node);
    for (const node of nodes) this.#release(node);
    for (let at = 0; at < this.#ready.length || this.#open.size > 0; ) {
      const group = this.#ready[at];
      if (group) at++;
      if (group) this.#place(group);
      else this.#breakCircle();
    }
  }

  #groupOf(node: Node): Group {
    return this.#groups.get(node) as Group;
  }

  #release(node: Node, from?: Node): void {
    const open = this.#open.get(node);
    if (from) open?.delete(from);
    if (open?.size !== 0) return;
    this.#open.delete(node);
    const group = this.#groupOf(node);
    group.free.push(node);
    if (group.free.length + group.placed.length === group.nodes.length) this.#ready.push(group);
    for (const waiter of this.#waiters.get(node) ?? []) {
      if (this.#groupOf(waiter) === group && waiter.ties.get(node) !== "output") this.#release(waiter, node);
    }
  }

  #place(group: Group): void {
    const own = group.free;
    group.free = [];
    const needs = new Set(
      own.flatMap(({ ties }) =>
        [...ties.keys()].flatMap((other) => this.stepOf.get(other.declaration) ?? []),
      ),
    );
    if (group.last) needs.add(group.last);
    for (const node of own) group.placed.push(node);
    const placed = new Set(group.placed);
    const nodes = group.nodes.filter((node) => placed.has(node));
    group.last = {
      document: nodes[0]?.address?.document,
      declarations: nodes.map(({ declaration }) => declaration) as [Declaration, ...Declaration[]],
      isLast: nodes.length === group.nodes.length,
      isPartial: nodes.some((node) => this.#partial.has(node)),
      needs,
      uses: new Set(nodes.flatMap(({ uses }) => [...uses])),
      priority: 0,
    };
    this.steps.push(group.last);
    for (const node of own) this.stepOf.set(node.declaration, group.last);
    for (const node of own) for (const waiter of this.#waiters.get(node) ?? []) this.#release(waiter, node);
  }

  /** Writes a document in two steps if that helps, else lets a mere mention give way. */
  #breakCircle(): void {
    const firstWait = (node: Node): Node => this.#open.get(node)?.values().next().value ?? node;
    // A node that is free waits only for the rest of its document.
    const blocker = (node: Node): Node =>
      this.#open.has(node)
        ? firstWait(node)
        : (this.#groupOf(node).nodes.find((each) => this.#open.has(each)) ?? node);
    const circle = circleFrom(this.#open.keys().next().value as Node, blocker);
    const free = circle.find((node) => !this.#open.has(node));
    const yielding = circle.find((node) => node.ties.get(firstWait(node)) === "mention");
    if (free) this.#place(this.#groupOf(free));
    else if (yielding) {
      const other = firstWait(yielding);
      yielding.ties.delete(other);
      this.#release(yielding, other);
    } else throw cycleError(circle.map(({ declaration }) => declaration));
  }
}

export function graphOf(selection: Selection): Graph {
  const { steps, stepOf } = new Sequencer(selection);
  for (const step of steps.toReversed()) {
    for (const need of step.needs) need.priority = Math.max(need.priority, step.priority + 1);
  }
  return { steps, stepOf };
}
