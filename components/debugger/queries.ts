import {
  keepPreviousData,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from "@tanstack/react-query";
import { ApiError, getJson } from "@/components/api";
import { pollInterval } from "@/components/run/poll-interval";
import type { JsonObject } from "@/lib/contract/json";
import { isFinal } from "@/lib/contract/run";
import type { Artifact, ExecutionDetail, SpanDetail, StepView } from "@/lib/executions/views";
import { type LoadedRun, loadedRun } from "./loaded-run";
import { outlineOf, type RunOutline } from "./run-outline";

const SPANS_KEPT_MS = 10_000;

/** Asking again would get the same answer. */
export function isRefusal(error: Error | null): boolean {
  return error instanceof ApiError && error.status >= 400 && error.status < 500;
}

export function runKey(id: string): string[] {
  return ["debugger", "run", id];
}

/** A run with its steps, followed until nothing more can change. */
export function runQuery(id: string, initialData?: LoadedRun): UseQueryOptions<LoadedRun> {
  return {
    queryKey: runKey(id),
    queryFn: async ({ client, signal }) => {
      const earlier = client.getQueryData<LoadedRun>(runKey(id));
      const [run, outline] = await Promise.all([
        getJson<ExecutionDetail>(`/executions/${id}`, signal),
        earlier?.outline ?? fetchOutline(id, signal),
      ]);
      return loadedRun(run, outline, earlier);
    },
    initialData,
    staleTime: ({ state }) => (state.data?.settled ? Infinity : 0),
    refetchInterval: ({ state }) =>
      state.data?.settled || isRefusal(state.error) ? false : pollInterval(state.data?.run.status),
  };
}

async function fetchOutline(id: string, signal: AbortSignal): Promise<RunOutline> {
  const snapshot = await getJson<{ document: JsonObject }>(`/executions/${id}/snapshot`, signal);
  return outlineOf(snapshot.document);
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

/** A run's blackboard. Like spans, it is read again only when a call has ended. */
export function useArtifacts({ id, steps }: ExecutionDetail): UseQueryResult<Artifact[]> {
  const ended = steps
    .flatMap(({ spans }) => spans)
    .filter(({ kind, status }) => (kind === "call" || kind === "mcp") && isFinal(status));
  return useQuery({
    queryKey: ["debugger", "artifacts", id, ended.length],
    queryFn: async ({ signal }) =>
      (await getJson<{ data: Artifact[] }>(`/executions/${id}/artifacts`, signal)).data,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: SPANS_KEPT_MS,
  });
}
