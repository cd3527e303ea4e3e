import {
  keepPreviousData,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from "@tanstack/react-query";
import { ApiError, getJson } from "@/components/api";
import type { JsonObject } from "@/lib/contract/json";
import type { ExecutionDetail, SpanDetail, StepView } from "@/lib/executions/views";
import { type LoadedRun, loadedRun, type NodeNames, nodeNames } from "./loaded-run";

const RUN_POLL_MS = 400;
const SPANS_KEPT_MS = 10_000;

/** Asking again would get the same answer. */
export function isRefusal(error: Error | null): boolean {
  return error instanceof ApiError && error.status >= 400 && error.status < 500;
}

export function runKey(id: string): string[] {
  return ["debugger", "run", id];
}

/** A run with its steps, followed until it is final. */
export function runQuery(id: string, initialData?: LoadedRun): UseQueryOptions<LoadedRun> {
  return {
    queryKey: runKey(id),
    queryFn: async ({ client, signal }) => {
      const earlier = client.getQueryData<LoadedRun>(runKey(id));
      const [run, names] = await Promise.all([
        getJson<ExecutionDetail>(`/executions/${id}`, signal),
        earlier?.names ?? fetchNodeNames(id, signal),
      ]);
      return loadedRun(run, names, earlier);
    },
    initialData,
    staleTime: ({ state }) => (state.data?.settled ? Infinity : 0),
    refetchInterval: ({ state }) =>
      state.data?.settled || isRefusal(state.error) ? false : RUN_POLL_MS,
  };
}

async function fetchNodeNames(id: string, signal: AbortSignal): Promise<NodeNames> {
  const snapshot = await getJson<{ document: JsonObject }>(`/executions/${id}/snapshot`, signal);
  return nodeNames(snapshot.document);
}

/**
 * A step's spans with their data. They can be large, so they are not polled: they are read again
 * when the step, which is polled, shows that one of them has begun or ended.
 */
export function useSpans(runId: string, step: StepView): UseQueryResult<SpanDetail[]> {
  const progress = [step.status, step.attempts, ...step.spans.map(({ status }) => status)].join();
  return useQuery({
    queryKey: ["debugger", "spans", runId, step.id, progress],
    queryFn: async ({ signal }) => {
      const path = `/executions/${runId}/steps/${step.id}/spans`;
      return (await getJson<{ data: SpanDetail[] }>(path, signal)).data;
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: SPANS_KEPT_MS,
  });
}
