import { groupInAssignee } from "@/lib/core/groups";
import type { Run } from "@/lib/engine/records/run";
import { ROLES } from "@/lib/platform/access/member-views";
import { prisma } from "@/lib/platform/db/client";
import type { Prisma, Task } from "@/lib/platform/db/generated/client";
import { sendProductMail, sendsMail } from "@/lib/platform/mail/product-mail";
import type { TaskContent } from "@/lib/projects/task-store";

const RECIPIENTS_OF_A_MAIL = 50;

export interface Notice {
  /** The same when it is sent again. */
  id: string;
  task: Task;
  run: Run;
  title: string;
  url: string;
}

/** A draft's task is for the builder who is trying it, and is mailed to nobody. */
export async function mailNotice({ id, task, run, title, url }: Notice): Promise<void> {
  if (!sendsMail() || run.isTest) return;
  const users = await prisma().user.findMany({
    where: assigneesOf(task, run),
    select: { email: true },
    orderBy: { id: "asc" },
  });
  const emails = users.map(({ email }) => email);
  const { description_parts = [""] } = JSON.parse(task.content) as TaskContent;
  const [opening = "", ...rest] = description_parts;
  const body = ["This is waiting for your answer: ", title, `\n\n${url}\n\n${opening}`, ...rest];
  for (let at = 0; at < emails.length; at += RECIPIENTS_OF_A_MAIL) {
    const some = emails.slice(at, at + RECIPIENTS_OF_A_MAIL);
    const recipients = some.length === 1 ? { to: some } : { to: [], bcc: some };
    await sendProductMail({ id, ...recipients, subject: title, body });
  }
}

/** Those whom it names and who may answer it: only an admin answers for a role or a group in their own run. */
export function assigneesOf(
  { projectId, userId, assignee }: Pick<Task, "projectId" | "userId" | "assignee">,
  { user }: { user: { id: string } | null },
): Prisma.UserWhereInput {
  const members = (where: Prisma.MemberWhereInput = {}): Prisma.UserWhereInput => ({
    memberships: { some: { projectId, ...where } },
  });
  if (userId) return { id: userId, OR: [{ instanceAdmin: true }, members()] };
  const admins = { OR: [{ instanceAdmin: true }, members({ role: "admin" })] };
  const mayAnswer = user ? { OR: [{ id: { not: user.id } }, admins] } : {};
  const group = groupInAssignee(assignee);
  if (group !== null) return { AND: [members({ groups: { has: group } }), mayAnswer] };
  const roles = ROLES.slice(ROLES.findIndex((role) => role === assignee));
  return { AND: [{ OR: [admins, members({ role: { in: roles } })] }, mayAnswer] };
}
