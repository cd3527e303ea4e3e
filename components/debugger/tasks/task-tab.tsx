import type { ReactNode } from "react";
import { TaskCard } from "@/components/tasks/task-card";
import { useRunTasks } from "@/components/tasks/use-run-tasks";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Absent } from "../detail/pane";
import type { StepNode } from "../trace/trace";

export function TaskTab({ node: { run, step } }: { node: StepNode }): ReactNode {
  const { data: tasks, error, refetch } = useRunTasks(run);
  const task = tasks?.findLast((it) => it.execution_id === run.id && it.step_id === step.id);
  if (task) return <TaskCard key={task.id} task={task} />;
  if (error)
    return <LoadError title="The task could not be loaded" error={error} onRetry={refetch} />;
  if (!tasks || step.status === "running") return <SkeletonRows rows={3} />;
  return (
    <Absent>
      There is no task here that is yours to see. Only its assignee and the admins can open one.
    </Absent>
  );
}
