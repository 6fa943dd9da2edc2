import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { runInNewContext } from "node:vm";
import ts from "typescript6";
import type { CallOption } from "../src/catalogue/format.js";
import { DeclaredTypes } from "./declared-types.js";
import { type Encoding, fail, isRoutine, type Operation, type Sdk, type Wire } from "./sdk.js";
import { declarationFiles, filesUnder, nameOf, parse } from "./syntax.js";

interface Mapper {
  readonly serializedName?: string;
  readonly required?: boolean;
  readonly defaultValue?: string;
  readonly type: {
    readonly name: string;
    readonly className?: string;
    readonly allowedValues?: readonly string[];
    readonly modelProperties?: Readonly<Record<string, Mapper>>;
  };
}

interface Parameter {
  readonly mapper: Mapper;
}

interface OperationSpec {
  readonly path: string;
  readonly httpMethod: string;
  readonly responses: Readonly<Record<string, { readonly bodyMapper?: Mapper }>>;
  readonly requestBody?: Parameter;
  readonly queryParameters?: readonly Parameter[];
  readonly urlParameters?: readonly Parameter[];
  readonly headerParameters?: readonly Parameter[];
}

type Modules = Readonly<Record<string, unknown>>;

const ENCODINGS: Readonly<Record<string, Encoding>> = {
  Date: "day",
  DateTimeRfc1123: "rfc1123",
  UnixTime: "seconds",
  Base64Url: "base64url",
};

/** What the modules of the oldest SDKs import from their run-time libraries. */
const OLD_RUNTIME: Modules = {
  __assign: Object.assign,
  tslib_1: { __assign: Object.assign },
  msRest: { Serializer: Object, QueryCollectionFormat: {} },
  CloudErrorMapper: { type: {} },
  BaseResourceMapper: { type: {} },
};

/** Runs a module that only builds data, and gives its top-level constants, exported or not. */
function constantsOf<T>(file: string, modules: Modules): Record<string, T> {
  const statements = parse(file).statements.filter(ts.isVariableStatement);
  const declarations = statements
    .flatMap(({ declarationList }) => declarationList.declarations)
    .filter((declaration) => !declaration.getText().includes("/** @class */"));
  const script = [
    ...declarations.map((declaration) => `const ${declaration.getText()};`),
    `({ ${declarations.map(nameOf).join()} })`,
  ];
  return runInNewContext(script.join("\n"), { ...OLD_RUNTIME, ...modules });
}

function optionsOf(place: CallOption["in"], parameters: readonly Parameter[] = []): CallOption[] {
  return parameters
    .map(({ mapper }) => ({
      name: mapper.serializedName ?? "",
      in: place,
      required: mapper.required ?? false,
    }))
    .filter(({ name }) => !isRoutine(name));
}

/** The oldest SDKs keep the API version in their client. */
function clientVersionOf(folder: string): string | undefined {
  const contexts = filesUnder(folder, "Context.js").map((file) => readFileSync(file, "utf8"));
  return /\.apiVersion = ['"]([\w-]+)/.exec(contexts.join())?.[1];
}

function toOperation(spec: OperationSpec, clientVersion: string | undefined): Operation {
  const query = (spec.queryParameters ?? []).map(({ mapper }) => mapper);
  const version = query.find(({ serializedName }) => serializedName === "api-version");
  const answer = (spec.responses[200] ?? spec.responses[201])?.bodyMapper?.type;
  const body = spec.requestBody?.mapper.type;
  return {
    method: spec.httpMethod,
    path: spec.path.replace(/^\/?/, "/"),
    version: version?.defaultValue ?? clientVersion,
    body: body && (body.className ?? "any"),
    result: answer?.className,
    needsInput: body !== undefined || query.some(({ required }) => required),
    options: [...optionsOf("query", spec.queryParameters), ...optionsOf("header", spec.headerParameters)],
    choices: new Map(
      spec.urlParameters?.map(({ mapper }) => [mapper.serializedName ?? "", mapper.type.allowedValues ?? []]),
    ),
  };
}

function wiresOf(model: string, mapper: Mapper | undefined): Map<string, Wire> {
  const wires = new Map<string, Wire>([["*", { path: [] }]]);
  for (const [name, { serializedName, type }] of Object.entries(mapper?.type.modelProperties ?? {})) {
    if (serializedName === undefined) fail(`Cannot read ${model}.${name}.`);
    const path = serializedName.split(/(?<!\\)\./).map((part) => part.replaceAll("\\.", "."));
    wires.set(name, { path, encoding: ENCODINGS[type.name] });
  }
  return wires;
}

export function mappersOf(folder: string): Record<string, Mapper> {
  return constantsOf(join(folder, "models/mappers.js"), {});
}

/** Reads an SDK that describes its models with `mappers.js` and its calls with operation specs. */
export function readClassicSdk(name: string, folder: string): Sdk {
  const models = join(folder, "models");
  const Mappers = mappersOf(folder);
  const imported = Object.entries(Mappers).map(([model, mapper]) => [`${model}Mapper`, mapper]);
  const Parameters = constantsOf<Parameter>(join(models, "parameters.js"), Object.fromEntries(imported));
  const modules = { Mappers, Parameters, coreClient: { createSerializer: (): void => undefined } };
  const clientVersion = clientVersionOf(folder);
  const types = new DeclaredTypes(declarationFiles(folder).map(parse));
  return {
    name,
    types,
    operations: filesUnder(join(folder, "operations"), ".js")
      .filter((file) => basename(file) !== "index.js")
      .flatMap((file) => Object.entries(constantsOf<OperationSpec>(file, modules)))
      .filter(([constant]) => constant.endsWith("OperationSpec"))
      .filter(([, spec]) => spec.path !== undefined)
      .map(([, spec]) => toOperation(spec, clientVersion))
      .map((call) => ({
        ...call,
        body: types.withSubtypes(call.body),
        result: types.withSubtypes(call.result),
      })),
    wires: (model) => wiresOf(model, Mappers[model]),
  };
}
