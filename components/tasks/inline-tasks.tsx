import { CirclePause } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { ROLES } from "@/components/members/roles";
import { LoadError } from "@/components/ui/load-error";
import type { ExecutionDetail } from "@/lib/core/execution-views";
import { own } from "@/lib/core/json";
import type { TaskView } from "@/lib/core/task-views";
import { isOpen } from "./queries";
import { useRunTasks } from "./use-run-tasks";
import { assigneeName } from "./wording";

// Most runs have no task, and the card brings Markdown with it.
const TaskCard = lazy(async () => ({ default: (await import("./task-card")).TaskCard }));

interface InlineTasksProps {
  /** Those that the reader may answer. */
  tasks: TaskView[];
  isWaiting: boolean;
  /** Names and roles. */
  waitingFor?: string[];
}

const ALL_OF = new Intl.ListFormat("en");

function inWords(assignees: string[]): string {
  if (assignees.length === 0)
    return "Waiting for a person, a time or another system. You can leave: it carries on by itself.";
  const names = assignees.map((it) => own(ROLES, it)?.noun ?? assigneeName({ assignee: it }));
  return `Waiting for ${ALL_OF.format(names)} to answer. You can leave: it carries on when they do.`;
}

export function InlineTasks({ tasks, isWaiting, waitingFor = [] }: InlineTasksProps): ReactNode {
  return (
    <>
      <Suspense>
        {tasks.map((task) => (
          <TaskCard key={task.id} task={task} />
        ))}
      </Suspense>
      {isWaiting && !tasks.some(isOpen) && (
        <p className="flex items-start gap-2 text-ink-muted">
          <CirclePause aria-hidden className="mt-0.75 size-3.5 shrink-0 text-warning" />
          {inWords(waitingFor)}
        </p>
      )}
    </>
  );
}

/** What a run, or any run below it, asks of the reader. */
export function RunTasks({ run }: { run: ExecutionDetail }): ReactNode {
  const { data: tasks = [], error, refetch } = useRunTasks(run);
  const isWaiting = run.status === "waiting";
  return (
    <>
      <InlineTasks tasks={tasks} isWaiting={isWaiting} />
      {isWaiting && error && tasks.length === 0 && (
        <LoadError title="Its tasks could not be loaded" error={error} onRetry={refetch} />
      )}
    </>
  );
}
