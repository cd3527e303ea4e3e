import {
  type InfiniteData,
  useInfiniteQuery,
  type UseInfiniteQueryResult,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from "@tanstack/react-query";
import { getJson } from "@/components/api";
import type { Page } from "@/lib/core/page";
import type { FileListItem, FileView } from "@/lib/files/stored/views";

export function contentAddress(fileId: string): string {
  return `/api/v1/files/${encodeURIComponent(fileId)}/content`;
}

export function useFileList(
  projectId: string,
): UseInfiniteQueryResult<InfiniteData<Page<FileListItem>>> {
  return useInfiniteQuery({
    queryKey: ["files", projectId],
    queryFn: ({ pageParam, signal }) =>
      getJson<Page<FileListItem>>(
        `/projects/${projectId}/files?limit=25&cursor=${pageParam}`,
        signal,
      ),
    initialPageParam: "",
    getNextPageParam: (page) => page.next_cursor,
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
    queryFn: ({ signal }) => getJson<FileView>(`/files/${encodeURIComponent(id)}`, signal),
    staleTime: Infinity,
  });
}
