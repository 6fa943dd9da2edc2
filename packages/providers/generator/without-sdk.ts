/* Much-used types for which no SDK can be installed. Their models are written by hand, in the folder of this name. */

import { fileURLToPath } from "node:url";
import { DeclaredTypes } from "./declared-types.js";
import type { Operation, Sdk, Wire } from "./sdk.js";
import { parse } from "./syntax.js";

interface TypeInGroup {
  readonly type: string;
  readonly version: string;
  /** The names of its PUT and GET model, and of its PATCH model. */
  readonly model: string;
  readonly update: string;
}

/** By the name of the file that holds its models. */
export const WITHOUT_SDK: Readonly<Record<string, TypeInGroup>> = {
  "deployment-scripts": {
    type: "Microsoft.Resources/deploymentScripts",
    version: "2023-08-01",
    model: "DeploymentScript",
    update: "DeploymentScriptUpdate",
  },
};

/** The members of a resource that lie outside its `properties`. */
const ENVELOPE = ["id", "name", "type", "location", "tags", "kind", "identity", "sku"];

export function readByHand(name: string, { type, version, model, update }: TypeInGroup): Sdk {
  const types = new DeclaredTypes([
    parse(fileURLToPath(new URL(`without-sdk/${name}.d.ts`, import.meta.url))),
  ]);
  const inGroup = `/subscriptions/{s}/resourceGroups/{g}/providers/${type}`;
  const call = (method: string, path: string, body?: string): Operation => ({
    method,
    path,
    version,
    body,
    result: model,
    needsInput: false,
    choices: new Map(),
    options: [],
  });
  const wire = (holder: string, property: string): Wire => ({
    path: holder === model && !ENVELOPE.includes(property) ? ["properties", property] : [property],
  });
  return {
    name,
    types,
    operations: [
      call("GET", `/subscriptions/{s}/providers/${type}`),
      call("GET", inGroup),
      call("GET", `${inGroup}/{name}`),
      call("PUT", `${inGroup}/{name}`, model),
      call("PATCH", `${inGroup}/{name}`, update),
      call("DELETE", `${inGroup}/{name}`),
    ],
    wires: (holder) => new Map(types.properties(holder).map((one) => [one.name, wire(holder, one.name)])),
  };
}
