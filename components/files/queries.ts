import {
  useInfiniteQuery,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from "@tanstack/react-query";
import { type PagedQuery, reads, readsPages } from "@/components/queries";
import type { FileListItem, FileView } from "@/lib/files/stored/views";

export function useFileList(projectId: string): PagedQuery<FileListItem> {
  return useInfiniteQuery({
    queryKey: ["files", projectId],
    ...readsPages<FileListItem>(`/projects/${projectId}/files`, { limit: "25" }),
  });
}

/** For after a file is deleted. */
export function useForgetFile(projectId: string): (id: string) => Promise<void> {
  const client = useQueryClient();
  return async (id) => {
    await client.invalidateQueries({ queryKey: ["files", projectId] });
    await client.invalidateQueries({ queryKey: ["file", id], refetchType: "none" });
  };
}

/** A file never changes, so it is asked for once. */
export function useFile(id: string): UseQueryResult<FileView> {
  return useQuery({
    queryKey: ["file", id],
    queryFn: reads<FileView>(`/files/${encodeURIComponent(id)}`),
    staleTime: Infinity,
  });
}
