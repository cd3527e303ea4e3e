import { skipToken, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { getJson, isRefusal } from "@/components/api";
import type { ExecutionDetail } from "@/lib/core/execution-views";
import { pollInterval, unfinishedStatus } from "./poll-interval";

const POLL_AFTER_FAILURE_MS = 2000;

export function executionKey(id: string | null): [string, string | null] {
  return ["run-page-execution", id];
}

/** Follows a run until it and its children are final, through a restart of the server too. */
export function useExecution(id: string | null): UseQueryResult<ExecutionDetail> {
  return useQuery({
    queryKey: executionKey(id),
    queryFn: id
      ? ({ signal }) => getJson<ExecutionDetail>(`/executions/${encodeURIComponent(id)}`, signal)
      : skipToken,
    retry: false,
    staleTime: ({ state }) => (state.data && !unfinishedStatus(state.data) ? Infinity : 0),
    refetchInterval: ({ state: { data, error } }) => {
      const status = data && unfinishedStatus(data);
      if (data && !status) return false;
      if (!error) return pollInterval(status);
      return isRefusal(error) ? false : POLL_AFTER_FAILURE_MS;
    },
  });
}
