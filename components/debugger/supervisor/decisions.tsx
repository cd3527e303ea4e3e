import { Signpost } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { isFinal } from "@/lib/contract/run";
import type { SpanView, StepView } from "@/lib/executions/views";
import { spansOf } from "../agent/agent-step";
import { WithSpans } from "../agent/with-spans";
import { PagedList } from "../detail/paged";
import type { StepNode } from "../trace/trace";
import { Decision } from "./decision";

export function decisionsOf(step: StepView): SpanView[] {
  return step.spans.filter(({ kind }) => kind === "decision");
}

export function Decisions({ node }: { node: StepNode }): ReactNode {
  if (decisionsOf(node.step).length === 0) {
    return (
      <EmptyState
        icon={Signpost}
        title={isFinal(node.status) ? "It made no decision" : "No decision yet"}
      />
    );
  }
  const workers = new Map(
    node.children.flatMap((it) => (it.kind === "span" ? [[it.span.id, it.worker]] : [])),
  );
  return (
    <WithSpans node={node}>
      {(spans) => (
        <PagedList label="Decisions">
          {spansOf(spans, "decision").map(({ id, data }) => (
            <li key={id}>
              <Decision data={data} worker={workers.get(id)} />
            </li>
          ))}
        </PagedList>
      )}
    </WithSpans>
  );
}
