import type { ReactNode } from "react";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { ExecutionDetail, SpanDetail, StepView } from "@/lib/executions/views";
import { LoadError } from "../load-error";
import { useSpans } from "../queries";

interface WithSpansProps {
  node: { run: ExecutionDetail; step: StepView };
  children: (spans: SpanDetail[]) => ReactNode;
}

/** Draws its children once the spans of the node's step have arrived with their data. */
export function WithSpans({ node, children }: WithSpansProps): ReactNode {
  const { data, error, refetch } = useSpans(node.run.id, node.step);
  if (data) return children(data);
  if (!error) return <SkeletonRows rows={3} />;
  return <LoadError title="The details could not be loaded" error={error} onRetry={refetch} />;
}
