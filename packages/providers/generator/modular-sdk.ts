import { join } from "node:path";
import ts from "typescript6";
import type { CallOption } from "../src/catalogue/format.js";
import { alternatives, DeclaredTypes } from "./declared-types.js";
import { fail, isRoutine, type Operation, type Sdk } from "./sdk.js";
import { Serializers } from "./serializers.js";
import {
  calleeOf,
  declarationFiles,
  filesUnder,
  findAll,
  functionsOf,
  nameOf,
  parse,
  unparsed,
} from "./syntax.js";

const METHODS = ["get", "put", "patch", "post", "delete", "head"];

function memberOf(object: ts.Node | undefined, name: string): ts.Expression | undefined {
  if (!object || !ts.isObjectLiteralExpression(object)) return undefined;
  return object.properties.filter(ts.isPropertyAssignment).find((member) => nameOf(member) === name)
    ?.initializer;
}

function firstText(node: ts.Node | undefined): string | undefined {
  return node && findAll(node, ts.isStringLiteral)[0]?.text;
}

/** An option is required when its value is an argument of its own, and not a member of `options`. */
function optionsOf(template: string, values?: ts.Node, headers?: ts.Node): CallOption[] {
  const option = (name: string, place: CallOption["in"], value?: ts.Node): CallOption => ({
    name,
    in: place,
    required: !/\boptions\b/.test(value?.getText() ?? "options"),
  });
  const query = /\{[?&](.*)\}/.exec(template)?.[1]?.replaceAll("*", "").split(",") ?? [];
  return [
    ...query.map((name) => option(decodeURIComponent(name), "query", memberOf(values, name))),
    ...(headers ? findAll(headers, ts.isPropertyAssignment) : []).map((header) =>
      option(nameOf(header), "header", header.initializer),
    ),
  ].filter(({ name }) => !isRoutine(name));
}

/** The operations of one `operations.js`, each from its `_xSend` function and the signatures beside it. */
function operationsOf(
  file: string,
  types: DeclaredTypes,
  serializers: Serializers,
  clientVersion?: string,
): Operation[] {
  const signatures = functionsOf([parse(file.replace(/js$/, "d.ts"))]);
  const signature = (name: string): ts.FunctionDeclaration =>
    signatures.get(name) ?? fail(`${name} of ${file} has no signature.`);

  return [...functionsOf([parse(file)])].flatMap(([send, node]): Operation[] => {
    const name = /^_(.+)Send$/.exec(send)?.[1];
    if (name === undefined) return [];
    const calls = findAll(node, ts.isCallExpression);
    const [template, values] = calls.find((call) => calleeOf(call) === "expandUrlTemplate")?.arguments ?? [];
    const request = calls.find((call) => METHODS.includes(calleeOf(call))) ?? unparsed(node);
    if (!template || !ts.isStringLiteral(template)) return unparsed(node);
    const path = template.text.replace(/\{\?.*|\?.*/, "").replaceAll("{+", "{");

    const version = memberOf(values, "api%2Dversion");
    const body = memberOf(request.arguments[0], "body");
    const serializer = body && findAll(body, ts.isCallExpression).map(calleeOf)[0];
    const answer = signature(`_${name}Deserialize`).type ?? unparsed(node);
    const result = /^Promise<(\w+)(?: \| (?:undefined|null|void))?>$/.exec(answer.getText())?.[1];
    // The answer is a file or bare text, which the SDK wraps in an object of its own.
    const raw = result?.endsWith("Response") && types.isUnnamedObject(result);
    const parameters = signature(send)
      .parameters.slice(1)
      .filter(({ questionToken }) => !questionToken);
    const choices = parameters
      .filter((parameter) => path.includes(`{${nameOf(parameter)}}`))
      .map((parameter): [string, string[]] => {
        const type = types.read(parameter.type ?? unparsed(parameter), nameOf(parameter));
        return [
          nameOf(parameter),
          alternatives(type).flatMap((one) => (one.kind === "enum" ? one.values : [])),
        ];
      });
    if (raw && calleeOf(request) === "post") return [];
    return [
      {
        method: calleeOf(request).toUpperCase(),
        path,
        version: firstText(version) ?? clientVersion,
        body: body && (serializers.modelOf(serializer ?? "") ?? body.getText()),
        result: result === "void" ? undefined : result,
        needsInput: parameters.length > choices.length,
        choices: new Map(choices),
        options: optionsOf(template.text, values, memberOf(request.arguments[0], "headers")),
      },
    ];
  });
}

/** Reads an SDK that has an `api` folder of functions and a serializer for each model. */
export function readModularSdk(name: string, folder: string): Sdk {
  const declarations = declarationFiles(folder).map(parse);
  const types = new DeclaredTypes(declarations);
  const serializers = new Serializers(
    filesUnder(join(folder, "models"), "models.js").map(parse),
    declarations,
  );
  const clientVersion = filesUnder(join(folder, "api"), "Context.js")
    .flatMap((file) => findAll(parse(file), ts.isVariableDeclaration))
    .filter((variable) => variable.name.getText() === "apiVersion")
    .map(firstText)[0];
  return {
    name,
    types,
    operations: filesUnder(join(folder, "api"), "operations.js").flatMap((file) =>
      operationsOf(file, types, serializers, clientVersion),
    ),
    wires: (model) => serializers.wires(model),
  };
}
