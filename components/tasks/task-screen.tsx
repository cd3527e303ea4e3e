"use client";

import { ArrowLeft, ArrowRight, Bug } from "lucide-react";
import type { ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { ButtonLink } from "@/components/ui/link";
import { Page } from "@/components/ui/page-layout";
import type { TaskView } from "@/lib/core/task-views";
import { inboxAddress, taskAddress } from "./addresses";
import { isOpen, useInbox, useTask } from "./queries";
import { Reassign } from "./reassign";
import { TaskCard } from "./task-card";

interface TaskScreenProps {
  initialTask: TaskView;
  canOpenRun: boolean;
}

export function TaskScreen({ initialTask, canOpenRun }: TaskScreenProps): ReactNode {
  const task = useTask(initialTask);
  const { project_id: projectId, execution_id, step_id } = task;
  return (
    <Page className="flex max-w-2xl flex-col gap-3 max-sm:py-4">
      <div className="-mx-2 flex items-center justify-between">
        <ButtonLink
          variant="ghost"
          size="sm"
          href={inboxAddress(projectId, isOpen(initialTask) ? "open" : "closed")}
        >
          <ArrowLeft />
          All tasks
        </ButtonLink>
        {canOpenRun && (
          <ButtonLink variant="ghost" size="sm" href={runAddress(projectId, execution_id, step_id)}>
            <Bug />
            Open the run
          </ButtonLink>
        )}
      </div>
      <TaskCard task={task} isPage />
      {isOpen(task) && task.kind === "task" && <Reassign task={task} />}
      {!isOpen(task) && <NextTask after={task} />}
    </Page>
  );
}

function NextTask({ after }: { after: TaskView }): ReactNode {
  const { data } = useInbox(after.project_id, "open");
  const next = data?.pages[0]?.data.find(({ id }) => id !== after.id);
  if (!next) return null;
  return (
    <ButtonLink className="max-w-full self-end" href={taskAddress(next.project_id, next.id)}>
      <span className="truncate">Next: {next.title}</span>
      <ArrowRight />
    </ButtonLink>
  );
}
