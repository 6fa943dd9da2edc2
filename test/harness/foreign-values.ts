import type { Stack, UpOptions } from "graft-iac";
import type { LoggedRequest } from "graft-iac/emulator";
import { covers, declares, type Statement, statementsOf } from "./declared.js";
import { type Effect, type StoredValue, StoredValues } from "./stored-values.js";

const PERSON = "a person";

interface Run {
  readonly stack: string;
  readonly options: UpOptions;
  readonly statements: readonly Statement[];
  /** What the stack's earlier runs declared. */
  readonly earlier: readonly Statement[];
  /** The resources whose overwrite guards a typed yes has passed. */
  readonly approved: string[];
}

function textsIn(value: unknown): string[] {
  if (typeof value !== "object") return [String(value).toLowerCase()];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => [name.toLowerCase(), ...textsIn(inner)]);
}

const isWithin = (id: string, outer: string): boolean => `${id}/`.startsWith(`${outer.toLowerCase()}/`);

/** Whether an option such as `force` is on for the resource, for one around it, or for one in it. */
function isOn(option: boolean | readonly string[] | undefined, id: string): boolean {
  if (typeof option !== "object") return option === true;
  return option.some((listed) => isWithin(id, listed) || isWithin(listed.toLowerCase(), id));
}

/**
 * Notes who put each value into the emulator, and which runs lost somebody else's without consent. A value is a
 * writer's if the write that made it appear had it in its body; what Azure filled in is nobody's.
 */
export class ForeignValues {
  readonly #stored: StoredValues;
  readonly #writers = new Map<string, string>();
  readonly #running = new Set<Run>();
  readonly #declared = new Map<string, Statement[]>();
  readonly #losses: { readonly place: string; readonly message: string }[] = [];
  /** Who sent each DELETE. A deletion takes effect later, when its operation ends. */
  readonly #deletions = new Map<string, readonly Run[]>();

  constructor(stateFile: string) {
    this.#stored = new StoredValues(stateFile);
  }

  /** The emulator's `onRequest`. A write while no watched stack runs is a person's, whatever client sent it. */
  readonly onRequest = ({ method, path, headers, body }: LoggedRequest): void => {
    if (method === "GET" || method === "POST") return;
    const runs = headers["x-graft-hand-edit"] ? [] : [...this.#running];
    if (method === "DELETE") this.#deletions.set(path.toLowerCase(), runs);
    this.#catchUp(runs, new Set(["exists", ...textsIn(body)]));
  };

  /** Makes the stack's `up` and `destroy` known as runs. */
  watch(stack: Stack): void {
    for (const operation of ["up", "destroy"] as const) {
      const original = stack[operation].bind(stack);
      stack[operation] = async (options = {}) => {
        const earlier = this.#declared.get(stack.name) ?? [];
        const statements = operation === "up" ? statementsOf(stack) : [];
        const run: Run = { stack: stack.name, options, statements, earlier, approved: [] };
        this.#catchUp([...this.#running]);
        this.#running.add(run);
        let isStopped = false;
        try {
          return await original(withApprovalsNoted(run));
        } catch (error) {
          isStopped = (error as { details?: { plan?: unknown } })?.details?.plan !== undefined;
          throw error;
        } finally {
          this.#catchUp([...this.#running]);
          this.#running.delete(run);
          if (!isStopped) this.#declared.set(stack.name, [...earlier, ...statements]);
        }
      };
    }
  }

  /** Describes each loss, except at the places that match one of `expected`. */
  losses(expected: readonly RegExp[]): string[] {
    const losses = this.#losses.filter(({ place }) => !expected.some((pattern) => pattern.test(place)));
    return losses.map(({ message }) => message);
  }

  #catchUp(runs: readonly Run[], sent = new Set<string>()): void {
    for (const effect of this.#stored.news()) {
      for (const [key, value] of effect.lost) {
        const writer = this.#writers.get(key);
        this.#writers.delete(key);
        const suspects = this.#deletersOf(value) ?? runs;
        if (!writer || suspects.length === 0) continue;
        if (suspects.some((run) => this.#mayLose(run, value, writer, effect))) continue;
        const place = `${value.id} ${value.path.join(".")}`.trim();
        const message = `${suspects[0]?.stack} lost ${place} (${value.text}), which ${writer} put there`;
        this.#losses.push({ place, message });
      }
      for (const [key, { id, path, text }] of effect.added) {
        if (path.length === 0) this.#deletions.delete(id);
        // Which of several runs at once has sent a request cannot be told.
        if (sent.has(text) && runs.length < 2) this.#writers.set(key, runs[0]?.stack ?? PERSON);
      }
    }
  }

  #deletersOf({ id }: StoredValue): readonly Run[] | undefined {
    return [...this.#deletions].find(([outer]) => isWithin(id, outer) && !this.#stored.of(outer))?.[1];
  }

  #mayLose(run: Run, value: StoredValue, writer: string, { added }: Effect): boolean {
    const { force, takeOver, recreate } = run.options;
    const { id, path } = value;
    if (writer === run.stack) return true;
    // Azure takes each revision suffix once, so whoever changes the template has to drop it.
    if (path.at(-1) === "revisionsuffix") return true;
    if ([force, takeOver, run.approved].some((option) => isOn(option, id))) return true;
    if (!this.#stored.of(id)) {
      // A deleted resource takes its settings, and extensions such as role assignments. Its children are guarded.
      const scope = id.slice(0, id.lastIndexOf("/providers/"));
      if (path.length > 0 || (scope.includes("/providers/") && !this.#stored.of(scope))) return true;
      if (recreate?.some((listed) => listed.toLowerCase() === id)) return true;
    }
    const enforced = run.statements.filter((each) => each.kind !== "value" && covers(each, value));
    const held = run.earlier.filter((each) => each.kind !== "value" && covers(each, value));
    if (enforced.some(({ kind }) => kind === "overwrite") || (enforced.length > 0 && held.length > 0))
      return true;
    // Whoever has declared a value may change it. Only one that a stack brought, or that is adopted, may be removed.
    const own = run.earlier.filter((each) => declares(each, value));
    const isChanged = [...added.values()].some((each) => each.id === id && `${each.path}` === `${path}`);
    return (
      own.length > 0 &&
      (isChanged || enforced.length > 0 || writer !== PERSON || own.some(({ adopts }) => adopts))
    );
  }
}

function withApprovalsNoted({ options, approved }: Run): UpOptions {
  const { confirm } = options;
  if (typeof confirm !== "function") return options;
  return {
    ...options,
    async confirm(plan) {
      const answer = await confirm(plan);
      if (answer === true) approved.push(...plan.guards.map(({ id }) => id));
      return answer;
    },
  };
}
