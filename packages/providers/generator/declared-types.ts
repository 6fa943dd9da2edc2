import ts from "typescript6";
import { fail, type Property, type TypeRef, type Types } from "./sdk.js";
import { nameOf, unparsed } from "./syntax.js";

type Declaration = ts.InterfaceDeclaration | ts.TypeAliasDeclaration | ts.EnumDeclaration;

const WORDS = new Map<string, TypeRef>([
  ["string", { kind: "string" }],
  ["Uint8Array", { kind: "bytes" }],
  ["number", { kind: "number" }],
  ["boolean", { kind: "boolean" }],
  ["Date", { kind: "date" }],
  ["any", { kind: "any" }],
  ["unknown", { kind: "any" }],
  ["null", { kind: "null" }],
]);

/** Starts the name that an object type written in place is given. No serializer is declared for one. */
export const UNNAMED = "_";

/** The oldest SDKs import this base, which has no properties. */
const EMPTY_BASE = "BaseResource";

const OTHERS: Property = { name: "*", type: { kind: "any" }, readOnly: false, required: false, doc: "" };

function docOf(node: ts.Node): string {
  const comment = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc)?.getText() ?? "";
  return comment
    .slice("/**".length, -"*/".length)
    .replace(/\r?\n[ \t]*(\* ?)?/g, "\n")
    .trim();
}

function isDeclaration(node: ts.Node): node is Declaration {
  return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node);
}

/** The interfaces, aliases and `Known…` enums of an SDK's `.d.ts` files. */
export class DeclaredTypes implements Types {
  readonly #declarations = new Map<string, Declaration>();
  readonly #unnamed = new Map<string, ts.TypeLiteralNode>();
  readonly #properties = new Map<string, readonly Property[]>();

  constructor(files: readonly ts.SourceFile[]) {
    for (const node of files.flatMap((file) => file.statements.filter(isDeclaration))) {
      if (this.#declarations.has(node.name.text)) fail(`${node.name.text} is declared twice.`);
      this.#declarations.set(node.name.text, node);
    }
  }

  resolve(name: string): TypeRef {
    const word = WORDS.get(name);
    if (word) return word;
    const node = this.#declaration(name);
    if (!ts.isTypeAliasDeclaration(node) || ts.isIntersectionTypeNode(node.type))
      return { kind: "model", name };
    const known = this.#declarations.get(`Known${name}`);
    if (!known || !ts.isEnumDeclaration(known)) {
      const type = this.read(node.type, name);
      return type.kind === "union" ? { ...type, name } : type;
    }
    const values = known.members.map(({ initializer }) => initializer ?? unparsed(known));
    if (!values.every(ts.isStringLiteral)) return this.read(node.type, name);
    return { kind: "enum", name, values: values.map(({ text }) => text), closed: false };
  }

  /** `name` is what to call the type if it is an enum or an object that has no name of its own. */
  read(node: ts.TypeNode, name: string): TypeRef {
    if (ts.isArrayTypeNode(node)) return { kind: "list", of: this.read(node.elementType, name) };
    if (ts.isParenthesizedTypeNode(node)) return this.read(node.type, name);
    if (ts.isUnionTypeNode(node)) {
      return { kind: "union", of: node.types.map((member) => this.read(member, name)) };
    }
    if (ts.isLiteralTypeNode(node)) {
      if (/^(-?\d|true|false)/.test(node.getText()))
        return { kind: "literal", value: JSON.parse(node.getText()) };
      if (ts.isStringLiteral(node.literal))
        return { kind: "enum", name, values: [node.literal.text], closed: true };
    }
    if (ts.isTypeLiteralNode(node)) {
      const index = node.members.find(ts.isIndexSignatureDeclaration);
      if (index && node.members.length === 1) return { kind: "map", of: this.read(index.type, name) };
      this.#unnamed.set(UNNAMED + name, node);
      return { kind: "model", name: UNNAMED + name };
    }
    if (!ts.isTypeReferenceNode(node)) return WORDS.get(node.getText()) ?? unparsed(node);
    if (node.typeName.getText() === "Array")
      return { kind: "list", of: this.read(node.typeArguments?.[0] ?? unparsed(node), name) };
    if (node.typeName.getText() !== "Record") return this.resolve(node.getText());
    return { kind: "map", of: this.read(node.typeArguments?.[1] ?? unparsed(node), name) };
  }

  properties(model: string): readonly Property[] {
    const known = this.#properties.get(model);
    if (known) return known;
    const all =
      model === EMPTY_BASE ? [] : this.#members(model, this.#unnamed.get(model) ?? this.#declaration(model));
    const properties = [...new Map(all.map((property) => [property.name, property])).values()];
    this.#properties.set(model, properties);
    return properties;
  }

  #members(model: string, node: ts.Node): readonly Property[] {
    if (ts.isTypeAliasDeclaration(node)) return this.#members(model, node.type);
    if (ts.isIntersectionTypeNode(node)) return node.types.flatMap((part) => this.#members(model, part));
    if (ts.isTypeReferenceNode(node) || ts.isExpressionWithTypeArguments(node))
      return node.getText().startsWith("Record<") ? [OTHERS] : this.properties(node.getText());
    if (!ts.isInterfaceDeclaration(node) && !ts.isTypeLiteralNode(node)) return unparsed(node);
    const bases = ts.isInterfaceDeclaration(node) ? (node.heritageClauses?.[0]?.types ?? []) : [];
    return [
      ...bases.flatMap((base) => this.#members(model, base)),
      ...node.members.map((member) => this.#property(model, member)),
    ];
  }

  /** A classic SDK's operations name a base model, whose subtypes are in a union beside it. */
  withSubtypes(model: string | undefined): string | undefined {
    return this.#declarations.has(`${model}Union`) ? `${model}Union` : model;
  }

  isUnnamedObject(name: string): boolean {
    const node = this.#declaration(name);
    return ts.isTypeAliasDeclaration(node) && ts.isTypeLiteralNode(node.type);
  }

  doc(name: string): string {
    const node = this.#declarations.get(name);
    return node ? docOf(node) : "";
  }

  #property(model: string, member: ts.TypeElement): Property {
    if (ts.isIndexSignatureDeclaration(member)) return OTHERS;
    if (!ts.isPropertySignature(member) || !member.type) return unparsed(member);
    const name = nameOf(member);
    return {
      name,
      type: this.read(member.type, `${model}.${name}`),
      readOnly: member.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ReadonlyKeyword) ?? false,
      required: !member.questionToken,
      doc: docOf(member),
    };
  }

  #declaration(name: string): Declaration {
    return this.#declarations.get(name) ?? fail(`The type ${name} is not declared.`);
  }
}

/** A type that is not a union, or the members of one, less `null`. */
export function alternatives(type: TypeRef): readonly TypeRef[] {
  if (type.kind === "null") return [];
  return type.kind === "union" ? type.of.flatMap(alternatives) : [type];
}
