import {
  keepPreviousData,
  type QueryClient,
  skipToken,
  useInfiniteQuery,
  useQuery,
  type UseQueryResult,
} from "@tanstack/react-query";
import { type PagedQuery, reads, readsPages } from "@/components/queries";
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
  return conversation?.turns.findLast(({ status, set_aside }) => !isFinal(status) && !set_aside);
}

export function useConversation(id: string | null): UseQueryResult<ConversationDetail> {
  return useQuery({
    queryKey: conversationKey(id),
    queryFn: id ? reads<ConversationDetail>(`/conversations/${encodeURIComponent(id)}`) : skipToken,
    refetchInterval: ({ state }) =>
      state.data?.turns.some(({ status }) => !isFinal(status)) ? POLL_MS : false,
  });
}

export function useConversations(
  projectId: string,
  search: string,
): PagedQuery<ConversationSummary> {
  return useInfiniteQuery({
    queryKey: [CONVERSATIONS_KEY, "list", projectId, search],
    ...readsPages<ConversationSummary>(`/projects/${projectId}/conversations`, {
      limit: String(PAGE_SIZE),
      search,
    }),
    placeholderData: keepPreviousData,
  });
}
