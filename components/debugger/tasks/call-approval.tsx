import type { ReactNode } from "react";
import { TaskCard } from "@/components/tasks/task-card";
import { useRunTasks } from "@/components/tasks/use-run-tasks";
import type { TracedRun } from "../loaded-run";

/** The approval that a call waits for or had. */
export function CallApproval({ run, taskId }: { run: TracedRun; taskId: string }): ReactNode {
  const { data: tasks } = useRunTasks(run);
  const task = tasks?.find(({ id }) => id === taskId);
  return task && <TaskCard key={task.id} task={task} isBrief />;
}
