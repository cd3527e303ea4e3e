// What makes two calls the same. Each is made alike from a call about to be made and from its record.
import { isJsonObject, type Json } from "@/lib/core/json";
import type { HttpConfig } from "@/lib/nodes/http/definition";
import { derivedId } from "@/lib/platform/ids";

/** The settings count because they decide who asks, and what becomes of the reply. */
export function httpFingerprint(request: Json, config: HttpConfig): string {
  const { credential, accept_status, response, paginate } = config;
  return hashOf(["http", request, credential, accept_status, response, paginate ?? null]);
}

/** `call` is an MCP Tool step's input. */
export function mcpFingerprint(call: Json, config: { credential: string | null }): string {
  return hashOf(["mcp", call, config.credential]);
}

export function agentToolFingerprint(call: {
  server: string | null;
  tool: string;
  arguments: Json;
}): string {
  return hashOf(["agent", call.server, call.tool, call.arguments]);
}

/** The order of an object's keys makes no difference. */
function hashOf(parts: unknown[]): string {
  const sorted = (_key: string, value: Json): Json =>
    isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
      : value;
  return derivedId(JSON.stringify(parts, sorted));
}

/** Where in a project a call was made. */
export function placeOf(workflowId: string, nodeId: string): string {
  return derivedId(workflowId, nodeId);
}
