/* The files under generated/catalogue, one per ARM namespace. The generator writes them and catalogue.ts reads them. */

/** A word (`string`, `number`, `boolean`, `date`, `any`, or an `Encoding`), a model's or an enum's name, `[]` + a type, or `{}` + a type. */
export type TypeText = string;

/** What may follow a field's type, each after a space. `=name` gives its name in a program, where that differs. */
export const FLAGS = {
  readOnly: "ro",
  required: "req",
  flattened: "flat",
  secret: "secret",
  writeOnly: "wo",
  immutable: "fixed",
} as const;

/** Starts the last flag of a field that has a documented default. The value follows, as JSON. */
export const DEFAULT = " default:";

/** Ends the name of an enum whose type in the SDK accepts no other text. */
export const CLOSED = "!";

/** The field name that says that a model may hold any other member. */
export const OTHER_MEMBERS = "*";

/** Where one GET lists resources of a type. `parent` is the parent resource, or the scope of an extension. */
export type ListScope = "subscription" | "resourceGroup" | "parent";

/** A query parameter or a header of a call. */
export interface CallOption {
  readonly name: string;
  readonly in: "query" | "header";
  readonly required: boolean;
}

export type Method = "GET" | "HEAD" | "PUT" | "PATCH" | "DELETE";

export interface TypeRecord {
  readonly type: string;
  readonly className: string;
  readonly version: string;
  /** The id, with `{}` for each name. An extension's starts with `{scope}`. */
  readonly path: string;
  readonly methods: readonly Method[];
  readonly lists?: readonly ListScope[];
  readonly location?: string;
  readonly body: TypeText;
  /** The GET model, where it is not the PUT model. */
  readonly live?: TypeText;
  /** The PATCH model. */
  readonly update?: TypeText;
  readonly deleteOptions?: readonly CallOption[];
  /** The methods that require an `If-Match` header. */
  readonly needsIfMatch?: readonly Method[];
  /** The POST actions that only read, and what each answers. */
  readonly actions?: Readonly<Record<string, TypeText>>;
}

export interface NamespaceFile {
  /** By ARM type in lower case, followed by `#name` where the type has only that name. */
  readonly types: Readonly<Record<string, TypeRecord>>;
  /** Each field is its type and its flags. */
  readonly models: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly enums: Readonly<Record<string, readonly string[]>>;
}

/** The REST fields of a resource that follow from its id or are Azure's, whatever the SDK's model says. */
export const OWN_FIELDS: readonly string[] = ["id", "name", "type", "etag", "systemData"];

/** The arguments that say where a resource is, for each kind of place. */
export const PLACEMENT_ARGUMENTS = {
  InTenant: [],
  InSubscription: ["subscriptionId"],
  InGroup: ["resourceGroup", "subscriptionId"],
  InParent: ["parent", "resourceGroup", "subscriptionId"],
  InScope: ["scope"],
} as const;

export type Placement = keyof typeof PLACEMENT_ARGUMENTS;

/** The kind of place of a type whose id is `path`. */
export function placementOf(path: string): Placement {
  const [scope = "", own = ""] = path.split("/providers/");
  if (own.split("/").length > 3) return "InParent";
  if (scope === "{scope}") return "InScope";
  if (scope === "") return "InTenant";
  return own !== "" && scope.includes("/resourceGroups/") ? "InGroup" : "InSubscription";
}
