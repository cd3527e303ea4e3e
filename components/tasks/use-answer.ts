import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { type ActionError, type ActionResult, isEmbedded, requestAsAction } from "@/components/api";
import { once } from "@/components/idempotency";
import { useAction } from "@/components/use-action";
import type { TaskView } from "@/lib/core/task-views";
import { completeTaskAction, type TaskReply } from "@/lib/server/actions/tasks";
import { isOpen } from "./queries";

interface Answering {
  /** The task, with the reader's own answer as soon as it is taken. */
  task: TaskView;
  answer: (reply: TaskReply) => void;
  pending: boolean;
  error: ActionError | null;
  /** It was open when the reader saw it, and was closed by something other than their answer. */
  wasOvertaken: boolean;
}

const complete: typeof completeTaskAction = (key, taskId, reply) =>
  isEmbedded()
    ? requestAsAction("POST", `/tasks/${taskId}/complete`, reply, key)
    : completeTaskAction(key, taskId, reply);

export function useAnswer(given: TaskView): Answering {
  const queryClient = useQueryClient();
  const [wasOpen] = useState(isOpen(given));
  const [answered, setAnswered] = useState<TaskView>();

  async function send(reply: TaskReply): Promise<ActionResult<TaskView>> {
    const result = await once("answer", complete)(given.id, reply);
    // The run goes on, so the conversation, the canvas or the trace around the card is stale too.
    const refresh = (): Promise<void> =>
      queryClient.invalidateQueries({ predicate: (query) => query.isStale() });
    if (result.ok) void refresh();
    else if (result.error.code === "task_closed") await refresh();
    return result;
  }

  const { run, pending, error } = useAction(send, setAnswered);
  const wasOvertaken = wasOpen && !isOpen(given) && !answered && !pending;
  return { task: answered ?? given, answer: run, pending, error, wasOvertaken };
}
