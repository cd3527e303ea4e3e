import type { ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import type { AnswerValue, SourceView } from "@/lib/features/evidence/views";
import { Section } from "../detail/pane";
import { NodeLink } from "../trace/node-link";
import type { StepNode } from "../trace/trace";

/** `tab` shows a source that has no row in the trace. */
const KINDS: Record<SourceView["kind"], { label: string; tab: string }> = {
  capability: { label: "Capability result", tab: "children" },
  passage: { label: "Passage", tab: "knowledge" },
  sql: { label: "SQL row", tab: "attachments" },
  mcp: { label: "MCP result", tab: "transcript" },
  blackboard: { label: "Recalled result", tab: "blackboard" },
  attachment: { label: "Attachment", tab: "attachments" },
  message: { label: "User message", tab: "io" },
  memory: { label: "Memory", tab: "memory" },
};

interface Place {
  node: StepNode;
  onTab: (tab: string) => void;
}

export function ValueSources({ value, ...place }: Place & { value: AnswerValue }): ReactNode {
  const { kind, text, found_in, matches } = value;
  if (found_in === 0) {
    return (
      <Callout tone="warning" title={`No source contains ${text}`}>
        The model may have worked this {kind} out, taken it from its instructions, or made it up.
      </Callout>
    );
  }
  const count = found_in > matches.length ? `first ${matches.length} of ${found_in}` : found_in;
  return (
    <Section
      title={`Sources of ${text}`}
      aside={<span className="text-ink-faint tabular-nums">{count}</span>}
    >
      <ul className="divide-y rounded-lg border">
        {matches.map(({ source, location, ...excerpt }, index) => (
          <li key={index} className="space-y-1 px-3 py-2">
            <div className="flex flex-wrap items-center gap-x-2">
              <Badge>{KINDS[source.kind].label}</Badge>
              {source.earlier && <Badge tone="info">Earlier turn</Badge>}
              <SourceLink source={source} {...place} />
            </div>
            <p className="font-mono text-xs/5 wrap-anywhere text-ink-muted">
              {location && <span className="text-ink-faint">{location}: </span>}
              {excerpt.before}
              <mark className="rounded-sm bg-accent-soft px-0.5 font-semibold text-accent-ink">
                {excerpt.text}
              </mark>
              {excerpt.after}
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function SourceLink({ source, node, onTab }: Place & { source: SourceView }): ReactNode {
  const { kind, name, earlier, execution_id, span_id } = source;
  if (earlier && span_id) {
    const address = runAddress(node.run.project_id, execution_id, span_id);
    return (
      <Link href={address} className="min-h-6 content-center truncate link">
        {name}
      </Link>
    );
  }
  const row = node.children.find((child) => "span" in child && child.span.id === span_id);
  if (row) return <NodeLink to={row}>{name}</NodeLink>;
  const tab = earlier ? "transcript" : KINDS[kind].tab;
  return (
    <button type="button" className="min-h-6 truncate link" onClick={() => onTab(tab)}>
      {name}
    </button>
  );
}
