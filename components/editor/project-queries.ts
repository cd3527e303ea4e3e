import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { getJson } from "@/components/api";
import type { Candidate } from "@/lib/ai/capabilities/views";
import type { CollectionView } from "@/lib/ai/knowledge/views";
import type { MemberView } from "@/lib/platform/access/member-views";
import type { ConnectionView, CredentialView, Variable } from "@/lib/projects/settings-views";
import { useEditor, useEditorState } from "./editor-context";

// All are read again when the tab gets the focus: the builder may have just made one in another.

export function useCandidates(): UseQueryResult<Candidate[]> {
  const ownVersion = useEditorState((state) => state.workflow.published_version);
  return useProjectList("capabilities", ownVersion);
}

export function useConnections(): ConnectionView[] {
  const { connections } = useEditor();
  const all = useProjectList<ConnectionView>("llm-configs").data ?? connections;
  return all.filter(({ kind }) => kind === "chat");
}

export function useCredentials(): UseQueryResult<CredentialView[]> {
  return useProjectList("credentials");
}

export function useCollections(): UseQueryResult<CollectionView[]> {
  return useProjectList("collections");
}

export function useVariables(): UseQueryResult<Variable[]> {
  return useProjectList("variables");
}

export function useMembers(): UseQueryResult<MemberView[]> {
  return useProjectList("members");
}

/** It is read again when `version` changes. */
function useProjectList<Item>(list: string, version?: number | null): UseQueryResult<Item[]> {
  const { projectId } = useEditor();
  return useQuery({
    queryKey: ["editor", list, projectId, version],
    queryFn: async ({ signal }) =>
      (await getJson<{ data: Item[] }>(`/projects/${projectId}/${list}`, signal)).data,
  });
}
