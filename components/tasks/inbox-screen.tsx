"use client";

import { Inbox } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { optionsOf } from "@/components/editor/forms/options";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { PagedList } from "@/components/ui/paged-list";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { RelativeTime } from "@/components/ui/time";
import type { TaskView } from "@/lib/core/task-views";
import { originOf, outcomeOf } from "@/lib/core/task-wording";
import { inboxAddress, type Shelf, taskAddress } from "./addresses";
import { isOpen, useInbox } from "./queries";
import { DueBadge, TaskIcon } from "./task-status";
import { assigneeName } from "./wording";

const SHELVES = optionsOf({ open: "Open", closed: "Done" });

const WHEN_EMPTY: Record<Shelf, { title: string; description: string }> = {
  open: {
    title: "Nothing is waiting for you",
    description: "When a run needs your approval or your answer, it stops and shows up here.",
  },
  closed: {
    title: "Nothing is done yet",
    description: "Tasks move here once they are answered, time out or are withdrawn.",
  },
};

export function InboxScreen({ projectId }: { projectId: string }): ReactNode {
  const shelf = useSearchParams().get("show") === "done" ? "closed" : "open";
  const list = useInbox(projectId, shelf);
  const shelves = (
    <SegmentedControl
      label="Show"
      options={SHELVES}
      value={shelf}
      onValueChange={(next) => history.replaceState(null, "", inboxAddress(projectId, next))}
    />
  );

  return (
    <Page>
      <PageHeader title="Tasks" description="What runs are asking of you." actions={shelves} />
      <PagedList label="Tasks" list={list} empty={{ icon: Inbox, ...WHEN_EMPTY[shelf] }}>
        {(task) => <TaskRow key={task.id} task={task} />}
      </PagedList>
    </Page>
  );
}

function TaskRow({ task }: { task: TaskView }): ReactNode {
  return (
    <li>
      <Link
        href={taskAddress(task.project_id, task.id)}
        className="flex items-start gap-2.5 px-3 py-2.5 -outline-offset-2 hover:bg-subtle"
      >
        <TaskIcon task={task} className="mt-0.5" />
        <span className="min-w-0 flex-1">
          <span className="line-clamp-2 font-medium wrap-anywhere">{task.title}</span>
          <span className="line-clamp-2 text-xs wrap-anywhere text-ink-faint">
            {isOpen(task) ? `For ${assigneeName(task)}` : outcomeOf(task)} · {originOf(task)}
          </span>
        </span>
        <span className="flex shrink-0 items-end gap-x-3 gap-y-0.5 max-sm:flex-col-reverse sm:items-center">
          <DueBadge task={task} />
          <RelativeTime time={task.created_at} className="text-xs/5 text-ink-faint" />
        </span>
      </Link>
    </li>
  );
}
