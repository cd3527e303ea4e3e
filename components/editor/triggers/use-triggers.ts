import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { readsList } from "@/components/queries";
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
    queryFn: readsList<TriggerView>(`/workflows/${workflowId}/triggers`),
    placeholderData: (previous) => previous,
    refetchInterval: ({ state }) => (state.data?.length ? REFRESH_MS : false),
  });
}
