import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { isRefusal } from "@/components/api";
import { reads, readsList } from "@/components/queries";
import type { MemorySummary, MemoryView } from "@/lib/ai/memory/views";
import { addressQuery, scopeQuery } from "./addresses";

export const MEMORY_KEY = ["memory"];

/** A memory is written some time after its run has ended, and nothing announces it. */
const POLL_MS = 3000;

/** A `filter` of null asks for nothing. */
export function useMemories(
  projectId: string,
  filter: Record<string, string> | null = {},
): UseQueryResult<MemorySummary[]> {
  const path = `/projects/${projectId}/memory?${new URLSearchParams(filter ?? {})}`;
  return useQuery({
    queryKey: [...MEMORY_KEY, "list", projectId, filter],
    queryFn: readsList<MemorySummary>(path),
    enabled: filter !== null,
    staleTime: 0,
    refetchInterval: ({ state: { error } }) => (isRefusal(error) ? false : POLL_MS),
  });
}

/** Read again whenever its summary, which is polled, has changed. */
export function useMemory(summary: MemorySummary): UseQueryResult<MemoryView> {
  const { workflow_id, node_id, updated_at, entries, episodes } = summary;
  const path = `/workflows/${workflow_id}/nodes/${encodeURIComponent(node_id)}/memory`;
  return useQuery({
    queryKey: [...MEMORY_KEY, addressQuery(summary), updated_at, entries, episodes],
    queryFn: reads<MemoryView>(`${path}?${new URLSearchParams(scopeQuery(summary))}`),
    placeholderData: keepPreviousData,
  });
}
