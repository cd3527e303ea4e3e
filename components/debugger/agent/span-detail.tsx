import type { ReactNode } from "react";
import { JsonView } from "@/components/ui/json-view";
import type { SpanDetail as Span } from "@/lib/core/execution-views";
import { FailedTry } from "../detail/failed-try";
import { PaneBody, PaneHeader } from "../detail/pane";
import { McpCall } from "../mcp/mcp-call";
import { MemoryPass } from "../memory/memory-pass";
import { MemoryRead } from "../memory/memory-read";
import { ProviderExchange } from "../memory/provider-exchange";
import { OriginNotice } from "../replay/origin";
import { Decision } from "../supervisor/decision";
import type { SpanNode } from "../trace/trace";
import { isKind } from "./agent-step";
import { Recall } from "./blackboard";
import { Compression } from "./compression";
import { KnowledgeSearch } from "./knowledge";
import { QueryView } from "./query-view";
import { WithSpans } from "./with-spans";

export function SpanDetail({ node }: { node: SpanNode }): ReactNode {
  return (
    <>
      <PaneHeader node={node} sort={node.role === "mcp" ? "MCP call" : node.label} />
      <PaneBody>
        <OriginNotice node={node} />
        <WithSpans node={node} only={[node.span]}>
          {(spans) => <Content node={node} span={spans.find(({ id }) => id === node.span.id)} />}
        </WithSpans>
      </PaneBody>
    </>
  );
}

function Content({
  node: { run, worker },
  span,
}: {
  node: SpanNode;
  span: Span | undefined;
}): ReactNode {
  if (!span) return null;
  const { data } = span;
  if (isKind(span, "knowledge")) return <KnowledgeSearch search={span.data} />;
  if (isKind(span, "query")) return <QueryView query={span.data} />;
  if (isKind(span, "mcp")) return <McpCall span={span} />;
  if (isKind(span, "recall") || isKind(span, "capability_search") || isKind(span, "gap"))
    return <Recall span={span} />;
  if (isKind(span, "tool")) return <Recall span={span} />;
  if (isKind(span, "compression")) return <Compression span={span} />;
  if (isKind(span, "memory")) return <MemoryRead run={run} read={span.data} />;
  if (isKind(span, "memory_pass")) return <MemoryPass span={span} />;
  if (isKind(span, "provider")) return <ProviderExchange span={span} />;
  if (isKind(span, "try")) return <FailedTry failure={span.data} />;
  if (isKind(span, "decision")) return <Decision data={span.data} worker={worker} />;
  return <JsonView value={data} />;
}
