import { isObject, type Json } from "../../base/json.js";
import type { Path } from "../../base/path.js";
import type { DocumentType, Target } from "../../base/provider.js";
import { anyClaim } from "../../tree/claim.js";
import { anyInside } from "../../tree/declared.js";
import { type DocumentContext, Field, type Views } from "../../tree/field.js";
import { valueAt } from "../../tree/list-keys.js";
import { valueForOutputs } from "../../tree/mask.js";
import type { Snapshot } from "../../values/evaluation.js";
import type { DocumentMerge } from "./merge-document.js";

/** A document once its step is over, for outputs to read. */
export class Reading {
  readonly target: Target;
  /** A plan expects a write. */
  readonly pending: boolean;
  /** The step creates the document, or part of it again. */
  readonly isNew: boolean;
  readonly #type: DocumentType;
  readonly #context: DocumentContext;
  readonly #views: Views;
  /** With `pending`: the document as it is now. */
  readonly #current: Json | undefined;
  #presented: (Json | undefined)[] | undefined;
  #whole: (() => Promise<Reading>) | undefined;

  constructor(
    source: {
      target: Target;
      type: DocumentType;
      context: DocumentContext;
      views: Views;
      current?: Json | undefined;
    },
    state: { pending: boolean; isNew: boolean },
  ) {
    this.target = source.target;
    this.#type = source.type;
    this.#context = source.context;
    this.#views = source.views;
    this.#current = source.current;
    this.pending = state.pending;
    this.isNew = state.isNew;
  }

  /** The result of a merge. It keeps what says which values are secret, and lets go of the rest. */
  static of(
    { document, live, root, value, merged }: DocumentMerge,
    state: { pending: boolean; isNew: boolean },
  ): Reading {
    const { target, type } = document;
    const declared =
      root.declared && anyInside(root.declared, ({ secret }) => secret) ? root.declared : undefined;
    const mine = anyClaim(merged.claim, ({ secret, temporary }) => secret || temporary !== undefined)
      ? merged.claim
      : undefined;
    const views = { live: value, declared, mine, theirs: root.theirs };
    const current = state.pending && !state.isNew ? live?.value : undefined;
    return new Reading({ target, type, context: root.context, views, current }, state);
  }

  /** For the reading of a glance: how to get that of the whole document, once an output needs it. */
  completeBy(read: () => Promise<Reading>): void {
    let whole: Promise<Reading> | undefined;
    this.#whole = () => (whole ??= read());
  }

  /** The resource at a path: the document, or an inline child. */
  snapshot(path: Path): Snapshot {
    const { pending } = this;
    const copy = (mask: boolean): Json | undefined =>
      valueForOutputs(Field.root(this.#context, this.#views), { pending, mask });
    this.#presented ??= [copy(false), copy(true), this.#current].map((document) =>
      isObject(document) ? this.#type.present(document) : undefined,
    );
    const [value, masked, current] = this.#presented.map((document) => {
      const found = valueAt(document, path, this.#type.schema);
      return found === undefined ? undefined : (this.#type.presentChild?.(path, found) ?? found);
    });
    const whole = this.#whole;
    return { value, masked, pending, current, whole: whole && (async () => (await whole()).snapshot(path)) };
  }
}
