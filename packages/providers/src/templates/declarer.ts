import { type Address, type Declaration, expanderOf, GraftError, type Provider } from "#core";
import { bare, describePlace, Later, type Resource, summaryOf, within } from "#templates";
import type { Stack } from "../api/stack.js";
import { parseId, sameId, tryParseId } from "../base/ids.js";
import { lookupType } from "../catalogue/catalogue.js";
import { withStackTags } from "../resources/stack-tags.js";
import { inputOf, labelOf, outlineOf, withNulls, withoutNoneIdentity } from "./bodies.js";
import type { Draws } from "./draws.js";
import { placed } from "./errors.js";
import type { AboutResource, Standing } from "./live-values.js";
import { Order } from "./order.js";
import { Outputs } from "./outputs.js";
import { type Placement, placementOf } from "./placements.js";
import { adviceOn, type Policies } from "./policies.js";

/** What is the same for all of a template's resources in one run. */
export interface Surroundings {
  readonly stack: Stack;
  readonly provider: Provider;
  /** The `Template` itself, which has the options. */
  readonly template: Declaration;
  /** The stack's other declarations that can come before the template's. */
  readonly others: readonly Declaration[];
  readonly policies: Policies;
  /** A digest of its files and parameters, to which a saved plan holds the values that it cannot show. */
  readonly recipe: () => string;
}

/** One resource while it is being declared. */
interface Item {
  readonly resource: Resource;
  readonly placement: Placement;
  readonly label: string;
  /** Missing while its id needs a live value. */
  readonly address: Address | undefined;
  /** Declarations refer to each other, so each is filled in once all are there. */
  readonly declaration: { -readonly [Name in keyof Declaration]: Declaration[Name] };
}

const ROLE_ASSIGNMENT = /\/providers\/Microsoft\.Authorization\/roleAssignments\/[^/]+$/i;

