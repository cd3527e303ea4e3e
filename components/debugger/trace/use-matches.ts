import { useQuery } from "@tanstack/react-query";
import { isRefusal } from "@/components/api";
import { reads } from "@/components/queries";
import { usePaused } from "@/components/ui/use-paused";
import { isFinal } from "@/lib/core/run";
import type { RunHead, TraceMatches } from "@/lib/features/executions/trace-views";
import { isFiltering, type TraceFilter } from "./filter";

const LIVE_MS = 3000;
const NONE: TraceMatches = { data: [], has_more: false };

export interface Matches extends TraceMatches {
  isSearching: boolean;
  error: Error | null;
}

/** Searches the values of a run and of all below it, which only the server has. */
export function useMatches(run: RunHead, filter: TraceFilter): Matches {
  const text = filter.text.trim();
  const paused = usePaused(text);
  const query = new URLSearchParams({ q: text, failed: String(filter.failuresOnly) }).toString();
  const { data, error, isPending } = useQuery({
    queryKey: ["debugger", "matches", run.id, run.status, query],
    queryFn: reads<TraceMatches>(`/executions/${run.id}/trace/matches?${query}`),
    enabled: isFiltering(filter) && paused === text,
    refetchInterval: isFinal(run.status) ? false : LIVE_MS,
  });
  return {
    ...(data ?? NONE),
    isSearching: isFiltering(filter) && isPending,
    error: isRefusal(error) ? null : error,
  };
}
