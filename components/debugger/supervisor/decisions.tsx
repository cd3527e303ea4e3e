import { Signpost } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { NotLoaded } from "@/components/ui/load-error";
import type { SpanView } from "@/lib/core/execution-views";
import { isFinal } from "@/lib/core/run";
import { spansOf } from "../agent/agent-step";
import { Paged } from "../detail/paged";
import type { TracedStep } from "../loaded-run";
import { useSpans } from "../queries";
import type { StepNode } from "../trace/trace";
import { Decision } from "./decision";

export function decisionsOf(step: TracedStep): SpanView[] {
  return step.spans.filter(({ kind }) => kind === "decision");
}

export function Decisions({ node }: { node: StepNode }): ReactNode {
  const decisions = decisionsOf(node.step);
  if (decisions.length === 0) {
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
    <Paged label="Decisions" items={decisions}>
      {(shown) => <Page node={node} shown={shown} workers={workers} />}
    </Paged>
  );
}

interface PageProps {
  node: StepNode;
  shown: SpanView[];
  workers: Map<string, StepNode | undefined>;
}

function Page({ node, shown, workers }: PageProps): ReactNode {
  const query = useSpans(node.run.id, node.step, shown);
  if (!query.data) {
    return (
      <li>
        <NotLoaded noun="decisions" query={query} />
      </li>
    );
  }
  return spansOf(query.data, "decision").map(({ id, data }) => (
    <li key={id}>
      <Decision data={data} worker={workers.get(id)} />
    </li>
  ));
}
