import { isList, type Json, type Secrecy, type Spot } from "#core";
import { credentialsIn, holdsCredential, looksRandom } from "./forms.js";
import { namesSecret } from "./names.js";

/*
 * The one judgement of what is secret. `places.ts` has the places that are secret whatever they hold, and this file
 * judges a value at any other place: by its form, and by the name or the type that it is given.
 */

/** A switch or a state keeps nothing secret, whatever its name: `VERIFY_TOKEN=true` is shown, and `VERIFY_TOKEN=x7Kq` is not. */
const SWITCH =
  /^(true|false|yes|no|on|off|[01]|enabled?|disabled?|none|null|required|optional|managedidentity|succeeded|failed|skipped|timedout|)$/i;
/** A resource's id, an address in a vault, or an expression that fetches the secret from elsewhere. */
const REFERENCE =
  /^(\/subscriptions\/|@Microsoft\.\w+\(|https:\/\/[\w-]+\.vault\.[\w.]+\/|@\{?[a-z]+\(.*\)|\[[a-z]+\(.*\]$)/i;
/** A file that holds the secret, as in `GOOGLE_APPLICATION_CREDENTIALS=/run/key.json`. */
const FILE = /^\.{0,2}\/[\w./-]+\.[a-z]{3,4}$/;
/** The member that holds the value of a variable, a header or a parameter. */
const isValue = (at: Spot["at"]): boolean => typeof at === "string" && /^(default)?value$/i.test(at);
const SECURE_TYPE = /^secure(string|object)$/i;
/** Where a workflow and a deployment give the types of their `parameters`. */
const DEFINITIONS = ["definition", "template"];

function textsAt(spot: Spot | undefined, ...names: readonly string[]): string[] {
  return (spot?.valuesAt(names) ?? []).filter((value) => typeof value === "string");
}

/** Whether a parameter such as `{ type: "SecureString", value }` is secure, by its own type or by its definition's. */
function hasSecureType(parameter: Spot): boolean {
  const { at, parent } = parameter;
  const defined =
    typeof at === "string" && parent?.at === "parameters"
      ? DEFINITIONS.flatMap((definition) => textsAt(parent.parent, definition, "parameters", at, "type"))
      : [];
  return [...textsAt(parameter, "type"), ...defined].some((type) => SECURE_TYPE.test(type));
}

/** Whether a spot is the value of a secure parameter, or lies in it. */
function isInSecureParameter({ at, parent }: Spot): boolean {
  if (!parent) return false;
  return (isValue(at) && hasSecureType(parent)) || isInSecureParameter(parent);
}

/** The names that a `value` goes by: `{ name, value }`, `{ key, value }`, `{ name, properties: { value } }` or `name: { value }`. */
function namesOfValueIn(holder: Spot): string[] {
  const own = holder.at === "properties" ? textsAt(holder.parent, "name") : [holder.at];
  return [...textsAt(holder, "name"), ...textsAt(holder, "key"), ...own].filter(
    (name) => typeof name === "string",
  );
}

/** The option that an entry of a command's arguments follows: `["--password", "…"]`. */
function optionBefore({ at, parent }: Spot): string[] {
  const index = typeof at === "string" ? undefined : at.index;
  if (typeof index !== "number") return [];
  const earlier = (parent?.valuesAt([]) ?? []).map((list) => (isList(list) ? list[index - 1] : undefined));
  return earlier.filter((entry): entry is string => typeof entry === "string" && /^--?[\w-]+$/.test(entry));
}

/** All that a value is called. An entry of a list has the list's name. */
function namesOf(value: string, spot: Spot, isOwnNameUsers: boolean): string[] {
  const { at, parent } = spot;
  if (typeof at !== "string") {
    const options = value.startsWith("-") ? [] : optionBefore(spot);
    return isOwnNameUsers && typeof parent?.at === "string" ? [parent.at, ...options] : options;
  }
  if (parent && isValue(at)) return namesOfValueIn(parent);
  if (!isOwnNameUsers) return [];
  // In `credentials`, a `phrase` is a secret and a `username` is none.
  return typeof parent?.at === "string" && namesSecret(parent.at) ? [at, `${parent.at} ${at}`] : [at];
}

/**
 * Whether a value is a secret where it stands. `isOwnNameUsers` is false at a property that the catalogue knows, whose
 * name `places.ts` has judged already.
 */
export function isSecretValue(value: Json, spot: Spot, isOwnNameUsers = true): boolean {
  if (typeof value !== "string" && typeof value !== "number") return false;
  const text = String(value);
  const { at } = spot;
  if (holdsCredential(text)) return true;
  if ((isOwnNameUsers || isValue(at)) && isInSecureParameter(spot))
    return text !== "" && !REFERENCE.test(text);
  const names = namesOf(text, spot, isOwnNameUsers);
  if (names.some(namesSecret)) return ![SWITCH, REFERENCE, FILE].some((harmless) => harmless.test(text));
  // Azure's own properties hold random ids, so this is only for a value that a user gave.
  return names.length > 0 && typeof at === "string" && /^(value|key)$/i.test(at) && looksRandom(text);
}

/** The judgement, for what lies in no resource: a stack's outputs, an action's body, and Azure's messages. */
export const SECRECY: Secrecy = { isSecretValue, credentialsIn };
