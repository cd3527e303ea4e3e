import { z } from "zod";
import { notFound } from "@/lib/core/errors";
import type { Page } from "@/lib/core/page";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import {
  DECISIONS,
  TASK_STATUSES,
  type TaskAnswer,
  type TaskStatus,
  type TaskView,
} from "@/lib/core/task-views";
import type { Actor, Role } from "@/lib/platform/access/actor";
import { authorize, authorizeProject, isPossibleId } from "@/lib/platform/access/authorize";
import { tasksOf } from "@/lib/platform/access/task-access";
import { prisma } from "@/lib/platform/db/client";
import { createdBefore, cursorKeys, cursorPage } from "@/lib/platform/db/cursor";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { partPublished } from "@/lib/projects/open-to";
import type { TaskContent } from "@/lib/projects/task-store";

export const filterSchema = closedObject({
  /** `closed` is every status but `open`. */
  status: z.enum([...TASK_STATUSES, "closed", "all"]).default("open"),
  execution_id: plainText(100).optional(),
  /** Those of that run and of all below it. */
  root_id: plainText(100).optional(),
  conversation_id: plainText(200).optional(),
  /** Those of the runs that a key started for that user. */
  user_id: plainText(200).optional(),
  ...cursorKeys,
});

const RUN = { rootId: true, workflowId: true, workflowName: true, userId: true, userName: true };
const WITH_WAIT = { wait: { include: { execution: { select: RUN } } } } as const;

function toView(task: Prisma.TaskGetPayload<{ include: typeof WITH_WAIT }>): TaskView {
  const { wait } = task;
  const { execution } = wait;
  const content = JSON.parse(task.content) as TaskContent;
  const answer = JSON.parse(wait.answer ?? "null") as TaskAnswer | null;
  return {
    id: task.id,
    project_id: task.projectId,
    execution_id: wait.executionId,
    root_id: execution.rootId,
    step_id: wait.stepId,
    workflow_id: execution.workflowId,
    workflow_name: execution.workflowName,
    kind: task.kind as TaskView["kind"],
    ...content,
    assignee: task.assignee,
    reassigned_by: task.reassignedBy,
    reminders: task.reminders,
    requested_by: execution.userName ?? execution.userId,
    status: wait.status as TaskStatus,
    decision: DECISIONS.find((decision) => decision === wait.status) ?? null,
    values: answer?.values ?? null,
    by: answer?.by ?? null,
    by_name: answer?.by_name ?? null,
    created_at: task.createdAt.toISOString(),
    due_at: wait.dueAt?.toISOString() ?? null,
    closed_at: wait.closedAt?.toISOString() ?? null,
  };
}

/** Newest first, of those that the actor may answer. `query` holds the filters as they stand in a URL. */
export async function listTasks(
  actor: Actor,
  projectId: string,
  query: Record<string, string>,
): Promise<Page<TaskView>> {
  const role = await authorizeProject(actor, projectId, "member");
  const filter = parseRequest(filterSchema, query);
  const rows = await prisma().task.findMany({
    where: {
      projectId,
      wait: await waitsWithin(filter),
      AND: [await tasksFor(actor, role, projectId), createdBefore(filter.cursor)],
    },
    include: WITH_WAIT,
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: filter.limit + 1,
  });
  return cursorPage(rows.map(toView), filter.limit, (task) => task.created_at);
}

/** A task for any member is, in a workflow that is kept to some groups, for any member of those. */
async function tasksFor(
  actor: Actor,
  role: Role,
  projectId: string,
): Promise<Prisma.TaskWhereInput> {
  if (actor.kind !== "user" || role !== "member") return tasksOf(actor, role);
  const { closed } = await partPublished(actor, projectId);
  const hidden = { assignee: "member", wait: { execution: { workflowId: { in: closed } } } };
  return { AND: [await tasksOf(actor, role), { NOT: hidden }] };
}

async function waitsWithin(filter: z.infer<typeof filterSchema>): Promise<Prisma.WaitWhereInput> {
  const { status, execution_id, root_id, conversation_id, user_id } = filter;
  const runs: Prisma.ExecutionWhereInput[] = [];
  if (root_id) runs.push({ rootId: root_id });
  if (user_id) runs.push({ userKind: "external", userId: user_id });
  if (conversation_id) {
    const turns = await prisma().turn.findMany({
      where: { conversationId: conversation_id },
      select: { executionId: true },
    });
    runs.push({ rootId: { in: turns.map((turn) => turn.executionId) } });
  }
  return {
    ...(status === "all" ? {} : { status: status === "closed" ? { not: "open" } : status }),
    ...(runs.length > 0 ? { execution: { AND: runs } } : {}),
    executionId: execution_id,
  };
}

/** To anybody who may not answer it, a task does not exist. */
export async function getTask(actor: Actor, id: string): Promise<TaskView> {
  const select = { projectId: true };
  const found = isPossibleId(id) && (await prisma().task.findUnique({ where: { id }, select }));
  if (!found) throw notFound("task");
  const role = await authorize(actor, found.projectId, "member", "task");
  const where = { id, ...(await tasksFor(actor, role, found.projectId)) };
  const task = await prisma().task.findFirst({ where, include: WITH_WAIT });
  if (!task) throw notFound("task");
  return toView(task);
}
