import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { readsList } from "@/components/queries";
import type { EvaluationView } from "@/lib/features/evaluations/views";
import type { WorkflowSummary } from "@/lib/projects/views";

export const POLL_MS = 1000;

/** All that is read of a set and its evaluations has a key that starts so. */
export function keyOf(setId: string, ...rest: unknown[]): unknown[] {
  return ["evaluations", setId, ...rest];
}

export function useReload(setId: string): () => Promise<void> {
  const client = useQueryClient();
  return () => client.invalidateQueries({ queryKey: keyOf(setId) });
}

/** Newest first. A set keeps no more than fit on one page. */
export function useEvaluations(setId: string): UseQueryResult<EvaluationView[]> {
  return useQuery({
    queryKey: keyOf(setId, "list"),
    queryFn: readsList<EvaluationView>(`/evaluation-sets/${setId}/evaluations?limit=200`),
    refetchInterval: ({ state }) =>
      state.data?.some(({ status }) => status === "running") ? 2 * POLL_MS : false,
  });
}

/** Not kept after its form closes, since a draft may have been made or published by the next time. */
export function useWorkflows(projectId: string): UseQueryResult<WorkflowSummary[]> {
  return useQuery({
    queryKey: ["evaluated workflows", projectId],
    queryFn: readsList<WorkflowSummary>(`/projects/${projectId}/workflows`),
    gcTime: 0,
  });
}
