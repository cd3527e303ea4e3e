import type { Approval } from "@/lib/core/call-span";
import type { JsonObject } from "@/lib/core/json";
import type { NodeContext } from "@/lib/core/node-context";
import type { Pin } from "@/lib/core/run";
import type { TaskAnswer, TaskStatus } from "@/lib/core/task-views";
import { findFiles } from "@/lib/files/stored/find-files";
import { throughOutage } from "@/lib/platform/db/outage";
import { ADMINS, storeTask } from "@/lib/projects/task-store";

export interface ApprovalRequest {
  /** That of the call's audit row. */
  key: string;
  toolName: string;
  pin: Pin;
  input: JsonObject;
  fileIds: string[];
  signal: AbortSignal;
  /** Hears of the task before anybody can answer it. */
  note: (approval: Approval) => void;
}

/** Waits for the run's user, or an admin, to decide on a call. */
export async function askApproval(
  { key, toolName, pin, input, fileIds, signal, note }: ApprovalRequest,
  { run, record, waitFor }: NodeContext,
): Promise<Approval> {
  const { user, projectId } = run;
  const assignee = user?.kind === "member" ? { name: user.email ?? "", userId: user.id } : ADMINS;
  const { workflow_id, workflow_name } = pin;
  let taskId = "";
  const { status, answer } = await waitFor({
    key,
    timeoutMs: null,
    signal,
    announce: async (id) => {
      taskId = id;
      note({ task_id: id, status: "open", by: null });
      const call = { tool_name: toolName, workflow_id, workflow_name, arguments: input };
      await storeTask(id, projectId, assignee, {
        title: `Run ${workflow_name}?`,
        description: "",
        attachments: await throughOutage(() => findFiles(fileIds, { projectId })),
        form: null,
        call: { ...call, span_id: record.spanId(key) },
      });
    },
  });
  const by = (answer as TaskAnswer | null)?.by ?? null;
  return { task_id: taskId, status: status as TaskStatus, by };
}
