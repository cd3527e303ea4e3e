import { decodeText } from "@/lib/core/decode-text";
import { StepError } from "@/lib/core/errors";
import { cutText } from "@/lib/core/json";
import type { Reply } from "@/lib/platform/egress/exchange";
import type { McpServer } from "./server";

const QUOTED_LENGTH = 500;
const MOST_NAMED = 150;

/** Names only the host, as a model may be shown the message and the path may hold a key. */
export function serverFailure({ url }: McpServer, code: string, predicate: string): StepError {
  return new StepError(code, `The MCP server at ${url.host} ${predicate}`);
}

export function notMcp({ url }: McpServer, finding: string): StepError {
  const message = `The address on ${url.host} does not answer as an MCP server: ${finding}. Check its path, which often ends in /mcp.`;
  return new StepError("mcp_protocol", message);
}

export function oldTransport(server: McpServer): StepError {
  const predicate =
    "speaks the old HTTP+SSE transport, which is not supported. Use its Streamable HTTP address, which often ends in /mcp.";
  return serverFailure(server, "mcp_protocol", predicate);
}

export function refusal(server: McpServer, { status, headers, bytes }: Reply): StepError {
  const isPage = /html/i.test(headers["content-type"] ?? "");
  const text = isPage ? "" : quote(decodeText(bytes.subarray(0, 4 * QUOTED_LENGTH)));
  const answer = text ? `${status} (${text})` : String(status);
  if (status === 404 || status === 405) return notMcp(server, `it answered ${answer}`);
  if (status !== 401 && status !== 403)
    return serverFailure(server, "mcp_error", `answered ${answer}.`);
  const way = server.credential
    ? "It did not accept the credential."
    : "Choose a credential for it. Signing in through a browser is not supported.";
  return serverFailure(server, "mcp_auth", `answered ${answer}. ${way}`);
}

export function quote(text: string): string {
  return cutText(text, QUOTED_LENGTH).trim();
}

export function nameList(names: string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return (names.slice(0, MOST_NAMED).join(", ") || "none") + more;
}
