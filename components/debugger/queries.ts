import {
  keepPreviousData,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from "@tanstack/react-query";
import { getJson, isRefusal } from "@/components/api";
import { readsList } from "@/components/queries";
import { pollInterval, unfinishedStatus } from "@/components/run/poll-interval";
import type { Artifact, SpanDetail, SpanView } from "@/lib/core/execution-views";
import type { JsonObject } from "@/lib/core/json";
import { isFinal } from "@/lib/core/run";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import type { TraceView } from "@/lib/features/executions/trace-views";
import { type LoadedRun, loadedRun, type TracedRun, type TracedStep } from "./loaded-run";
import { outlineOf } from "./run-outline";

export const VALUES_KEPT_MS = 10_000;

export function runKey(id: string): string[] {
  return ["debugger", "run", id];
}

/** A run with its steps, followed until nothing more can change. */
export function runQuery(id: string, initialData?: LoadedRun): UseQueryOptions<LoadedRun> {
  return {
    queryKey: runKey(id),
    queryFn: async ({ client, signal }) => {
      const earlier = client.getQueryData<LoadedRun>(runKey(id));
      const since = earlier?.changes ? `?since=${earlier.changes.cursor}` : "";
      const [view, outline] = await Promise.all([
        getJson<TraceView>(`/executions/${id}/trace${since}`, signal),
        earlier?.outline ?? fetchSnapshot<JsonObject>(id, signal).then(outlineOf),
      ]);
      return loadedRun(view, outline, earlier);
    },
    structuralSharing: false,
    initialData,
    staleTime: ({ state }) => (state.data?.settled ? Infinity : 0),
    refetchInterval: ({ state }) =>
      state.data?.settled || isRefusal(state.error)
        ? false
        : pollInterval(state.data && unfinishedStatus(state.data.run)),
  };
}

async function fetchSnapshot<Document>(id: string, signal: AbortSignal): Promise<Document> {
  return (await getJson<{ document: Document }>(`/executions/${id}/snapshot`, signal)).document;
}

export function snapshotQuery(runId: string): UseQueryOptions<WorkflowDocument> {
  return {
    queryKey: ["debugger", "snapshot", runId],
    queryFn: ({ signal }) => fetchSnapshot(runId, signal),
    staleTime: Infinity,
  };
}

/**
 * A step's spans with their data, or `only` a few. They can be large, so they are not polled: they
 * are read again when the trace shows that one of them has begun or ended.
 */
export function useSpans(
  runId: string,
  step: TracedStep,
  only?: SpanView[],
): UseQueryResult<SpanDetail[]> {
  const query = only ? `?ids=${only.map(({ id }) => id).join()}` : "";
  const progress = [
    step.status,
    step.attempts,
    ...(only ?? step.spans).map(({ status }) => status),
  ];
  return useQuery({
    queryKey: ["debugger", "spans", runId, step.id, query, progress.join()],
    queryFn: readsList<SpanDetail>(`/executions/${runId}/steps/${step.id}/spans${query}`),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: VALUES_KEPT_MS,
  });
}

/** A run's blackboard. Like spans, it is read again only when a call has ended. */
export function useArtifacts({ id, steps }: TracedRun): UseQueryResult<Artifact[]> {
  const ended = steps
    .flatMap(({ spans }) => spans)
    .filter(({ kind, status }) => (kind === "call" || kind === "mcp") && isFinal(status));
  return useQuery({
    queryKey: ["debugger", "artifacts", id, ended.length],
    queryFn: readsList<Artifact>(`/executions/${id}/artifacts`),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: VALUES_KEPT_MS,
  });
}
