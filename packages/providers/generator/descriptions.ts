/* The facts that an SDK states only in prose. They are derived here, so that the catalogue holds marks and no sentence. */

import { alternatives } from "./declared-types.js";
import type { TypeRef } from "./sdk.js";

/** A property, with the name of the model that has it. */
export interface Described {
  readonly model: string;
  readonly name: string;
  readonly type: TypeRef;
  readonly doc: string;
}

const anyOf = (...patterns: readonly RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const SECRET_THING = anyOf(
  /\b(passwords?|passphrase|secrets?|credentials?|connection ?strings?|pfx|sas|shared access signature|tokens?)\b/,
  /\b(access|account|shared|private|api|primary|secondary|license|auth\w*|admin|storage|subscription) ?keys?\b/,
  /\b(workspace|instrumentation|master|signing|symmetric|registration|validation|decryption|routing) ?keys?\b/,
);
/** A description that is about something near a secret: "The name of the secret", "Whether a password is needed". */
const ABOUT_SOMETHING_ELSE =
  /\b(names?|ids?|identifiers?|identity|ur[il]s?|paths?|types?|kind|versions?|references?|refs?|time|date|duration|lifetime|number|thumbprints?|status|state|mode|method|format|whether|if|audiences?|issuer|scopes?|endpoints?|user ?names?|length|polic(y|ies)|permissions?|claims?|continuation|setting|expir\w+|location|header|description|algorithm)\b/i;
const NAME_OF_SOMETHING_ELSE =
  /(names?|ids?|identifier|identity|ur[il]s?|paths?|types?|kind|versions?|references?|refs?|time|date|thumbprints?|status|state|mode|method|format|audiences?|issuer|scopes?|endpoints?|etag|location|description|link|tags|server|region|email|iso8601|publickeytoken|(continuation|skip)token)$/i;
const SAID_TO_BE_SENSITIVE = anyOf(
  /\b(is|are|contains?|considered) (an? )?(sensitive|secrets?\b(?! (name|ref|id|ur)))/,
  /^(the )?(value of the )?(sensitive|secure|protected)\b(?! (boot|score))/,
  /\b(can|may) contain (either )?(protectedSettings|secrets|passwords)/,
  /\bwith (a |the )?sas\b|\bsas (token )?ur[il]\b|\bur[il] (containing|including) (a |the )?sas\b/,
);
const SECRET_MODEL = /Secret|Credential|Password|SecureString|Token|ConnectionString|Keys?($|\.|List|Result)/;
const VALUE_OF_MODEL = /^(value|key\d?|pat|sas|(primary|secondary)\w*(key|value))$/i;

/** Text, or a list or a map of text. A secret inside a model has a mark of its own. */
function holdsText(type: TypeRef): boolean {
  return alternatives(type).some((one) =>
    one.kind === "list" || one.kind === "map"
      ? holdsText(one.of)
      : ["string", "bytes", "any"].includes(one.kind),
  );
}

/** What a description is about: its first sentence, up to the first word that starts a qualification. */
function subjectOf(doc: string): string {
  const [sentence = ""] = doc.replace(/^(gets or sets|gets|specifies|sets|this is) /i, "").split(/\. |[:;(]/);
  return sentence.split(/ (?:for|to|used|that|which|when|in|with|from|on|if|required|associated) /i)[0] ?? "";
}

export function isSecret({ model, name, type, doc }: Described): boolean {
  if (!holdsText(type) || /Possible values include|\b(non-?|not (a )?)(secret|sensitive)\b/i.test(doc))
    return false;
  if (SAID_TO_BE_SENSITIVE.test(doc) && !/(names?|ids?|types?|refs?|state)$/i.test(name)) return true;
  if (NAME_OF_SOMETHING_ELSE.test(name)) return false;
  if (SECRET_MODEL.test(model) && VALUE_OF_MODEL.test(name)) return true;
  // In "The password of the user name", the secret comes first.
  const subject = subjectOf(doc);
  const at = subject.search(SECRET_THING);
  const [head = ""] = subject.slice(at).split(" of ");
  return at >= 0 && !ABOUT_SOMETHING_ELSE.test(subject.slice(0, at) + head.replace(SECRET_THING, ""));
}

const WRITE_ONLY = anyOf(
  /\bwrite[- ]only\b(?! (access|permission))/,
  /\b(never|not) (be )?(returned|included|populated|filled|shown|exposed|retrieved|displayed) (in|on|by|from|when|via|with|during) (\w+ ){0,2}['"]?(get|responses?|service|reads?|api)\b/,
  /\b(can ?not|can't) be (read|retrieved)\b/,
);

export function isWriteOnly({ doc }: Described): boolean {
  return WRITE_ONLY.test(doc);
}

const IMMUTABLE = anyOf(
  /\b(can ?not|can't|may not) be (changed|modified|updated|altered|edited)(\.|$| (after|once|later|afterwards)\b)/,
  /\b(this|it|property|field|value|setting) is immutable\b/,
  /\bimmutable (after|once)\b/,
  /\bcan (only be|be only) (set|specified|provided|configured) (at|on|during|when) (\w+ ){0,3}creat/,
);
/** "Once enabled, it cannot be changed" fixes one of the values only. */
const CONDITION =
  /\b(if|unless|except|while|once (\w+ ){0,3}(enabled|locked|true|set to)|when (?!(\w+ ){0,3}creat))/i;

export function isImmutable({ doc }: Described): boolean {
  return doc.split(/(?<=\.) /).some((sentence) => IMMUTABLE.test(sentence) && !CONDITION.test(sentence));
}

const STATES_DEFAULT =
  /(?:^|[.,;(] ?|\band )(?:(?:the|its|it|this) )?(?:default(?: value)?(?: is|:)|defaults to) ['"`*]*([\w.-]*\w)['"`*]*(?: if (?:not (?:set|specified|provided)|unspecified|omitted))?(?:\.? ?$|\. |\))/i;

/** The default, if the description names exactly one, with no condition, and it is a value of the property's type. */
export function defaultOf({ type, doc }: Described): string | number | boolean | undefined {
  const text = STATES_DEFAULT.exec(doc)?.[1]?.toLowerCase();
  if (text === undefined || doc.match(/\bdefault/gi)?.length !== 1) return undefined;
  const types = alternatives(type);
  if (types.some(({ kind }) => kind === "boolean")) return { true: true, false: false }[text];
  if (types.some(({ kind }) => kind === "number"))
    return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
  return types
    .flatMap((one) => (one.kind === "enum" ? one.values : []))
    .find((value) => value.toLowerCase() === text);
}
