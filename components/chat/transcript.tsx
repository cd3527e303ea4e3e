import { type MouseEvent, type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { useTasksOf } from "@/components/tasks/queries";
import { Button } from "@/components/ui/button";
import { OfflinePlannerNotice } from "@/components/ui/offline-planner-notice";
import type { ConversationDetail } from "@/lib/features/conversations/views";
import { TurnView } from "./turn/turn-view";

const TURNS_AT_ONCE = 15;

interface TranscriptProps {
  conversation: ConversationDetail;
  canBuild: boolean;
  onStop: (executionId: string) => void;
  onRetry?: () => void;
}

/** Draws the latest turns, and earlier ones when asked: each costs a parse and a request. */
export function Transcript({
  conversation,
  canBuild,
  onStop,
  onRetry,
}: TranscriptProps): ReactNode {
  const { turns, project_id: projectId, workflow_id: workflowId } = conversation;
  const [first, setFirst] = useState(Math.max(0, turns.length - TURNS_AT_ONCE));
  const last = turns.at(-1);
  const scope = { conversation_id: conversation.id };
  const { data: tasks } = useTasksOf(
    projectId,
    scope,
    turns.some(({ status }) => status === "waiting"),
  );

  function showEarlier({ currentTarget }: MouseEvent): void {
    const wasFirst = currentTarget.nextElementSibling;
    flushSync(() => setFirst(Math.max(0, first - TURNS_AT_ONCE)));
    wasFirst?.scrollIntoView({ block: "center" });
  }

  return (
    <>
      {first > 0 && (
        <Button size="sm" className="self-center" aria-expanded={false} onClick={showEarlier}>
          Show earlier messages
        </Button>
      )}
      {turns.slice(first).map((turn) => (
        <TurnView
          key={turn.execution_id}
          turn={turn}
          tasks={tasks}
          projectId={projectId}
          workflowId={workflowId}
          canBuild={canBuild}
          isLast={turn === last}
          onStop={turn.set_aside ? onStop : undefined}
          onRetry={turn === last ? onRetry : undefined}
        />
      ))}
      {last?.offline_planner && <OfflinePlannerNotice projectId={projectId} className="-mt-3" />}
    </>
  );
}
