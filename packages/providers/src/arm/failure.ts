import { GraftError } from "#core";
import { type Answer, requestIdOf, serviceErrorOf } from "./answer.js";

const HINTS: readonly (readonly [RegExp, string])[] = [
  [/^(Linked)?AuthorizationFailed$/, "Give the signed-in principal a role that allows it, then run again."],
  [/^ScopeLocked$/, "Remove the management lock, then run again."],
  [/^RequestDisallowedByPolicy$/, "Change the declaration to fit the policy, or ask for an exemption."],
  [
    /^(SubscriptionNotFound|InvalidSubscriptionId)$/,
    "Check the subscription id, and the tenant of the sign-in.",
  ],
  [/^ResourceGroupNotFound$/, "Declare the resource group, or correct its name."],
  [
    /ApiVersion|^NoRegisteredProviderFound$|^InvalidResource(Type|Namespace)$/,
    "Check the type and `apiVersion`.",
  ],
];

function hintFor(answer: Answer, code: string): string | undefined {
  if (requestIdOf(answer) === undefined) return "Check that the endpoint is ARM's, and any proxy on the way.";
  return HINTS.find(([pattern]) => pattern.test(code))?.[1];
}

/**
 * The error for an answer that refuses or fails a request. Azure's messages stay whole and as they are, since a
 * secret that one quotes can be masked only then.
 */
export function failureOf(answer: Answer, id: string, lead: string, hint?: string): GraftError {
  const { codes, messages } = serviceErrorOf(answer);
  const [serviceCode, ...inner] = codes;
  const details = inner.length > 0 ? [`Details: ${inner.join(", ")}.`] : [];
  return new GraftError("Request", [lead, ...messages, ...details].join(" "), {
    id,
    // The status of a poll that reports a failed operation is 200, which would only mislead.
    status: answer.status === 200 && serviceCode ? undefined : answer.status,
    serviceCode,
    requestId: requestIdOf(answer),
    hint: hint ?? hintFor(answer, serviceCode ?? ""),
  });
}

/** The error for a success that does not hold what it should. */
export function malformed(answer: Answer, id: string, wanted: string): GraftError {
  return failureOf({ ...answer, body: undefined }, id, `The answer is not ${wanted}.`);
}
