import type { ReactNode } from "react";
import { NotLoaded } from "@/components/ui/load-error";
import type { SpanDetail, SpanView } from "@/lib/core/execution-views";
import type { TracedRun, TracedStep } from "../loaded-run";
import { useSpans } from "../queries";
import type { StepNode } from "../trace/trace";

interface WithSpansProps {
  node: { run: TracedRun; step: TracedStep };
  /** A few of them, where a step may have thousands. */
  only?: SpanView[];
  children: (spans: SpanDetail[]) => ReactNode;
}

/** Draws its children once the spans of the node's step have arrived with their data. */
export function WithSpans({ node, only, children }: WithSpansProps): ReactNode {
  const query = useSpans(node.run.id, node.step, only);
  return query.data ? children(query.data) : <NotLoaded noun="details" query={query} />;
}

/** Of a view that `WithSpans` draws. */
export interface SpansProps<Node = StepNode> {
  node: Node;
  spans: SpanDetail[];
}
