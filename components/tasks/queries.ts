import {
  type QueryClient,
  useInfiniteQuery,
  useQuery,
  type UseQueryResult,
} from "@tanstack/react-query";
import { getJson, isRefusal } from "@/components/api";
import { type PagedQuery, reads, readsPages } from "@/components/queries";
import type { Page } from "@/lib/core/page";
import type { TaskView } from "@/lib/core/task-views";
import type { Shelf } from "./addresses";

const TASKS_KEY = "tasks";
const PAGE_SIZE = 25;
const MOST_INLINE = 200;
const POLL_MS = 3000;

export function refreshTasks(queryClient: QueryClient): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [TASKS_KEY] });
}

/** They are read again when they are next shown. */
export function markTasksStale(queryClient: QueryClient): void {
  void queryClient.invalidateQueries({ queryKey: [TASKS_KEY], refetchType: "none" });
}

export function isOpen({ status }: TaskView): boolean {
  return status === "open";
}

export function useInbox(projectId: string, shelf: Shelf, pollMs = POLL_MS): PagedQuery<TaskView> {
  return useInfiniteQuery({
    queryKey: [TASKS_KEY, "inbox", projectId, shelf],
    ...readsPages<TaskView>(`/projects/${projectId}/tasks`, {
      status: shelf,
      limit: String(PAGE_SIZE),
    }),
    refetchInterval: ({ state }) =>
      isRefusal(state.error) ? false : pollMs * (state.data?.pages.length ?? 1),
  });
}

export function useTask(initialData: TaskView): TaskView {
  return useQuery({
    queryKey: [TASKS_KEY, "one", initialData.id],
    queryFn: reads<TaskView>(`/tasks/${initialData.id}`),
    initialData,
    refetchInterval: ({ state }) =>
      state.data && isOpen(state.data) && !isRefusal(state.error) ? POLL_MS : false,
  }).data;
}

type TaskScope = { root_id: string } | { conversation_id: string };

/** The reader's tasks of a run or a conversation, oldest first. Followed while any could change. */
export function useTasksOf(
  projectId: string,
  scope: TaskScope,
  expectsMore: boolean,
): UseQueryResult<TaskView[]> {
  return useQuery({
    queryKey: [TASKS_KEY, "of", projectId, scope],
    queryFn: async ({ signal }) => {
      const query = new URLSearchParams({ ...scope, status: "all", limit: String(MOST_INLINE) });
      const page = await getJson<Page<TaskView>>(`/projects/${projectId}/tasks?${query}`, signal);
      return page.data.toReversed();
    },
    refetchInterval: ({ state }) =>
      (expectsMore || state.data?.some(isOpen)) && !isRefusal(state.error) ? POLL_MS : false,
  });
}
