import type { ExecutionView } from "@/lib/core/execution-views";
import { asText } from "@/lib/core/json";
import { plainError } from "@/lib/core/plain-words";

/** An output may repeat what a stranger sent, so no browser may run it as a page of ours. */
const HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "content-security-policy": "sandbox; default-src 'none'",
};

/** A finished run as a bare reply: text as it is, anything else as JSON. */
export function outputReply({ id, status, output, error }: ExecutionView): Response {
  const headers = { ...HEADERS, "x-switchboard-run": id };
  if (status !== "succeeded") {
    const failure = error ?? { code: status, message: "" };
    // Senders show this to their users, so it does not name hosts and nodes.
    const body = { error: { code: failure.code, message: plainError(failure) } };
    return Response.json(body, { status: 500, headers });
  }
  if (output !== null && typeof output !== "string") return Response.json(output, { headers });
  const text = asText(output);
  const type = text.startsWith("<?xml") ? "application/xml" : "text/plain";
  return new Response(text, { headers: { ...headers, "content-type": `${type}; charset=utf-8` } });
}
