import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { getJson } from "@/components/api";
import type { Candidate } from "@/lib/ai/capabilities/views";
import type { MemberView } from "@/lib/platform/access/team-views";
import type { ConnectionView, CredentialView, Variable } from "@/lib/projects/settings-views";
import { useEditor, useEditorState } from "./editor-context";

// All are read again when the tab gets the focus: the builder may have just made one in another.

export function useCandidates(): UseQueryResult<Candidate[]> {
  const { projectId } = useEditor();
  const ownVersion = useEditorState((state) => state.workflow.published_version);
  return useQuery({
    queryKey: ["editor", "candidates", projectId, ownVersion],
    queryFn: async ({ signal }) =>
      (await getJson<{ data: Candidate[] }>(`/projects/${projectId}/capabilities`, signal)).data,
  });
}

export function useConnections(): ConnectionView[] {
  const { projectId, connections } = useEditor();
  const { data } = useQuery({
    queryKey: ["editor", "connections", projectId],
    queryFn: ({ signal }) =>
      getJson<{ data: ConnectionView[] }>(`/projects/${projectId}/llm-configs`, signal),
  });
  return data?.data ?? connections;
}

export function useCredentials(): UseQueryResult<CredentialView[]> {
  return useProjectList("credentials");
}

export function useVariables(): UseQueryResult<Variable[]> {
  return useProjectList("variables");
}

export function useMembers(): UseQueryResult<MemberView[]> {
  return useProjectList("members");
}

function useProjectList<Item>(list: string): UseQueryResult<Item[]> {
  const { projectId } = useEditor();
  return useQuery({
    queryKey: ["editor", list, projectId],
    queryFn: async ({ signal }) =>
      (await getJson<{ data: Item[] }>(`/projects/${projectId}/${list}`, signal)).data,
  });
}
