import type { ReactNode } from "react";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { SpanDetail, SpanView } from "@/lib/core/execution-views";
import type { TracedRun, TracedStep } from "../loaded-run";
import { useSpans } from "../queries";

interface WithSpansProps {
  node: { run: TracedRun; step: TracedStep };
  /** A few of them, where a step may have thousands. */
  only?: SpanView[];
  children: (spans: SpanDetail[]) => ReactNode;
}

/** Draws its children once the spans of the node's step have arrived with their data. */
export function WithSpans({ node, only, children }: WithSpansProps): ReactNode {
  const { data, error, refetch } = useSpans(node.run.id, node.step, only);
  if (data) return children(data);
  if (!error) return <SkeletonRows rows={3} />;
  return <LoadError title="The details could not be loaded" error={error} onRetry={refetch} />;
}
