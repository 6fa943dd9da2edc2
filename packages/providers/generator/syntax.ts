import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript6";
import { fail } from "./sdk.js";

/** The files under a folder whose path ends so, in an order that is the same on every system. */
export function filesUnder(folder: string, ending: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(ending))
    .sort()
    .map((path) => join(folder, path));
}

/** The files in which an SDK declares its models. */
export function declarationFiles(folder: string): string[] {
  const modular = filesUnder(join(folder, "models"), "models.d.ts");
  return modular.length > 0 ? modular : [join(folder, "models/index.d.ts")];
}

export function parse(file: string): ts.SourceFile {
  return ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true);
}

export function functionsOf(files: readonly ts.SourceFile[]): Map<string, ts.FunctionDeclaration> {
  const functions = files.flatMap((file) => file.statements.filter(ts.isFunctionDeclaration));
  return new Map(functions.map((node) => [node.name?.text ?? "", node]));
}

/** The nodes of a kind in `root`, itself included, in the order of the source. */
export function findAll<T extends ts.Node>(root: ts.Node, matches: (node: ts.Node) => node is T): T[] {
  const found: T[] = [];
  const visit = (node: ts.Node): void => {
    if (matches(node)) found.push(node);
    ts.forEachChild(node, visit);
  };
  visit(root);
  return found;
}

export function unparsed(node: ts.Node): never {
  return fail(`Cannot read ${node.getText().slice(0, 200)} in ${node.getSourceFile().fileName}.`);
}

export function nameOf(node: ts.Node & { readonly name?: ts.Node }): string {
  const { name } = node;
  return name && (ts.isIdentifier(name) || ts.isStringLiteral(name)) ? name.text : unparsed(node);
}

/** The name of the function or method that is called. */
export function calleeOf({ expression }: ts.CallExpression): string {
  return ts.isPropertyAccessExpression(expression) ? expression.name.text : expression.getText();
}