function grouped<T>(
  items: readonly T[],
  keyOf: (item: T) => string | undefined,
): Map<string | undefined, T[]> {
  const groups = new Map<string | undefined, T[]>();
  for (const item of items) {
    const key = keyOf(item)?.toLowerCase();
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Whether one of two places in a document lies in the other. */
function overlap(a: Address, b: Address): boolean {
  const shared = Math.min(a.path.length, b.path.length);
  return sameId(JSON.stringify(a.path.slice(0, shared)), JSON.stringify(b.path.slice(0, shared)));
}

/** Makes a declaration of each resource of a template. */
export class Declarer {
  readonly outputs: Outputs;
  readonly #items: ReadonlyMap<Resource, Item>;
  readonly #byId: ReadonlyMap<string | undefined, readonly Item[]>;
  readonly #byDocument: ReadonlyMap<string | undefined, readonly Item[]>;
  readonly #othersById: ReadonlyMap<string | undefined, readonly Declaration[]>;
  readonly #waits = new Map<Item, readonly Item[]>();
  readonly #order = new Order();

  constructor(
    resources: Iterable<Resource>,
    private readonly surroundings: Surroundings,
  ) {
    const items = Array.from(resources, (resource) => this.#at(resource, () => this.#itemOf(resource)));
    this.outputs = new Outputs(
      surroundings.provider,
      (question, reader) => this.#standingOf(question, reader),
      surroundings.recipe,
    );
    this.#items = new Map(items.map((item) => [item.resource, item]));
    this.#byId = grouped(items, ({ label, address, placement }) =>
      address && !placement.isAddition ? label : undefined,
    );
    this.#byDocument = grouped(items, ({ address }) => address?.document);
    this.#othersById = grouped(surroundings.others, ({ id, version }) =>
      typeof id === "string" && version ? id : undefined,
    );
    for (const item of items) this.#at(item.resource, () => this.#fill(item));
  }

  get declarations(): Declaration[] {
    return [...this.#items.values()].map(({ declaration }) => declaration);
  }

  /** Notes what is new in each run. A resource that is named so is never deleted for having another name in the next. */
  noteDraws(draws: Draws): void {
    for (const { placement, label, address, declaration } of this.#items.values()) {
      const id = address?.document ?? label;
      const schema =
        address?.path.length === 0
          ? this.surroundings.provider.describe({ id, version: undefined }).schema
          : undefined;
      draws.noteBody(id, placement.body, schema);
      if (!ROLE_ASSIGNMENT.test(label) && draws.isNamedAnew(id, placement.id))
        declaration.retainOnDelete = true;
    }
  }

  #at<T>({ place }: Resource, work: () => T): T {
    try {
      return within(place, work);
    } catch (error) {
      throw placed(error, place);
    }
  }

  #itemOf(resource: Resource): Item {
    const { provider, template } = this.surroundings;
    const placement = placementOf(resource, provider);
    const { id, apiVersion, isAddition } = placement;
    if (summaryOf(id).label?.secrecy === "secret") {
      throw new GraftError("InvalidProgram", "Its name is made from a secure value, and plans show ids.", {
        hint: "Name it from values that are not secure, or make that parameter a plain one.",
      });
    }
    const label = labelOf(id);
    const isOnce = resource.onlyIfNotExists || template.form === "onlyIfNotExists";
    const { protect, retainOnDelete, adopt, mustBeNew, write } = template;
    const declaration: Declaration = {
      id: label,
      label,
      body: {},
      form: isAddition ? "existing" : isOnce ? "onlyIfNotExists" : "new",
      version: apiVersion === undefined ? undefined : { name: apiVersion, pinned: false, isLeast: true },
      hasOwnOrder: true,
      allowsTwins: true,
      site: () => describePlace(resource.place),
      ...{ protect, retainOnDelete, adopt, write, mustBeNew: mustBeNew && !isAddition && !isOnce },
    };
    return {
      resource,
      placement,
      label,
      declaration,
      address: id instanceof Later ? undefined : provider.locate(parseId(bare(id)).id),
    };
  }

  #fill(item: Item): void {
    const { stack, template, policies } = this.surroundings;
    const { resource, placement, label, address, declaration } = item;
    const { id, body, unkept, isAddition, finish = (same) => same } = placement;
    const part = (later: Later): unknown => this.outputs.part(later, resource);
    const input = finish(inputOf(body, part));
    const parsed = tryParseId(label);
    const isGrant = ROLE_ASSIGNMENT.test(label);
    const successors = this.#laterThan(item);
    // A later step would not write over what this one has put in such a place.
    const laterInitials = successors
      .flatMap((other) => (sameId(other.label, label) ? policies.of(other.resource, label) : []))
      .filter(({ policy }) => policy === "initial");
    if (isGrant || id instanceof Later)
      declaration.id =
        id instanceof Later && !isGrant ? this.outputs.id(id, resource) : this.outputs.grantId(id, resource);
    Object.assign(declaration, {
      isOwnDocument: isGrant,
      body:
        isAddition || !parsed
          ? input
          : withStackTags(stack, parsed, lookupType(parsed.type, parsed.name), input),
      toWire: (resolved) => withoutNoneIdentity(summaryOf(body).hasLater ? withNulls(resolved) : resolved),
      // Old API versions of some such types insist on a location.
      seed: unkept && inputOf(unkept, part),
      policies: [...laterInitials, ...policies.of(resource, label)],
      adviceOn: (path) => adviceOn(address?.document ?? label, path, resource.place.file),
      dependsOn: [...(template.dependsOn ?? []), ...this.#waitsOf(item).map((other) => other.declaration)],
      supersededBy: successors.map((other) => ({
        declaration: other.declaration,
        outline: withoutNoneIdentity(outlineOf(other.placement.body)),
      })),
    } satisfies Partial<Declaration>);
  }

  /** The parts of one document, such as a network and its subnets, need no order among themselves: one write does for all. */
  #waitsOf(item: Item): readonly Item[] {
    const known = this.#waits.get(item);
    if (known) return known;
    const isOtherPart = ({ address, resource }: Item): boolean =>
      address !== undefined &&
      sameId(address.document, item.address?.document ?? "") &&
      !sameId(labelOf(resource.id), labelOf(item.resource.id));
    const direct = item.resource.after.flatMap((each) => this.#items.get(each) ?? []);
    const waits = [
      ...new Set(direct.flatMap((other) => (isOtherPart(other) ? this.#waitsOf(other) : other))),
    ];
    this.#waits.set(item, waits);
    return waits;
  }

  /** Those that declare some of the same, and come after it. */
  #laterThan({ resource, address }: Item): Item[] {
    if (!address) return [];
    return (this.#byDocument.get(address.document.toLowerCase()) ?? []).filter(
      (other) =>
        other.resource !== resource &&
        other.declaration.form !== "onlyIfNotExists" &&
        overlap(address, other.address ?? address) &&
        this.#order.follows(other.resource, resource),
    );
  }

  /** The last declaration of an id that does not have to wait for the reader. */
  #declarerOf(id: string, reader: Resource | undefined): Declaration | undefined {
    const isFree = ({ resource }: Item): boolean =>
      !reader || (resource !== reader && !this.#order.follows(resource, reader));
    const free = (this.#byId.get(id.toLowerCase()) ?? []).filter(isFree);
    const before = free.filter(({ resource }) => !reader || this.#order.follows(reader, resource));
    const isLast = (item: Item): boolean =>
      !before.some(({ resource }) => this.#order.follows(resource, item.resource));
    return (before.find(isLast) ?? free[0])?.declaration ?? this.#othersById.get(id.toLowerCase())?.[0];
  }

  #standingOf({ id, resource, after }: AboutResource, reader: Resource | undefined): Standing {
    const named = resource && this.#items.get(resource);
    const outer: Declaration[] = [];
    for (let at = tryParseId(id ?? ""); at; ) {
      at = at.parent ?? at.scope;
      const declaration = at && this.#declarerOf(at.id, reader);
      if (declaration) outer.push(declaration);
    }
    const earlier = (): Declaration[] =>
      reader
        ? [
            ...(this.surroundings.template.dependsOn ?? []).filter((each) => !expanderOf(each)),
            ...[...after, ...reader.after].flatMap((each) => this.#items.get(each)?.declaration ?? []),
          ]
        : this.declarations;
    const own =
      named && (!named.placement.isAddition || id === undefined)
        ? named.declaration
        : this.#declarerOf(id ?? "", reader);
    return { id, own, outer, earlier };
  }
}
