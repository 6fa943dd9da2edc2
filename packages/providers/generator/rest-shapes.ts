import { CLOSED, DEFAULT, FLAGS, OTHER_MEMBERS, type TypeText } from "../src/catalogue/format.js";
import { alternatives, UNNAMED } from "./declared-types.js";
import { defaultOf, isImmutable, isSecret, isWriteOnly } from "./descriptions.js";
import { type Encoding, fail, type Property, type Sdk, type TypeRef } from "./sdk.js";

/** A property, and the rest of its REST path. */
export interface Placed extends Property {
  readonly path: readonly string[];
}

/** The members of a model that travel inside one REST object, such as `properties`. */
interface Flattened {
  readonly kind: "flattened";
  readonly name: string;
  readonly members: readonly Placed[];
}

type Source = TypeRef | Flattened;

function encoded(type: TypeRef, encoding: Encoding | undefined): TypeRef {
  if (encoding === undefined) return type;
  if (type.kind === "union") return encoded(alternatives(type)[0] ?? type, encoding);
  return type.kind === "list" ? { kind: "list", of: encoded(type.of, encoding) } : { kind: encoding };
}

export function placedProperties(sdk: Sdk, model: string): Placed[] {
  const wires = model.startsWith(UNNAMED) ? undefined : sdk.wires(model);
  return sdk.types.properties(model).flatMap((property) => {
    const wire = wires ? wires.get(property.name) : { path: [property.name] };
    // A model that is only ever sent has no deserializer to place its read-only properties.
    if (!wire && property.readOnly) return [];
    if (!wire) return fail(`${sdk.name} does not say where ${model}.${property.name} travels.`);
    return { ...property, path: wire.path, type: encoded(property.type, wire.encoding) };
  });
}

const widened = (type: TypeRef): TypeRef =>
  type.kind === "literal" ? { kind: typeof type.value === "number" ? "number" : "boolean" } : type;

const namesOf = (sources: readonly Source[]): string[] => [
  ...new Set(sources.map((source) => ("name" in source && source.name) || source.kind)),
];

/** The REST shapes of one namespace. Where several models meet at one place (PUT and GET, subtypes), it joins them. */
export class RestShapes {
  readonly models: Record<string, Record<string, string>> = {};
  readonly enums: Record<string, readonly string[]> = {};
  readonly #names = new Map<string, string>();
  readonly #taken = new Set<string>();

  /** The shape of a place that has the types `put` in a request and `get` in an answer. */
  shape(sdk: Sdk, put: readonly Source[], get: readonly Source[]): TypeText {
    if (put.length === 0 || get.length === 0) return this.shape(sdk, [...put, ...get], [...put, ...get]);
    const open = (sources: readonly Source[]): Source[] =>
      sources.flatMap((source): readonly Source[] =>
        source.kind === "flattened" ? [source] : alternatives(source).map(widened),
      );
    const [written, read] = [open(put), open(get)];
    const all = [...written, ...read];
    const kinds = new Set(all.map(({ kind }) => (kind === "flattened" ? "model" : kind)));
    if (kinds.has("enum")) kinds.delete("string");
    const [kind = "any"] = kinds;
    if (kinds.has("any") || kinds.size > 1) return "any";
    if (kind === "model") return this.#model(sdk, written, read);
    if (kind === "enum") return this.#enum(all);
    if (kind === "bytes") return "string";
    if (kind !== "list" && kind !== "map") return kind;
    const inner = (sources: Source[]): TypeRef[] =>
      sources.flatMap((source) => ("of" in source ? source.of : []));
    return (kind === "list" ? "[]" : "{}") + this.shape(sdk, inner(written), inner(read));
  }

  /** The name for `key`, and whether it is new. Different things that want one name get a number. */
  #name(key: string, wanted: string): [name: string, fresh: boolean] {
    const known = this.#names.get(key);
    if (known !== undefined) return [known, false];
    let name = wanted;
    for (let count = 2; this.#taken.has(name); count++) name = `${wanted}~${count}`;
    this.#taken.add(name);
    this.#names.set(key, name);
    return [name, true];
  }

