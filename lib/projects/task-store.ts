import { StepError } from "@/lib/core/errors";
import { groupAssignee, groupInAssignee } from "@/lib/core/groups";
import { cutText, storableText } from "@/lib/core/json";
import type { TaskView } from "@/lib/core/task-views";
import { ROLES } from "@/lib/platform/access/member-views";
import { database, prisma } from "@/lib/platform/db/client";
import { throughOutage } from "@/lib/platform/db/outage";

export type TaskContent = Pick<
  TaskView,
  "title" | "description" | "description_parts" | "attachments" | "form" | "call"
>;

export interface Assignee {
  /** An email, a role, or `group:` and a group's name. */
  name: string;
  /** Null for a role or a group. */
  userId: string | null;
}

export const ADMINS: Assignee = { name: "admin", userId: null };

/** Members come and go, so read it inside a checkpoint. */
export async function findAssignee(projectId: string, given: string): Promise<Assignee> {
  const group = groupInAssignee(storableText(given).trim());
  if (group !== null) return findGroup(projectId, group);
  const name = storableText(given).trim().toLowerCase();
  if (ROLES.some((role) => role === name)) return { name, userId: null };
  const user = await prisma().user.findFirst({
    where: { email: name, OR: [{ instanceAdmin: true }, { memberships: { some: { projectId } } }] },
    select: { id: true },
  });
  if (user) return { name, userId: user.id };
  throw new StepError(
    "unknown_assignee",
    `The assignee ${JSON.stringify(cutText(given, 100))} is neither the email of a member of this project nor a role (${ROLES.join(", ")}). Write a group as group:Name.`,
  );
}

async function findGroup(projectId: string, group: string): Promise<Assignee> {
  if (await prisma().member.count({ where: { projectId, groups: { has: group } } }))
    return { name: groupAssignee(group), userId: null };
  const message = `No member of this project is in the group ${JSON.stringify(cutText(group, 100))}.`;
  throw new StepError("unknown_assignee", message);
}

/** How a task's assignee is told of it after the first time. */
interface Reminding {
  notifyWorkflow?: string | null;
  everyMs?: number | null;
}

/** Puts a task on the wait that has this id. Doing so twice keeps the first. */
export async function storeTask(
  id: string,
  projectId: string,
  assignee: Assignee,
  content: TaskContent,
  { notifyWorkflow, everyMs }: Reminding = {},
): Promise<void> {
  const kind: TaskView["kind"] = content.call ? "approval" : "task";
  const text = JSON.stringify(content);
  const fileIds = content.attachments.map((file) => file.id);
  await throughOutage(() =>
    database().pool.query(
      `WITH task AS (
         INSERT INTO tasks (id, project_id, assignee, user_id, content, created_at, kind,
                            notify_workflow, remind_every_ms, notice_due_at)
         SELECT id, $2, $3, $4, $5, $6, $8, $9, $10, $6 FROM waits WHERE id = $1 ON CONFLICT DO NOTHING RETURNING id
       )
       INSERT INTO task_files (task_id, file_id) SELECT task.id, files.id FROM task, files WHERE files.id = ANY($7)`,
      [
        id,
        projectId,
        assignee.name,
        assignee.userId,
        text,
        new Date(),
        fileIds,
        kind,
        notifyWorkflow,
        everyMs,
      ],
    ),
  );
}
