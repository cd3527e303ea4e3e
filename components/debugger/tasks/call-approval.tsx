import type { ReactNode } from "react";
import { TaskCard } from "@/components/tasks/task-card";
import { useRunTasks } from "@/components/tasks/use-run-tasks";
import type { ExecutionDetail } from "@/lib/executions/views";

/** The approval that a call waits for or had, if it needed one. */
export function CallApproval({ run, spanId }: { run: ExecutionDetail; spanId: string }): ReactNode {
  const { data: tasks } = useRunTasks(run);
  const task = tasks?.find((it) => it.execution_id === run.id && it.call?.span_id === spanId);
  return task && <TaskCard key={task.id} task={task} isBrief />;
}
