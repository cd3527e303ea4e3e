import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { getJson } from "@/components/api";
import { listOf } from "@/lib/core/json";
import type { TriggerView } from "@/lib/features/triggers/views";
import { useEditor, useEditorState } from "../editor-context";

const REFRESH_MS = 5000;

/** What the server knows of the triggers, kept current while there are any. */
export function useTriggers(): UseQueryResult<TriggerView[]> {
  const { workflowId } = useEditor();
  const version = useEditorState(({ workflow }) => workflow.published_version);
  const saved = useEditorState(({ savedDraft }) => JSON.stringify(listOf(savedDraft?.triggers)));
  return useQuery({
    queryKey: ["editor", "triggers", workflowId, version, saved],
    queryFn: async ({ signal }) =>
      (await getJson<{ data: TriggerView[] }>(`/workflows/${workflowId}/triggers`, signal)).data,
    placeholderData: (previous) => previous,
    refetchInterval: ({ state }) => (state.data?.length ? REFRESH_MS : false),
  });
}
