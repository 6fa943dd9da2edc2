import type { Cloud } from "./behaviour.js";
import type { Call, Reply } from "./http.js";
import { parseId, SUBSCRIPTION_TYPE } from "./ids.js";
import { requireResource } from "./view.js";

const PATH = /^(.+)\/providers\/Microsoft\.Authorization\/permissions$/i;

/** What the caller may do at a scope: read, for the reader, and everything otherwise. `undefined` for any other call. */
export function permissionsApi(cloud: Cloud, call: Call): Reply | undefined {
  const scope = call.method === "GET" ? PATH.exec(call.path)?.[1] : undefined;
  if (!scope) return undefined;
  const ref = parseId(scope);
  if (ref.type !== SUBSCRIPTION_TYPE) requireResource(cloud, ref);
  const actions = [call.isReader ? "*/read" : "*"];
  return { status: 200, body: { value: [{ actions, notActions: [], dataActions: [], notDataActions: [] }] } };
}
