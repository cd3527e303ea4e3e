import {
  keepPreviousData,
  useInfiniteQuery,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from "@tanstack/react-query";
import { useEffect } from "react";
import { refusalOf } from "@/components/api";
import { type PagedQuery, reads, readsPages } from "@/components/queries";
import type { CollectionView, DocumentView } from "@/lib/ai/knowledge/views";

const POLL_MS = { indexing: 1000, idle: 10_000 };

/** For an upload or a search, which an action would hold in memory or make wait for another. */
export async function postToCollection<Reply>(
  id: string,
  path: string,
  body: FormData | object,
): Promise<Reply> {
  const content =
    body instanceof FormData
      ? { body }
      : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const address = `/api/v1/collections/${id}/${path}`;
  const response = await fetch(address, { method: "POST", ...content }).catch(() => null);
  const reply: unknown = await response?.json().catch(() => null);
  if (response?.ok) return reply as Reply;
  throw refusalOf(response?.status ?? 0, reply);
}

export function useCollection(initial: CollectionView): UseQueryResult<CollectionView> {
  const client = useQueryClient();
  const query = useQuery({
    queryKey: ["knowledge", initial.id, "collection"],
    queryFn: reads<CollectionView>(`/collections/${initial.id}`),
    placeholderData: initial,
    refetchInterval: ({ state }) => POLL_MS[state.data?.documents.indexing ? "indexing" : "idle"],
  });
  const progress = JSON.stringify([query.data?.documents, query.data?.passages]);
  useEffect(() => {
    void client.invalidateQueries({ queryKey: ["knowledge", initial.id, "documents"] });
  }, [client, initial.id, progress]);
  return query;
}

export function useDocuments(
  id: string,
  filter: { q: string; status: string },
): PagedQuery<DocumentView> {
  return useInfiniteQuery({
    queryKey: ["knowledge", id, "documents", filter],
    ...readsPages<DocumentView>(`/collections/${id}/documents`, filter),
    placeholderData: keepPreviousData,
  });
}

/** For after any change to the collection's documents. */
export function useReload(id: string): () => Promise<void> {
  const client = useQueryClient();
  return () => client.invalidateQueries({ queryKey: ["knowledge", id] }, { cancelRefetch: false });
}
