import { MAX_DESCRIPTION_LENGTH, toolNames } from "@/lib/ai/capabilities/tool";
import { nameList } from "@/lib/ai/mcp/failures";
import { listTools } from "@/lib/ai/mcp/list-tools";
import { MCP_PREFIX } from "@/lib/ai/mcp/records";
import type { Session } from "@/lib/ai/mcp/session";
import { parametersOf } from "@/lib/ai/mcp/tool-schema";
import type { McpTool } from "@/lib/ai/mcp/views";
import type { Warning } from "@/lib/core/errors";
import { cutText, type JsonObject } from "@/lib/core/json";
import type { ToolSpec } from "@/lib/core/model";

export interface Source {
  session: Session;
  /** Empty takes all. */
  picked: string[];
}

export interface Offer {
  tools: { spec: ToolSpec; source: number; tool: string; schema: JsonObject }[];
  warnings: Warning[];
}

/** The servers' tools as a model is shown them: the first `room` of them, in the order of the servers. */
export async function readOffer(
  sources: Source[],
  room: number,
  signal: AbortSignal,
): Promise<Offer> {
  const warnings: Warning[] = [];
  const found: (McpTool & { source: number })[] = [];
  for (const [source, { session, picked }] of sources.entries()) {
    const listed = await listTools(session, signal);
    const names = listed.map(({ name }) => name);
    const missing = picked.filter((name) => !names.includes(name));
    if (missing.length > 0) {
      const message = `The MCP server at ${session.server.url.host} has no tool named ${nameList(missing)}. It has: ${nameList(names)}.`;
      warnings.push({ code: "unknown_tool", message });
    }
    for (const tool of listed)
      if (picked.length === 0 || picked.includes(tool.name)) found.push({ ...tool, source });
  }
  if (found.length > room) {
    const left = nameList(found.slice(room).map(({ name }) => name));
    const message = `There is room for ${room} MCP tools, so these were left out: ${left}. Pick the ones that the Agent needs.`;
    warnings.push({ code: "too_many_tools", message });
  }

  const kept = found.slice(0, room);
  const names = toolNames(
    kept.map(({ name }) => name),
    MCP_PREFIX,
  );
  const tools = kept.map(({ name: tool, description, input_schema: schema, source }, index) => {
    const { parameters, fault } = parametersOf(schema);
    if (fault) {
      const message = `The schema of the MCP tool "${tool}" cannot be used: ${cutText(fault, 300)}. The model was given the names of its fields alone.`;
      warnings.push({ code: "unusable_tool_schema", message });
    }
    const spec = {
      name: names[index] ?? tool,
      description: cutText(description || tool, MAX_DESCRIPTION_LENGTH),
      parameters,
    };
    return { spec, source, tool, schema };
  });
  return { tools, warnings };
}
