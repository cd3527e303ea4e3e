import { useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { ExecutionSummary } from "@/lib/core/execution-views";
import type { TaskView } from "@/lib/core/task-views";
import { refreshTasks, useTasksOf } from "./queries";

type Part = { id: string; status: string };
type Run = ExecutionSummary & { steps: Part[]; children: Part[] };

/** The tasks of a run's whole chain, read again as soon as the run shows that a wait began or ended. */
export function useRunTasks(run: Run): UseQueryResult<TaskView[]> {
  const queryClient = useQueryClient();
  const waiting = [run, ...run.steps, ...run.children]
    .filter(({ status }) => status === "waiting")
    .map(({ id }) => id)
    .join();
  const seen = useRef(waiting);
  useEffect(() => {
    if (seen.current !== waiting) void refreshTasks(queryClient);
    seen.current = waiting;
  }, [waiting, queryClient]);
  return useTasksOf(run.project_id, { root_id: run.root_id }, waiting !== "");
}
