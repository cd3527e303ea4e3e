// An outside MCP server's tool, as the API shows it. The browser imports only the types.
import { z } from "zod";
import { jsonObject } from "@/lib/core/parse";

export const mcpToolSchema = z
  .object({
    name: z.string(),
    description: z.string(),
    input_schema: jsonObject,
    read_only: z.literal(true).optional().describe("The server says that it changes nothing."),
  })
  .meta({ id: "OutsideMcpTool" });
export type McpTool = z.infer<typeof mcpToolSchema>;
