import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useDeferredValue, useEffect, useState } from "react";
import { refreshTasks } from "@/components/tasks/queries";
import { refreshConversations } from "../queries";
import { type Call, NO_ACTIVITY, textOf } from "./activity";
import { followRun, replayRun } from "./run-events";

interface ActivityState {
  calls: Call[];
  /** Empty for a run that had ended before it was shown. */
  text: string;
  error: Error | null;
  retry: () => unknown;
}

function activityKey(executionId: string): string[] {
  return ["chat-activity", executionId];
}

export function useActivity(
  executionId: string,
  isRunning: boolean,
  isFollowed: boolean,
): ActivityState {
  const queryClient = useQueryClient();
  const [live, setLive] = useState(NO_ACTIVITY);
  // Deferred, so that parsing a long answer again and again never holds up typing.
  const shown = useDeferredValue(live);
  const finished = useQuery({
    queryKey: activityKey(executionId),
    queryFn: ({ signal }) => replayRun(executionId, signal),
    enabled: !isRunning,
    staleTime: Infinity,
  });

  useEffect(() => {
    if (!isRunning || !isFollowed) return;
    return followRun(executionId, {
      onChange: setLive,
      onWait: () => {
        void refreshTasks(queryClient);
        void refreshConversations(queryClient);
      },
      onDone: (activity) => {
        queryClient.setQueryData(activityKey(executionId), activity);
        void refreshConversations(queryClient);
      },
    });
  }, [executionId, isRunning, isFollowed, queryClient]);

  const { calls } = finished.data ?? shown;
  return { calls, text: textOf(shown), error: finished.error, retry: finished.refetch };
}
