import { type ReactNode, useEffect, useId, useRef } from "react";
import { isEmbedded } from "@/components/api";
import { FileChip } from "@/components/files/file-chip";
import { cn } from "@/components/ui/cn";
import { countOf } from "@/components/ui/format-number";
import { Markdown } from "@/components/ui/markdown";
import { RelativeTime } from "@/components/ui/time";
import type { TaskView } from "@/lib/core/task-views";
import { originOf, outcomeOf } from "@/lib/core/task-wording";
import { AnswerForm } from "./answer-form";
import { isOpen } from "./queries";
import { DueBadge, TaskIcon } from "./task-status";
import { useAnswer } from "./use-answer";
import { ValueList } from "./value-list";
import { assigneeName } from "./wording";

interface TaskCardProps {
  task: TaskView;
  /** It is what the page is about. */
  isPage?: boolean;
  /** Once it is closed, it says only what became of it. For a page that shows the call itself. */
  isBrief?: boolean;
}

export function TaskCard({ task: given, isPage, isBrief }: TaskCardProps): ReactNode {
  const { task, answer, pending, error, wasOvertaken } = useAnswer(given);
  const titleId = useId();
  const open = isOpen(task);
  const card = useRef<HTMLDivElement>(null);
  const Title = isPage ? "h1" : "p";

  const wasOpen = useRef(open);
  useEffect(() => {
    // The button that had the focus is gone.
    if (wasOpen.current && !open && document.activeElement === document.body)
      card.current?.focus({ preventScroll: true });
  }, [open]);

  return (
    <div
      ref={card}
      role="group"
      aria-labelledby={titleId}
      tabIndex={-1}
      className={cn("min-w-0 card outline-none", open && !isPage && "border-warning/40")}
    >
      <div className={cn("flex items-start gap-2.5", isBrief && !open ? "px-3 py-2" : "p-4")}>
        <TaskIcon task={task} className={isPage ? "mt-1" : "mt-0.5"} />
        <div className="min-w-0 flex-1">
          <Title
            id={titleId}
            className={cn("wrap-anywhere", isPage ? "text-lg/6 font-semibold" : "font-medium")}
          >
            {task.title}
          </Title>
          <div role="status" className="mt-0.5 text-xs wrap-anywhere text-ink-muted">
            <Standing task={task} wasOvertaken={wasOvertaken} />
          </div>
          {isPage && (
            <p className="mt-0.5 text-xs wrap-anywhere text-ink-faint">
              From {originOf(task)} · <RelativeTime time={task.created_at} />
            </p>
          )}
        </div>
        <DueBadge task={task} />
      </div>
      {(open || !isBrief) && <Contents task={task} />}
      {open && <AnswerForm schema={task.form} pending={pending} error={error} onAnswer={answer} />}
    </div>
  );
}

function Standing({ task, wasOvertaken }: { task: TaskView; wasOvertaken: boolean }): ReactNode {
  if (isOpen(task)) {
    const parts = [
      // An external user's approval is stored as the admins', and is theirs to answer too.
      `Waiting for ${isEmbedded() ? "you" : assigneeName(task)}`,
      task.reassigned_by && `Reassigned by ${task.reassigned_by}`,
      task.reminders > 0 && countOf(task.reminders, "reminder"),
    ];
    return parts.filter(Boolean).join(" · ");
  }
  return (
    <>
      {outcomeOf(task)} · {task.closed_at && <RelativeTime time={task.closed_at} />}
      {wasOvertaken && task.decision && (
        <p className="mt-1 text-ink">
          It was answered while you had it open. That answer stands, and there is nothing left for
          you to do.
        </p>
      )}
    </>
  );
}

function Contents({ task }: { task: TaskView }): ReactNode {
  const { description, attachments, call, values, form } = task;
  return (
    <div className="flex flex-col gap-3 px-4 pb-4 empty:hidden">
      {description && <Markdown>{task.description_parts ?? description}</Markdown>}
      {call && <ValueList label="Arguments" values={call.arguments} />}
      {attachments.length > 0 && (
        <ul aria-label="Attachments" className="flex flex-wrap gap-2">
          {attachments.map((file, index) => (
            <li key={index} className="max-w-full">
              <FileChip file={file} />
            </li>
          ))}
        </ul>
      )}
      {values && <ValueList label="Answers" values={values} schema={form} />}
    </div>
  );
}
