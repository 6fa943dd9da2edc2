import { dirname } from "node:path";
import {
  type ActionDeclaration,
  type Applying,
  type Consent,
  captureSite,
  checkRules,
  checkStackName,
  type Declaration,
  destroy,
  GraftError,
  type Input,
  isPlain,
  type Ledger,
  listenToPromises,
  lookupOutput,
  type Output,
  type Plan,
  type Planning,
  type Program,
  parseDuration,
  plan,
  type Rule,
  type RunResult,
  type StackRef,
  stackOutput,
  up,
} from "#core";
import { checkOptionNames, type OptionNames } from "../base/options.js";
import { type ConnectionOptions, connect, namedLedger } from "../connection/connection.js";
import { resolveSubscription } from "../connection/subscription.js";

/** Settings of a {@link Stack}. */
export interface StackOptions {
  /** Where its resources are created when they name no location. Default: their group's. */
  readonly location?: string | undefined;
  /** Default: `AZURE_SUBSCRIPTION_ID`, else the Azure CLI's default subscription. */
  readonly subscriptionId?: string | undefined;
  /** Tags for each resource that the stack declares with `new`. A resource's own tag of the same name wins. Default: none. */
  readonly tags?: Readonly<Record<string, Input<string>>> | undefined;
  /**
   * Whether it is a guard to delete a resource that holds data, such as a database or a storage account. Default: it is
   * one in `up` and `undo`, and not in `destroy`.
   */
  readonly protectData?: boolean | undefined;
  /** Rules that its runs must not come to break. Default: none. */
  readonly rules?: readonly Rule[] | undefined;
  /** How long after its last `up` the stack is overdue for `graft destroy --expired`, such as `"7d"`. Default: never. */
  readonly expires?: string | undefined;
  /** A folder, a Blob container's URL or a `Ledger`. A run's own option wins. Default: `GRAFT_LEDGER`, else `.graft`. */
  readonly ledger?: string | Ledger | undefined;
}

/** Options of {@link Stack.plan}. */
export interface PlanOptions extends ConnectionOptions, Consent, Planning {}
/** Options of {@link Stack.up} and {@link Stack.destroy}. */
export interface UpOptions extends ConnectionOptions, Consent, Applying {}

/** What a stack has been told so far. */
interface Draft extends Program {
  readonly declarations: Declaration[];
  readonly actions: ActionDeclaration[];
  readonly outputs: Map<string, unknown>;
  /** The stacks whose outputs it reads. */
  readonly reads: StackRef[];
  readonly ledger: string | Ledger | undefined;
  /** Where the program made it, as `file:line:column`. */
  readonly site: () => string | undefined;
}

const STACK_OPTIONS: OptionNames<StackOptions> = {
  location: true,
  subscriptionId: true,
  tags: true,
  protectData: true,
  rules: true,
  expires: true,
  ledger: true,
};

/** Each operation accepts the others' options, so that one object can serve `plan`, `up` and an `Estate`. */
export const RUN_OPTIONS: OptionNames<PlanOptions & UpOptions> = {
  credential: true,
  endpoint: true,
  endpointAlias: true,
  ledger: true,
  programDir: true,
  parallel: true,
  operationTimeoutMs: true,
  onEvent: true,
  signal: true,
  force: true,
  takeOver: true,
  recreate: true,
  keepChanged: true,
  assumeRan: true,
  rules: true,
  only: true,
  destroy: true,
  after: true,
  readAll: true,
  confirm: true,
  reviewed: true,
  receipt: true,
  lockTimeoutMs: true,
  retryDelayMs: true,
};

const DRAFT: unique symbol = Symbol.for("graft.stack");
const SUBSCRIPTIONS_VERSION = "2022-12-01";

function checkTags(tags: StackOptions["tags"]): StackOptions["tags"] {
  if (tags === undefined || isPlain(tags)) return tags && { ...tags };
  throw new GraftError("InvalidProgram", "A stack's `tags` must be a plain object.", {
    hint: 'Write tags: { env: "dev" }, with outputs and policies on the values.',
  });
}

/** A set of declarations that is planned, deployed and destroyed together. */
export class Stack {
  /** With the subscription, what identifies the stack in the ledger. */
  readonly name: string;
  /** The subscription that its resources are in, unless they name another. */
  readonly subscriptionId: string;
  /** Where its resources are created when they name no location. */
  readonly location: string | undefined;
  /** The tags that it adds to its resources. */
  readonly tags: StackOptions["tags"];
  /** The tenant of its subscription. */
  readonly tenantId: Output<string>;

