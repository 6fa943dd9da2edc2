import { type Answer, requestIdOf, serviceErrorOf } from "./answer.js";
import { subscriptionOf, typeSegmentsOf } from "./paths.js";

/** A 404 with one of these codes is about the address, and says nothing of the resource. */
const WRONG_ADDRESS: readonly RegExp[] = [
  /^(Subscription|Tenant|(Resource)?Provider|ResourceType|Namespace|Operation|HttpResource)NotFound$/i,
  /^(Invalid|Missing|Unsupported|Disallowed)(Subscription(Id)?|Provider|Resource(Type|Namespace|Action))$/i,
  /^(NoRegisteredProviderFound|ResourceTypeNotSupported)$/i,
  /ApiVersion(?!Set)/i,
];
/** The same, in a message. An "API version set" is a resource of API Management. */
const UNKNOWN_ROUTE =
  /no http resource was found|no route (registered|data|providing|match)|api[ -]?version(?! ?set)/i;

/** Whether the code names a type on the path, as `SubscriptionNotFound` does for a Service Bus topic's subscription. */
function namesOwnType(code: string, path: string): boolean {
  const collection = code.toLowerCase().replace(/notfound$/, "s");
  return typeSegmentsOf(path).some((segment) => segment.toLowerCase() === collection);
}

function isAboutAddress(answer: Answer, path: string): boolean {
  const { codes, messages } = serviceErrorOf(answer);
  const texts = [...messages, answer.text ?? ""].map((text) => text.replace(/\S*\/\S*/g, ""));
  // Messages quote names, and a resource may well be called `api-version`.
  if (texts.some((text) => UNKNOWN_ROUTE.test(text.replace(/'[^']*'|"[^"]*"/g, "")))) return true;
  // ARM marks the refusals that never reached a provider, and it quotes a subscription that it does not know.
  const isFromArm =
    answer.headers["x-ms-failure-cause"] === "gateway" ||
    texts.some((text) => text.toLowerCase().includes(`subscription '${subscriptionOf(path)}' could not`));
  return codes.some(
    (code) => WRONG_ADDRESS.some((pattern) => pattern.test(code)) && (isFromArm || !namesOwnType(code, path)),
  );
}

/**
 * Whether the answer means that the resource, its parent or its group is not there. Services say so in many ways, some
 * with no body at all, so any 404 counts but a proxy's (no request id), a web server's page, and a known wrong address.
 */
export function isAbsent(answer: Answer, path: string): boolean {
  if (answer.status !== 404 || requestIdOf(answer) === undefined) return false;
  return !/^\s*</.test(answer.text ?? "") && !isAboutAddress(answer, path);
}

/**
 * Whether the answer to a list means that what would hold its items is not there. This takes a code that says so: a
 * service also answers a bare 404 for a list that it does not offer, and an unread list must not count as empty.
 */
export function isParentAbsent(answer: Answer, path: string): boolean {
  const { codes } = serviceErrorOf(answer);
  return isAbsent(answer, path) && codes.some((code) => /not_?found|not_?exist|^404$/i.test(code));
}
