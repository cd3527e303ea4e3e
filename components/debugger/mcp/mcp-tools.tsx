import type { ReactNode } from "react";
import type { OfferedTool } from "@/lib/ai/mcp/records";
import type { SpanView } from "@/lib/core/execution-views";
import { CallCounts } from "../agent/call-counts";
import { Absent, Count, Section } from "../detail/pane";

export function McpTools({ tools, spans }: { tools: OfferedTool[]; spans: SpanView[] }): ReactNode {
  const calls = spans.filter(({ kind }) => kind === "mcp");
  return (
    <Section title="MCP tools" aside={<Count of={tools} field="mcp_tools" />}>
      {tools.length === 0 && <Absent>The servers offered none.</Absent>}
      <ul aria-label="mcp_tools" className="divide-y rounded-lg border empty:hidden">
        {tools.map(({ tool_name, server, tool }) => (
          <li key={tool_name} className="flex items-center gap-2 px-3 py-1.5">
            <span className="truncate leading-6 font-medium">{tool}</span>
            <span className="truncate text-xs text-ink-faint">{server}</span>
            <code title={tool_name} className="flex-1 truncate text-xs text-ink-muted">
              {tool_name}
            </code>
            <CallCounts calls={calls.filter(({ name }) => name === tool_name)} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