  constructor(name: string, options: StackOptions = {}) {
    this.name = checkStackName(name);
    checkOptionNames(options, STACK_OPTIONS, "new Stack()");
    this.subscriptionId = resolveSubscription(options.subscriptionId);
    this.location = options.location;
    this.tags = checkTags(options.tags);
    const subscription = { id: `/subscriptions/${this.subscriptionId}`, version: SUBSCRIPTIONS_VERSION };
    this.tenantId = lookupOutput<{ tenantId: string }>(subscription).tenantId;
    const stack = { name, subscriptionId: this.subscriptionId };
    const { protectData } = options;
    if (protectData !== undefined && typeof protectData !== "boolean") {
      throw new GraftError("InvalidProgram", "A stack's `protectData` must be true or false.", {
        hint: "It cannot be text or an output.",
      });
    }
    const lifetimeMs = options.expires === undefined ? undefined : parseDuration(options.expires, "expires");
    const draft: Draft = {
      lifetimeMs,
      stack,
      protectData,
      rules: checkRules(options.rules),
      declarations: [],
      actions: [],
      outputs: new Map(),
      reads: [],
      ledger: options.ledger,
      site: captureSite(new.target),
    };
    Object.defineProperty(this, DRAFT, { value: draft });
  }

  /** Like `instanceof`, but also true for a stack from another copy of the package. */
  static is(value: unknown): value is Stack {
    return typeof value === "object" && value !== null && DRAFT in value;
  }

  /** Names a value that `up` returns and that other stacks can read. A secret one is never stored or shown. */
  output(name: string, value: unknown): void {
    const { outputs } = draftOf(this);
    if (outputs.has(name)) {
      throw new GraftError("InvalidProgram", `Stack "${this.name}" has two outputs named "${name}".`, {
        hint: "Rename one of them.",
      });
    }
    listenToPromises(value);
    outputs.set(name, value);
  }

  /** An output of another stack in the same ledger, by default one in this stack's subscription. */
  outputOf<T = string>(stack: string, name: string, options: { subscriptionId?: string } = {}): Output<T> {
    checkOptionNames(options, { subscriptionId: true }, "outputOf()");
    const subscriptionId = resolveSubscription(options.subscriptionId ?? this.subscriptionId);
    const other = { name: checkStackName(stack), subscriptionId };
    draftOf(this).reads.push(other);
    return stackOutput(other, name, captureSite(this.outputOf));
  }

  /** What `up` would do. It takes no lock and writes nothing, to Azure or to the ledger. */
  async plan(options: PlanOptions = {}): Promise<Plan> {
    this.#checkRunOptions(options, "plan()");
    return plan(draftOf(this), await connect(connectionOf(this, options)), options);
  }

  /** Merges the declarations into Azure. It does not ask, unless you pass `confirm`. A guard or a failure rejects with a `GraftError`. */
  async up(options: UpOptions = {}): Promise<RunResult> {
    this.#checkRunOptions(options, "up()");
    warnOfNoLedger([this], options);
    return up(draftOf(this), await connect(connectionOf(this, options)), options);
  }

  /** Removes the resources and values that this stack added, and leaves the rest. It does not ask, unless you pass `confirm`. */
  async destroy(options: UpOptions = {}): Promise<RunResult> {
    this.#checkRunOptions(options, "destroy()");
    return destroy(draftOf(this), await connect(connectionOf(this, options)), options);
  }

  /** An option that only repeats the stack's own name, subscription or location changes nothing, so it may stay. */
  #checkRunOptions(options: object, owner: string): void {
    const own = { name: this.name, subscriptionId: this.subscriptionId, location: this.location };
    const repeated = Object.entries(own).filter(([name, value]) => Object(options)[name] === value && value);
    checkOptionNames(
      options,
      { ...RUN_OPTIONS, ...Object.fromEntries(repeated.map(([name]) => [name, true])) },
      owner,
    );
  }
}

/** A run's options, with the stack's own where it gives none. */
export function connectionOf(stack: Stack, options: ConnectionOptions): ConnectionOptions {
  const { ledger, site } = draftOf(stack);
  const programDir = options.programDir ?? dirname(site() ?? ".");
  return { ...options, ledger: options.ledger ?? ledger, programDir };
}

export function warnOfNoLedger(stacks: readonly Stack[], options: ConnectionOptions): void {
  if (!process.env.CI || stacks.every((stack) => namedLedger(connectionOf(stack, options)) !== undefined))
    return;
  const message =
    "CI is set and no ledger is named, so nothing will be remembered after this job: what leaves the " +
    "program will not be removed. Name one with --ledger or GRAFT_LEDGER.";
  options.onEvent?.({ type: "warning", message });
}

export function draftOf(stack: Stack): Draft {
  if (!Stack.is(stack)) {
    throw new GraftError("InvalidProgram", "The first argument of a resource is not a stack.", {
      hint: 'Create one with new Stack("name"), and pass it first.',
    });
  }
  return Reflect.get(stack, DRAFT);
}

export function declare(stack: Stack, declaration: Declaration): void {
  listenToPromises([declaration.id, declaration.body]);
  draftOf(stack).declarations.push(declaration);
}
