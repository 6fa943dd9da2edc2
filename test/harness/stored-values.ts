import { readFileSync } from "node:fs";

/** One plain value that the emulator holds, whether a read shows it or not. */
export interface StoredValue {
  /** The id of its resource, in lower case. A subnet is a resource of its own here. */
  readonly id: string;
  /** In lower case. A list's entry goes by its name if it has one. The empty path stands for the resource itself. */
  readonly path: readonly string[];
  /** In lower case. */
  readonly text: string;
}

/** What one write did, by a key that is the same for the same value in the same place. */
export interface Effect {
  readonly added: Map<string, StoredValue>;
  readonly lost: Map<string, StoredValue>;
}

/** What Azure rewrites whatever a body says, and so belongs to nobody. */
const AZURES = /^(id|name|type|etag|systemdata|provisioningstate|lastmodifiedtimeutc|updatedon|hidden-.*)$/;

function collect(id: string, path: string[], value: unknown, found: Map<string, StoredValue>): void {
  if (Array.isArray(value)) {
    // A site shows its default action as a last rule with this priority, which nobody wrote.
    for (const entry of value.filter((each) => each?.priority !== 2147483647)) {
      const name = typeof entry?.name === "string" ? [entry.name.toLowerCase()] : [];
      collect(id, [...path, ...name], entry, found);
    }
  } else if (typeof value === "object") {
    for (const [member, inner] of Object.entries(value ?? {})) {
      const name = member.toLowerCase();
      // A user-assigned identity is a key with nothing of the user's under it.
      if (path.at(-1) === "userassignedidentities") collect(id, path, name, found);
      // A site stores as a dictionary the settings that a program declares as a list of names and values.
      else if (path.at(-1) === "appsettings") collect(id, [...path, name, "value"], inner, found);
      else if (path.length > 2 || path[0] === "tags" ? !name.startsWith("hidden-") : !AZURES.test(name))
        collect(id, [...path, name], inner, found);
    }
  } else {
    const text = String(value).toLowerCase();
    found.set(JSON.stringify([id, path, text]), { id, path, text });
  }
}

/** Follows the emulator's state file, which gains one line for each write. */
export class StoredValues {
  readonly #file: string;
  readonly #byResource = new Map<string, Map<string, StoredValue>>();
  #linesRead = 0;

  constructor(stateFile: string) {
    this.#file = stateFile;
  }

  /** What the resource holds now, or `undefined` if it does not exist. */
  of(id: string): StoredValue[] | undefined {
    const values = this.#byResource.get(id);
    return values && [...values.values()];
  }

  /** The effects of the writes since the last call, oldest first. Each counts as done once it is yielded. */
  *news(): Generator<Effect> {
    const lines = readFileSync(this.#file, "utf8").split("\n").slice(this.#linesRead, -1);
    this.#linesRead += lines.length;
    for (const line of lines) {
      const { resources, removed } = JSON.parse(line);
      const effect: Effect = { added: new Map(), lost: new Map() };
      for (const id of removed) this.#replace(id, undefined, effect);
      for (const { id: spelled, body, hidden } of resources) {
        const id = spelled.toLowerCase();
        const values = new Map<string, StoredValue>();
        collect(id, [], "exists", values);
        collect(id, [], body, values);
        // A site keeps its configuration and its settings apart from its body.
        collect(id, ["properties", "siteconfig"], hidden.config ?? {}, values);
        this.#replace(id, values, effect);
      }
      yield effect;
    }
  }

  #replace(id: string, after: Map<string, StoredValue> | undefined, { added, lost }: Effect): void {
    const before = this.#byResource.get(id);
    for (const [key, value] of before ?? []) if (!after?.has(key)) lost.set(key, value);
    for (const [key, value] of after ?? []) if (!before?.has(key)) added.set(key, value);
    if (after) this.#byResource.set(id, after);
    else this.#byResource.delete(id);
  }
}
