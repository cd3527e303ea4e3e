import { failureOf, invalid, RequestError } from "@/lib/core/errors";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { TaskView } from "@/lib/core/task-views";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorize } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import { findAssignee, type Assignee } from "@/lib/projects/task-store";
import { closed } from "./complete";
import { getTask } from "./read";

export const reassignSchema = closedObject({ assignee: plainText(320).trim().min(1) });

function refusal(code: string, message: string): RequestError {
  const problem = { code, message, node_id: null, path: "assignee" };
  return invalid(code, "The task was not reassigned", [problem]);
}

/** Whoever may answer a Human Task may hand it on. Its timeout stays, and its reminders start again. */
export async function reassignTask(actor: Actor, id: string, body: unknown): Promise<TaskView> {
  const task = await getTask(actor, id);
  const { assignee: named } = parseRequest(reassignSchema, body);
  if (task.status !== "open") throw closed(task);
  const { name: assignee, userId } = await admitAssignee(actor, task, named);
  if (assignee === task.assignee) return task;
  const notice = { notice: "reassigned", noticeDueAt: new Date(), noticeNumber: { increment: 1 } };
  const isDone = await prisma().$transaction(async (transaction) => {
    const { count } = await transaction.task.updateMany({
      where: { id, assignee: task.assignee, wait: { status: "open" } },
      data: { assignee, userId, reassignedBy: actor.name, ...notice },
    });
    if (count === 0) return false;
    // Not its title, which may quote a person and would outlast their erasure.
    const subject = { id, name: task.workflow_name };
    const details = { note: `From ${task.assignee} to ${assignee}` };
    const change = { projectId: task.project_id, subject, details };
    await recordChange(actor, { ...change, action: "task.reassigned" }, transaction);
    return true;
  });
  // The actor may no longer read it.
  if (isDone) return { ...task, assignee, reassigned_by: actor.name };
  throw new RequestError(409, "task_changed", "This task has just been closed or reassigned.");
}

async function admitAssignee(actor: Actor, task: TaskView, named: string): Promise<Assignee> {
  if (task.kind === "approval")
    throw refusal("not_reassignable", "An approval belongs to the user whose call it is.");
  const assignee = await findAssignee(task.project_id, named).catch((error: unknown) => {
    const { code, message } = failureOf(error);
    throw refusal(code, message);
  });
  const { userId } = assignee;
  const isRequester =
    userId && (await prisma().execution.count({ where: { id: task.execution_id, userId } }));
  if (isRequester && (await authorize(actor, task.project_id, "member")) !== "admin")
    throw refusal("own_request", "Only an admin may give a task to the person whose run it is.");
  return assignee;
}
