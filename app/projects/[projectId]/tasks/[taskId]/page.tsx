import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor, requireRole, unlessRefused } from "@/app/session";
import { TaskScreen } from "@/components/tasks/task-screen";
import { authorizeExecution } from "@/lib/features/executions/read";
import { getTask } from "@/lib/features/tasks/read";

export const metadata: Metadata = { title: "Task" };

export default async function TaskPage({ params }: ProjectPageProps<"taskId">): Promise<ReactNode> {
  const { projectId, taskId } = await params;
  const role = await requireRole(projectId);
  const actor = await requireActor();
  const task = await orNotFound(getTask(actor, taskId));
  if (task.project_id !== projectId) notFound();
  // A task may come from a run that is somebody else's.
  const run =
    role !== "member" && (await unlessRefused(authorizeExecution(actor, task.execution_id)));
  return <TaskScreen key={task.id} initialTask={task} canOpenRun={Boolean(run)} />;
}
