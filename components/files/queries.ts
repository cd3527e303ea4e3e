import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { getJson } from "@/components/api";
import type { FileView } from "@/lib/files/views";

export function contentAddress(fileId: string): string {
  return `/api/v1/files/${encodeURIComponent(fileId)}/content`;
}

/** A file never changes, so it is asked for once. */
export function useFile(id: string): UseQueryResult<FileView> {
  return useQuery({
    queryKey: ["file", id],
    queryFn: ({ signal }) => getJson<FileView>(`/files/${encodeURIComponent(id)}`, signal),
    staleTime: Infinity,
  });
}
