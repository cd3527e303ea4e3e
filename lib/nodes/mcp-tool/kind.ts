import type { NodeKind } from "@/lib/core/node-definition";
import { ANY, arrayOf, FILE, OBJECT, objectWith, TEXT } from "@/lib/core/shape";
import { firstLine } from "../card-text";

export const kind: NodeKind = {
  label: "MCP Tool",
  summary: "Calls one tool of an MCP server.",
  look: { icon: "plug", tint: "info" },
  palette: { group: "Data and tools", place: 4 },
  idBase: "mcp",
  summarize: ({ tool }) => firstLine(tool) || "No tool yet",
  pure: false,
  call: { writes: () => true },
  templates: ["url", "arguments"],
  links: [{ path: "credential", kind: "credential" }],
  output: () =>
    objectWith({
      text: TEXT,
      structuredContent: ANY,
      content: arrayOf(OBJECT),
      files: arrayOf(FILE),
    }),
};
