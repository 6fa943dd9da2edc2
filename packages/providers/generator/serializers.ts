import ts from "typescript6";
import { type Encoding, fail, type Wire } from "./sdk.js";
import { calleeOf, findAll, functionsOf, nameOf, unparsed } from "./syntax.js";

type Wires = [property: string, wire: Wire][];

const isItem = (node: ts.Node | undefined): boolean =>
  !!node && ts.isIdentifier(node) && node.text === "item";

/** The one member of `item` that an expression reads, if any. */
function memberRead(expression: ts.Node): string | undefined {
  const names = new Set([
    ...findAll(expression, ts.isPropertyAccessExpression)
      .filter((access) => isItem(access.expression))
      .map(nameOf),
    ...findAll(expression, ts.isElementAccessExpression)
      .filter((access) => isItem(access.expression))
      .map(({ argumentExpression: key }) => (ts.isStringLiteral(key) ? key.text : unparsed(key))),
  ]);
  return names.size > 1 ? unparsed(expression) : [...names][0];
}

function encodingOf(expression: ts.Node): Encoding | undefined {
  const text = expression.getText();
  if (/\.toUTCString\(/.test(text)) return "rfc1123";
  if (/\.split\("T"\)/.test(text)) return "day";
  if (/\.getTime\(\)|\* 1e3|\* 1000/.test(text)) return "seconds";
  return text.includes('"base64url"') ? "base64url" : undefined;
}

const under = (name: string, wires: Wires): Wires =>
  wires.map(([property, wire]) => [property, { ...wire, path: [name, ...wire.path] }]);

/** The `xSerializer` and `xDeserializer` functions of a modular SDK, which say where each property travels. */
export class Serializers {
  readonly #bodies: Map<string, ts.FunctionDeclaration>;
  readonly #models = new Map<string, string>();

  constructor(scripts: readonly ts.SourceFile[], declarations: readonly ts.SourceFile[]) {
    this.#bodies = functionsOf(scripts);
    for (const [name, { parameters, type }] of functionsOf(declarations)) {
      const model = /Deserializer/.test(name) ? type : parameters[0]?.type;
      // Those that start with `_` handle a part of a model, or a page of a list.
      if (model && !name.startsWith("_")) this.#models.set(name, model.getText());
    }
  }

  /** The type that a serializer takes. */
  modelOf(serializer: string): string | undefined {
    return this.#models.get(serializer);
  }

  wires(model: string): Map<string, Wire> {
    const wires = new Map<string, Wire>();
    for (const [name, handled] of this.#models) {
      if (handled !== model) continue;
      for (const [property, wire] of /Deserializer/.test(name) ? this.#read(name) : this.#written(name)) {
        const known = wires.get(property);
        if (known && known.path.join() !== wire.path.join()) fail(`${model}.${property} has two REST paths.`);
        wires.set(property, { ...wire, encoding: wire.encoding ?? known?.encoding });
      }
    }
    return wires;
  }

  #members(name: string): readonly ts.ObjectLiteralElementLike[] {
    const node = this.#bodies.get(name) ?? fail(`The function ${name} is not there.`);
    const [statement] = node.body?.statements ?? [];
    const result = statement && ts.isReturnStatement(statement) ? statement.expression : undefined;
    if (result && ts.isObjectLiteralExpression(result)) return result.properties;
    return isItem(result) ? [] : unparsed(node);
  }

  #helper(expression: ts.Node): string {
    const helper = findAll(expression, ts.isCallExpression)
      .map(calleeOf)
      .find((name) => this.#bodies.has(name));
    return helper ?? unparsed(expression);
  }

  #written(serializer: string): Wires {
    return this.#members(serializer).flatMap((member): Wires => {
      const property = memberRead(member);
      if (ts.isSpreadAssignment(member)) return [[property ?? unparsed(member), { path: [] }]];
      if (property === undefined) return under(nameOf(member), this.#written(this.#helper(member)));
      return [[property, { path: [nameOf(member)], encoding: encodingOf(member) }]];
    });
  }

  #read(deserializer: string): Wires {
    return this.#members(deserializer).flatMap((member): Wires => {
      const name = memberRead(member);
      if (ts.isSpreadAssignment(member))
        return under(name ?? unparsed(member), this.#read(this.#helper(member)));
      if (name !== undefined) return [[nameOf(member), { path: [name], encoding: encodingOf(member) }]];
      return member.getText().includes("serializeRecord(")
        ? [[nameOf(member), { path: [] }]]
        : unparsed(member);
    });
  }
}
