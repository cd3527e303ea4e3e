import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { statusLook } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import type { ExecutionDetail, StepView } from "@/lib/executions/views";
import { useEditorState } from "../editor-context";

type Statuses = ReadonlyMap<string, string>;

const stepsByStatuses = new WeakMap<Statuses, Map<string, StepView>>();

/** The drawer has fetched the run already: it is the latest whose steps have these statuses. */
function stepsOnShow(queries: QueryClient, statuses: Statuses): Map<string, StepView> {
  let steps = stepsByStatuses.get(statuses);
  if (!steps) {
    const runs = queries.getQueriesData<ExecutionDetail>({
      queryKey: ["editor", "execution"],
      type: "active",
    });
    const shown = runs.findLast(([, run]) =>
      run?.steps.every((it) => statuses.get(it.node_id) === it.status),
    );
    steps = new Map(shown?.[1]?.steps.map((step) => [step.node_id, step]));
    stepsByStatuses.set(statuses, steps);
  }
  return steps;
}

/** How long a node's step took or has been going, and its status unless the tick says it all. */
export function StepCaption({ nodeId }: { nodeId: string }): ReactNode {
  const queries = useQueryClient();
  const step = useEditorState(({ steps }) => stepsOnShow(queries, steps).get(nodeId));
  if (!step || step.status === "skipped") return null;
  return (
    <>
      {step.status !== "succeeded" && `${statusLook(step.status).label} · `}
      <Duration from={step.started_at} to={step.finished_at} />
    </>
  );
}
