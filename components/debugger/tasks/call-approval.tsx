import type { ReactNode } from "react";
import { TaskCard } from "@/components/tasks/task-card";
import { useRunTasks } from "@/components/tasks/use-run-tasks";
import type { ExecutionDetail } from "@/lib/executions/views";

/** The approval that a call waits for or had. */
export function CallApproval({ run, taskId }: { run: ExecutionDetail; taskId: string }): ReactNode {
  const { data: tasks } = useRunTasks(run);
  const task = tasks?.find(({ id }) => id === taskId);
  return task && <TaskCard key={task.id} task={task} isBrief />;
}
