import type { DescribedOperation } from "./api-description";
import type { Example } from "./api-examples";
import { TEST_ADMIN_KEY } from "./keys";

export function requestOf(
  { method, path }: DescribedOperation,
  example: Example,
): [string, RequestInit] {
  const { ids, query, headers, body } = example;
  const address = path.replace(/([^/]+)\/\{\w+\}/g, (_, kind) => `${kind}/${ids?.[kind]}`);
  const isForm = body instanceof FormData;
  const isRaw = isForm || body instanceof Uint8Array || typeof body === "string";
  const search = Object.entries(query ?? {}).map((pair) => pair.join("="));
  return [
    search.length > 0 ? `${address}?${search.join("&")}` : address,
    {
      method,
      headers: {
        authorization: `Bearer ${TEST_ADMIN_KEY}`,
        accept: "application/json, text/event-stream",
        ...(!isForm && { "content-type": "application/json" }),
        ...headers,
      },
      body: isRaw ? body : JSON.stringify(body),
    },
  ];
}
