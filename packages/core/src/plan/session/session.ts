import { GraftError } from "../../base/errors.js";
import type { GraftEvent } from "../../base/events.js";
import type { Author, Home, ReceiptFile } from "../../base/history.js";
import type { Ledger } from "../../base/ledger.js";
import type { Applying, Consent, Observed, Planning } from "../../base/options.js";
import type { Plan } from "../../base/plan.js";
import type { Address, Provider } from "../../base/provider.js";
import { sharedRead } from "../../base/shared-read.js";
import type { StackRef } from "../../base/stack-ref.js";
import type { Rule } from "../../base/user-rule.js";
import { whyElsewhere } from "../../history/homes.js";
import { Book } from "../../ledger/book.js";
import type { StackIndex } from "../../ledger/entries.js";
import { Seals } from "../../ledger/seals.js";
import { SlowDigests } from "../../tree/slow-digests.js";
import { Callbacks } from "../../values/callbacks.js";
import type { Declaration, Program } from "../../values/declaration.js";
import type { Expansion } from "../../values/expansion.js";
import { Secrets } from "../../values/secrets.js";
import { checkOptions } from "./check-options.js";

/** What core works with, and does not make itself. */
export interface Services {
  readonly provider: Provider;
  readonly ledger: Ledger;
  /** Names the cloud, to which the ledger is bound. */
  readonly endpoint: string;
  /** Who is running, for the history. It never rejects. */
  author(subscriptionId: string): Promise<Author>;
  /** Where the run comes from. It never rejects. */
  home(): Promise<Home>;
  /** `named` is the option `receipt`. */
  receiptFile(runId: string, named: string | undefined): ReceiptFile;
}

export type RunOptions = Observed & Consent & Planning & Applying;

/** The resources that an option names, or `true` for all. */
export type Scope = true | readonly Address[];

/** What all parts of one plan or run share. */
export interface Session {
  readonly provider: Provider;
  readonly book: Book;
  readonly stack: StackRef;
  readonly options: RunOptions;
  readonly force: Scope;
  readonly takeOver: Scope;
  readonly recreate: readonly Address[];
  /** The ids that the run is limited to, if it is. */
  readonly only: readonly string[] | undefined;
  /** The ids from outputs that count as known, since they decide which declarations go together. */
  readonly resolvedIds: Map<Declaration, string>;
  /** What each declaration that stands for others has given. It is filled in before the plan. */
  readonly expansions: Map<Declaration, Expansion>;
  /** The keys of the documents that the program declares, and of those that have left it. The plan fills them in. */
  readonly documentKeys: { readonly declared: Set<string>; readonly leaving: Set<string> };
  readonly secrets: Secrets;
  readonly callbacks: Callbacks;
  readonly slowDigests: SlowDigests;
  readonly seals: Seals;
  /** The keys of the documents that this run has certainly created. */
  readonly created: Set<string>;
  /** The stack's rules and the run's. A `destroy` has none: a stack may always leave. */
  readonly rules: readonly Rule[];
  /** Deleting a document that holds data is a guard. */
  readonly guardsData: boolean;
  /** Set when the stack was deployed from another repository than this run comes from. It names both. */
  readonly elsewhere: string | undefined;
  /** Set, once the program is expanded, when a template of the stack last ran as another variant. It names both. */
  otherVariant?: string | undefined;
  /** The indexes of the other stacks, as they are now. */
  otherStacks(): Promise<readonly StackIndex[]>;
  emit(event: GraftEvent): void;
}

function addresses(name: keyof Consent, ids: unknown, provider: Provider): Address[] {
  if (ids === undefined || ids === false) return [];
  if (Array.isArray(ids)) return ids.map((id) => provider.locate(id));
  throw new GraftError("Configuration", `The option \`${name}\` is ${JSON.stringify(ids)}.`, {
    hint: `Give a list of resource ids${name === "recreate" ? "" : ", or true"}.`,
  });
}

/** An empty list must not turn into the whole stack. */
function onlyIds(ids: Consent["only"], provider: Provider): Session["only"] {
  if (ids === undefined) return undefined;
  if (Array.isArray(ids) && addresses("only", ids, provider).length > 0) return ids;
  throw new GraftError("Configuration", `The option \`only\` is ${JSON.stringify(ids)}.`, {
    hint: "Give a list of one or more resource ids, or leave it out.",
  });
}

export async function openSession(
  {
    stack,
    protectData,
    isStandIn,
    rules = [],
  }: Pick<Program, "stack" | "rules" | "protectData" | "isStandIn">,
  operation: Plan["operation"],
  services: Services,
  options: RunOptions,
): Promise<Session> {
  const { provider, ledger, endpoint } = services;
  checkOptions(options);
  const secrets = new Secrets(provider.secrecy);
  const slowDigests = new SlowDigests();
  const [book, elsewhere] = await Promise.all([
    Book.open(ledger, endpoint, stack),
    whyElsewhere(ledger, stack, { home: services.home, hasProgram: !isStandIn }),
  ]);
  return {
    provider,
    stack,
    options,
    force: options.force === true || addresses("force", options.force, provider),
    takeOver: options.takeOver === true || addresses("takeOver", options.takeOver, provider),
    recreate: addresses("recreate", options.recreate, provider),
    only: onlyIds(options.only, provider),
    resolvedIds: new Map(),
    expansions: new Map(),
    secrets,
    callbacks: new Callbacks(secrets),
    slowDigests,
    seals: new Seals(ledger, stack, slowDigests),
    documentKeys: { declared: new Set(), leaving: new Set() },
    created: new Set(),
    rules: operation === "destroy" ? [] : [...new Set([...rules, ...(options.rules ?? [])])],
    guardsData: protectData ?? operation !== "destroy",
    elsewhere,
    emit: (event) => options.onEvent?.(event),
    book,
    otherStacks: sharedRead(() => book.indexes(stack)),
  };
}
