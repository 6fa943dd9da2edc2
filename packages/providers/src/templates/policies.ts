import {
  GraftError,
  isPlain,
  type Path,
  type PlacedPolicy,
  type Provider,
  printedPath,
  UNKNOWN,
} from "#core";
import { get, type Resource, toPlain, type Value } from "#templates";
import { type ResourceId, tryParseId } from "../base/ids.js";
import { checkKeys, nearest } from "../base/suggest.js";

const POLICIES: readonly unknown[] = ["initial", "replace", "upsert", "merge"];
const EXAMPLE = 'Write { "Microsoft.App/containerApps": { "template.containers[*].image": "initial" } }.';

interface Entry extends Pick<PlacedPolicy, "pattern" | "policy"> {
  readonly key: string;
  /** A resource has its type, and its name if it has one. */
  hasResource: boolean;
  hasMatched: boolean;
}

/** Checks policies as a user gave them. `owner` is what errors call them. */
export function entriesOf(given: unknown, owner: string): Entry[] {
  const refuse = (reason: string): never => {
    throw new GraftError("InvalidProgram", reason, { hint: EXAMPLE });
  };
  const members = (value: unknown): [string, unknown][] =>
    isPlain(value) ? Object.entries(value) : refuse(`${owner} must be objects of patterns, by type.`);
  return members(given ?? {}).flatMap(([key, patterns]) =>
    members(patterns).map(([pattern, policy]) => {
      if (!POLICIES.includes(policy))
        refuse(`${owner}: the policy for ${pattern} must be "initial", "replace" or "upsert".`);
      return { key, pattern, policy: policy as Entry["policy"], hasResource: false, hasMatched: false };
    }),
  );
}

const fullName = ({ parent, name }: ResourceId): string => (parent ? `${fullName(parent)}/${name}` : name);
const namedKey = (id: ResourceId): string => `${id.type}/${fullName(id)}`;

/** The keys that stand for a resource, the widest first. */
function keysOf(id: ResourceId): string[] {
  return [id.type, namedKey(id), id.id.replace(/^.*\/providers\//i, "")].map((key) => key.toLowerCase());
}

/** The policies of one `Template` in one run: those in its arguments, and those in the metadata of its templates. */
export class Policies {
  readonly #given: readonly Entry[];
  readonly #carried = new Map<Value, readonly Entry[]>();
  readonly #types = new Set<string>();

  constructor(
    given: unknown,
    private readonly provider: Provider,
  ) {
    this.#given = entriesOf(given, "`policies`");
  }

  /**
   * The policies for a declaration, the strongest last: the arguments' beat a template's, and a template's beat its
   * modules'. Those of a parent reach a child that is part of it, as a subnet is.
   */
  of({ metadata }: Resource, label: string): PlacedPolicy[] {
    const sources = [...metadata.map((each) => this.#carriedBy(each)), this.#given];
    const id = tryParseId(label);
    if (!id || sources.every((entries) => entries.length === 0)) return [];
    const { document, path } = this.provider.locate(label);
    const holders = [
      ...(path.length > 0 ? [[tryParseId(document) ?? id, 0] as const] : []),
      [id, path.length] as const,
    ];
    this.#types.add(id.type).add(namedKey(id));
    const placed = (entry: Entry, depth: number): PlacedPolicy => {
      entry.hasResource = true;
      // Until its id is known, a plan does not look at a resource's values.
      entry.hasMatched ||= label.includes(UNKNOWN);
      const onMatch = (): void => {
        entry.hasMatched = true;
      };
      return { pattern: entry.pattern, policy: entry.policy, depth, onMatch };
    };
    return sources.flatMap((entries) =>
      holders.flatMap(([holder, depth]) =>
        [...new Set(keysOf(holder))].flatMap((key) =>
          entries.filter((entry) => entry.key.toLowerCase() === key).map((entry) => placed(entry, depth)),
        ),
      ),
    );
  }

  /** Once the plan is made: a sentence for each policy that has done nothing. */
  unmatched(): string[] {
    const unused = [...this.#given, ...[...this.#carried.values()].flat()].filter(
      ({ hasMatched }) => !hasMatched,
    );
    const sentences = unused.map(({ key, pattern, hasResource }) => {
      const meant = hasResource ? undefined : nearest(key, this.#types);
      const why = hasResource
        ? "The template sets nothing at that path. Write it as a plan prints it."
        : "The template has no such resource.";
      return `The policy for ${pattern} of ${key} matches nothing. ${why}${meant ? ` Did you mean "${meant}"?` : ""}`;
    });
    return [...new Set(sentences)];
  }

  #carriedBy(metadata: Value): readonly Entry[] {
    const settings = get(metadata, "graft");
    if (settings === undefined) return [];
    const known = this.#carried.get(settings);
    if (known) return known;
    const plain = toPlain(settings);
    if (isPlain(plain)) checkKeys(plain, ["policies"], "setting in `metadata graft`");
    const entries = entriesOf(isPlain(plain) ? plain.policies : plain, "The policies in `metadata graft`");
    this.#carried.set(settings, entries);
    return entries;
  }
}

const bicepText = (text: string): string => `'${text.replace(/['\\]|\$(?=\{)/g, "\\$&")}'`;

/**
 * What an overwrite guard on a template's value adds: the entry that would leave the value alone from now on, in the
 * language of the template's file.
 */
export function adviceOn(document: string, path: Path, file = ""): string | undefined {
  const id = tryParseId(document);
  if (!id || path.length === 0) return undefined;
  const [quoted, place] = /\.bicep(param)?$/i.test(file)
    ? [bicepText, "the policies in `metadata graft`"]
    : [JSON.stringify, "the template's policies"];
  const entry = `${quoted(namedKey(id))}: { ${quoted(printedPath(path))}: ${quoted("initial")} }`;
  return `To leave it to others from now on, add to ${place}: ${entry}`;
}
