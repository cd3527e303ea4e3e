// What the editor and the Debugger read of MCP. Browser-safe.
import type { CallSpanData } from "@/lib/core/call-span";

/** Starts the name under which a model knows a server's tool. */
export const MCP_PREFIX = "mcp_";

/** An entry of `mcp_tools` in an Agent step's input. */
export type OfferedTool = {
  tool_name: string;
  /** The host alone: the rest of an address may hold a key. */
  server: string;
  /** The server's own name for it. */
  tool: string;
};

/** The data of a span of kind `mcp`: one call by an Agent. `server` is null if there is no such tool. */
export interface McpSpanData extends Omit<
  CallSpanData,
  "workflow_id" | "workflow_name" | "version"
> {
  server: string | null;
  tool: string;
}
