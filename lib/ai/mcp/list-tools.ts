import { cutText, isJsonObject, objectOf, type Json } from "@/lib/core/json";
import { exceededLimit, measure, pastLimit } from "@/lib/core/limits";
import { settings } from "@/lib/platform/settings/settings";
import { notMcp, serverFailure } from "./failures";
import type { Session } from "./session";
import type { McpTool } from "./views";

const MOST_PAGES = 200;
const LONGEST_NAME = 256;
const LONGEST_DESCRIPTION = 4000;

/** Every page of the list, within one timeout. Of two tools with one name, the first counts. */
export async function listTools(session: Session, signal: AbortSignal): Promise<McpTool[]> {
  const { server } = session;
  const { limits } = settings();
  const bounds = { signal, deadline: Date.now() + server.timeoutSeconds * 1000 };
  const tools = new Map<string, McpTool>();
  let bytes = 0;
  let cursor: Json = null;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const page = await session.request("tools/list", cursor ? { cursor } : {}, bounds);
    if (!Array.isArray(page.tools)) throw notMcp(server, "its answer holds no list of tools");
    for (const tool of page.tools.flatMap(readTool)) {
      if (!tools.has(tool.name)) tools.set(tool.name, tool);
      bytes += measure(tool, limits).bytes;
    }
    if (bytes > limits.payloadBytes) {
      const predicate = `has a list of tools that ${pastLimit(limits, "payloadBytes")}`;
      throw serverFailure(server, "response_too_large", predicate);
    }
    cursor = page.nextCursor ?? null;
    if (!cursor) return [...tools.values()];
  }
  throw serverFailure(server, "mcp_protocol", `lists its tools in more than ${MOST_PAGES} pages.`);
}

function readTool(entry: Json): McpTool[] {
  if (!isJsonObject(entry)) return [];
  const { name, description, title, inputSchema: schema } = entry;
  if (typeof name !== "string" || name === "" || name.length > LONGEST_NAME) return [];
  const text = [description, title].find((it) => typeof it === "string") ?? "";
  const isKept = isJsonObject(schema) && !exceededLimit(schema, settings().limits);
  return [
    {
      name,
      description: cutText(text, LONGEST_DESCRIPTION),
      input_schema: isKept ? schema : {},
      ...(objectOf(entry.annotations).readOnlyHint === true && { read_only: true as const }),
    },
  ];
}
