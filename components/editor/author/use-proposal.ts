import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { getJson } from "@/components/api";
import { isFinal } from "@/lib/core/run";
import type { Proposal } from "@/lib/features/author/views";
import { useEditor } from "../editor-context";

const POLL_MS = 700;

/** The server knows it, so a reload or another tab finds it too. */
export function useProposal(): UseQueryResult<Proposal | null> {
  const { workflowId } = useEditor();
  const path = `/workflows/${workflowId}/proposal`;
  return useQuery({
    queryKey: ["editor", "proposal", workflowId],
    queryFn: async ({ signal }) =>
      (await getJson<{ proposal: Proposal | null }>(path, signal)).proposal,
    refetchInterval: ({ state: { data } }) => (data && !isFinal(data.status) ? POLL_MS : false),
    refetchOnWindowFocus: "always",
    gcTime: 0,
  });
}
