import { Bug, RotateCcw } from "lucide-react";
import { memo, type ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { RunThumbs } from "@/components/feedback/run-thumbs";
import { CitedAnswer } from "@/components/knowledge/cited-answer";
import { withoutPlannerSignature } from "@/components/run/run-answer";
import { RunFailure } from "@/components/run/run-failure";
import { InlineTasks } from "@/components/tasks/inline-tasks";
import { isOpen } from "@/components/tasks/queries";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CopyButton } from "@/components/ui/copy-button";
import { ButtonLink } from "@/components/ui/link";
import { Spinner } from "@/components/ui/spinner";
import { isFinal } from "@/lib/core/run";
import type { TaskView } from "@/lib/core/task-views";
import type { Turn } from "@/lib/features/conversations/views";
import type { Call } from "./activity";
import { CallList } from "./call-list";
import { useActivity } from "./use-activity";
import { UserMessage } from "./user-message";

interface TurnViewProps {
  turn: Turn;
  /** The reader's, of the whole conversation. */
  tasks: TaskView[] | undefined;
  projectId: string;
  workflowId: string;
  canBuild: boolean;
  isLast: boolean;
  /** Given to a turn that is set aside, which the composer no longer stops. */
  onStop?: (executionId: string) => void;
  /** Given to the last turn, while it could be asked again. */
  onRetry?: () => void;
}

const Answer = memo(CitedAnswer);

export const TurnView = memo(function TurnView(props: TurnViewProps): ReactNode {
  const { turn, projectId, workflowId, canBuild, isLast, onStop, onRetry } = props;
  const { execution_id: id, status, error } = turn;
  const isRunning = !isFinal(status);
  const tasks = props.tasks?.filter(({ root_id }) => root_id === id) ?? [];
  const isWaiting = isRunning && (status === "waiting" || tasks.some(isOpen));
  // A browser has few connections to a server, and any number of turns may be set aside.
  const activity = useActivity(id, isRunning, isLast || !turn.set_aside);
  // What a failed run was writing is no answer.
  const written = isRunning || status === "cancelled" ? activity.text : "";
  const text = turn.answer ?? turn.partial_answer ?? written;
  const answer = withoutPlannerSignature(text);
  const execution = { id, project_id: projectId, workflow_id: workflowId, status, error };

  return (
    <article className="flex flex-col gap-3">
      <UserMessage text={turn.message} files={turn.attachments} />
      <span className="sr-only">Answer:</span>
      <CallList calls={activity.calls} projectId={canBuild ? projectId : null} />
      {activity.error && (
        <p className="text-xs text-ink-faint">
          {activity.error.message}{" "}
          <button type="button" className="link" onClick={() => void activity.retry()}>
            Load them
          </button>
        </p>
      )}
      <InlineTasks tasks={tasks} isWaiting={isWaiting} waitingFor={turn.waiting_for} />
      {onStop && (
        <Button size="sm" className="self-start" onClick={() => onStop(id)}>
          Withdraw the request
        </Button>
      )}
      {answer && (
        <Answer className="text-base/6" quoted={turn.message} citations={turn.citations}>
          {answer}
        </Answer>
      )}
      {isRunning && !isWaiting && <Progress>{describeProgress(activity.calls, answer)}</Progress>}
      {status === "succeeded" && !answer && <p className="text-ink-muted">It had no answer.</p>}
      {status === "cancelled" && <p className="text-ink-muted">Stopped.</p>}
      {(status === "failed" || status === "timed_out") && (
        <RunFailure execution={execution} canBuild={canBuild} />
      )}
      {turn.warnings.map(({ message }, index) => (
        <Callout key={index} tone="warning">
          {message}
        </Callout>
      ))}
      {!isRunning && (
        <div className="-mt-1 -ml-1.5 flex flex-wrap items-center gap-0.5">
          {answer && <CopyButton text={answer} label="Copy the answer" />}
          {status === "succeeded" && <RunThumbs executionId={id} feedback={turn.feedback} />}
          {onRetry && status !== "succeeded" && (
            <Button variant="ghost" size="sm" className="px-1.5" onClick={onRetry}>
              <RotateCcw />
              Try again
            </Button>
          )}
          {canBuild && (
            <ButtonLink
              variant="ghost"
              size="sm"
              className="px-1.5"
              href={runAddress(projectId, id)}
            >
              <Bug />
              Open in Debugger
            </ButtonLink>
          )}
          {turn.offline_planner && <Badge className="ml-1.5">Offline planner</Badge>}
        </div>
      )}
    </article>
  );
});

export function Progress({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="flex h-6 items-center gap-2 text-ink-muted">
      <Spinner className="size-3.5" />
      {children}
    </p>
  );
}

function describeProgress(calls: Call[], answer: string): string {
  if (calls.some((call) => call.finished_at === null)) return "Waiting for results…";
  return answer ? "Writing…" : "Working…";
}