  #enum(sources: readonly Source[]): TypeText {
    const enums = sources.filter((source) => source.kind === "enum");
    const ending = sources.every((source) => source.kind === "enum" && source.closed) ? CLOSED : "";
    const values = [...new Set(enums.flatMap((source) => source.values))];
    const [name] = this.#name(JSON.stringify(values), namesOf(enums)[0] ?? "Enum");
    this.enums[name + ending] = values;
    return name + ending;
  }

  #model(sdk: Sdk, put: readonly Source[], get: readonly Source[]): TypeText {
    const key = [sdk.name, namesOf(put).sort(), namesOf(get).sort()].join(" ");
    const [name, fresh] = this.#name(key, namesOf(put)[0] ?? "Model");
    if (!fresh) return name;
    const fields: Record<string, string> = {};
    this.models[name] = fields;
    const [written, read] = [membersOf(sdk, put), membersOf(sdk, get)];
    const seen = new Set<string>();
    for (const { wire } of [...written, ...read]) {
      // Azure ignores the case of a name, and some SDKs spell one differently in a request and in an answer.
      const lower = wire.toLowerCase();
      if (seen.has(lower)) continue;
      seen.add(lower);
      const at = (members: Member[]): Member[] =>
        members.filter((member) => member.wire.toLowerCase() === lower);
      fields[wire] = this.#field(sdk, at(written), at(read), namesOf(put).length);
    }
    return name;
  }

  #field(sdk: Sdk, put: readonly Member[], get: readonly Member[], subtypes: number): string {
    const naming = put.length > 0 ? put : get;
    const [first] = naming;
    if (!first || naming.some(({ name }) => name !== first.name)) {
      return fail(`${sdk.name} has several names for ${first?.wire}: ${naming.map(({ name }) => name)}.`);
    }
    const types = (members: readonly Member[]): Source[] => members.map(({ type }) => type);
    const type = first.wire === OTHER_MEMBERS ? "any" : this.shape(sdk, types(put), types(get));
    const described = [...put, ...get].flatMap(({ type, name, ...member }) =>
      type.kind === "flattened" || name === undefined ? [] : { ...member, name, type },
    );
    const defaults = new Set(described.slice(0, naming.length).map(defaultOf));
    const [documented] = defaults.size === 1 ? defaults : [];
    const words = [
      type,
      put.every(({ readOnly }) => readOnly) && FLAGS.readOnly,
      put.length >= subtypes &&
        put.every(({ required, readOnly }) => required && !readOnly) &&
        FLAGS.required,
      described.some(isSecret) && FLAGS.secret,
      (described.some(isWriteOnly) || (get.length === 0 && !put.every(({ readOnly }) => readOnly))) &&
        FLAGS.writeOnly,
      described.length > 0 && described.slice(0, naming.length).every(isImmutable) && FLAGS.immutable,
      first.name === undefined ? FLAGS.flattened : first.name !== first.wire && `=${first.name}`,
    ];
    return (
      words.filter(Boolean).join(" ") + (documented === undefined ? "" : DEFAULT + JSON.stringify(documented))
    );
  }
}

/** One member of a REST object, as one model has it. A flattened one has no name in the model. */
interface Member {
  readonly model: string;
  readonly doc: string;
  readonly wire: string;
  readonly name: string | undefined;
  readonly type: Source;
  readonly readOnly: boolean;
  readonly required: boolean;
}

function membersOf(sdk: Sdk, sources: readonly Source[]): Member[] {
  return namesOf(sources).flatMap((model) => {
    const flattened = sources
      .filter((source) => source.kind === "flattened")
      .find(({ name }) => name === model);
    const placed = flattened?.members ?? placedProperties(sdk, model);
    return [...new Set(placed.map(({ path }) => path[0] ?? OTHER_MEMBERS))].map((wire): Member => {
      const here = placed.filter(({ path }) => (path[0] ?? OTHER_MEMBERS) === wire);
      const direct = here.find(({ path }) => path.length <= 1);
      if (direct && here.length > 1) fail(`${model} of ${sdk.name} has several properties at ${wire}.`);
      if (direct) return { ...direct, model, wire, doc: direct.doc.replace(/\s+/g, " ") };
      const members = here.map((property) => ({ ...property, path: property.path.slice(1) }));
      const type: Flattened = { kind: "flattened", name: `${model}.${wire}`, members };
      return { model, doc: "", wire, name: undefined, type, readOnly: false, required: false };
    });
  });
}
