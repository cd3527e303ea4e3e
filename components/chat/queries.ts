import {
  type InfiniteData,
  keepPreviousData,
  type QueryClient,
  skipToken,
  useInfiniteQuery,
  type UseInfiniteQueryResult,
  useQuery,
  type UseQueryResult,
} from "@tanstack/react-query";
import { getJson } from "@/components/api";
import type { Page } from "@/lib/core/page";
import { isFinal } from "@/lib/core/run";
import type {
  ConversationDetail,
  ConversationSummary,
  Turn,
} from "@/lib/features/conversations/views";

const CONVERSATIONS_KEY = "conversations";
const PAGE_SIZE = 30;

/** The stream of events says when a turn ends. This is for when it cannot. */
const POLL_MS = 5000;

export function conversationKey(id: string | null): (string | null)[] {
  return [CONVERSATIONS_KEY, "one", id];
}

export function refreshConversations(queryClient: QueryClient): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [CONVERSATIONS_KEY] });
}

export function openTurn(conversation: ConversationDetail | undefined): Turn | undefined {
  return conversation?.turns.findLast(({ status }) => !isFinal(status));
}

function readConversation(id: string, signal?: AbortSignal): Promise<ConversationDetail> {
  return getJson(`/conversations/${encodeURIComponent(id)}`, signal);
}

export function useConversation(id: string | null): UseQueryResult<ConversationDetail> {
  return useQuery({
    queryKey: conversationKey(id),
    queryFn: id ? ({ signal }) => readConversation(id, signal) : skipToken,
    refetchInterval: ({ state }) => (openTurn(state.data) ? POLL_MS : false),
  });
}

export function useConversations(
  projectId: string,
  search: string,
): UseInfiniteQueryResult<InfiniteData<Page<ConversationSummary>>> {
  return useInfiniteQuery({
    queryKey: [CONVERSATIONS_KEY, "list", projectId, search],
    queryFn: ({ pageParam: cursor, signal }) => {
      const query = new URLSearchParams({ limit: String(PAGE_SIZE) });
      if (search) query.set("search", search);
      if (cursor) query.set("cursor", cursor);
      const path = `/projects/${projectId}/conversations?${query}`;
      return getJson<Page<ConversationSummary>>(path, signal);
    },
    initialPageParam: "",
    getNextPageParam: (page) => page.next_cursor,
    placeholderData: keepPreviousData,
  });
}
