import { messageOf } from "#core";
import { parseJson, textAt } from "./answer.js";
import { isLoopback } from "./endpoint.js";

/** A new OIDC token for the running GitHub Actions job. Each is good for minutes, so every sign-in asks again. */
export async function githubAssertion(
  requestUrl: string,
  requestToken: string,
  audience: string,
): Promise<string> {
  const library = await import("@azure/core-rest-pipeline");
  const url = new URL(requestUrl);
  url.searchParams.set("audience", audience);
  const pipeline = library.createEmptyPipeline();
  if (!isLoopback(url)) pipeline.addPolicy(library.proxyPolicy());
  pipeline.addPolicy(library.defaultRetryPolicy());
  const request = library.createPipelineRequest({
    url: url.href,
    headers: library.createHttpHeaders({
      accept: "application/json",
      authorization: `Bearer ${requestToken}`,
    }),
    timeout: 30_000,
    allowInsecureConnection: isLoopback(url),
  });
  const response = await pipeline
    .sendRequest(library.createDefaultHttpClient(), request)
    .catch((error: unknown) => {
      throw new Error(`GitHub's OIDC service at ${url.origin} did not answer: ${messageOf(error)}.`);
    });
  const token = response.status === 200 && textAt(parseJson(response.bodyAsText ?? ""), "value");
  if (token) return token;
  throw new Error(
    `GitHub gave no OIDC token (status ${response.status}). The job needs the permission \`id-token: write\`.`,
  );
}
