import type { ReactNode } from "react";
import { TaskCard } from "@/components/tasks/task-card";
import { useRunTasks } from "@/components/tasks/use-run-tasks";
import { NotLoaded } from "@/components/ui/load-error";
import { Absent } from "../detail/pane";
import type { StepNode } from "../trace/trace";

export function TaskTab({ node: { run, step } }: { node: StepNode }): ReactNode {
  const query = useRunTasks(run);
  const task = query.data?.findLast((it) => it.execution_id === run.id && it.step_id === step.id);
  if (task) return <TaskCard key={task.id} task={task} />;
  if (query.error || !query.data || step.status === "running")
    return <NotLoaded noun="task" query={query} />;
  return (
    <Absent>
      There is no task here that is yours to see. Only its assignee and the admins can open one.
    </Absent>
  );
}
