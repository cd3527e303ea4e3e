import { useQuery, type UseQueryOptions } from "@tanstack/react-query";
import { getJson } from "@/components/api";
import { reads } from "@/components/queries";
import { pollInterval } from "@/components/run/poll-interval";
import type { ExecutionDetail, ExecutionSummary, StepView } from "@/lib/core/execution-views";
import { memoized } from "@/lib/core/memoized";
import type { Page } from "@/lib/core/page";
import { isFinal } from "@/lib/core/run";
import { useEditor } from "../editor-context";

/** Follows a run to its end. After that it never changes, and is not read again. */
export function runQuery(id: string | null): UseQueryOptions<ExecutionDetail> {
  return {
    queryKey: ["editor", "execution", id],
    queryFn: reads<ExecutionDetail>(`/executions/${id}`),
    enabled: id !== null,
    staleTime: ({ state }) => (isFinal(state.data?.status ?? "") ? Infinity : 0),
    refetchInterval: ({ state }) =>
      state.error || isFinal(state.data?.status ?? "") ? false : pollInterval(state.data?.status),
  };
}

export function lastRunKey(workflowId: string): string[] {
  return ["editor", "last-run", workflowId];
}

/** The latest run of this workflow that the builder may read, however it was started. */
export function useLastRun(): ExecutionDetail | undefined {
  const { projectId, workflowId } = useEditor();
  const { data: id } = useQuery({
    queryKey: lastRunKey(workflowId),
    queryFn: async ({ signal }) => {
      const path = `/projects/${projectId}/executions?workflow_id=${workflowId}&children=true&limit=1`;
      return (await getJson<Page<ExecutionSummary>>(path, signal)).data[0]?.id ?? null;
    },
    // Every field asks for it, and a click on a node mounts many.
    staleTime: 30_000,
  });
  return useQuery(runQuery(id ?? null)).data;
}

const stepsByNode = memoized(
  ({ steps }: ExecutionDetail) => new Map(steps.map((step) => [step.node_id, step])),
);

/** The node's last step: a worker may have had several. */
export function stepOf(run: ExecutionDetail | undefined, nodeId: string): StepView | undefined {
  return run && stepsByNode(run).get(nodeId);
}

/** Whether the step handed anything on, and the run came with it. */
export function hasOutput(step: StepView | undefined): step is StepView {
  return step !== undefined && !step.truncated && (step.status === "succeeded" || !!step.branch);
}
