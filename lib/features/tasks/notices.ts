// Tells a task's assignee that it is theirs, or still open. A task's row says which notice is next and when.
import { admitCall } from "@/lib/ai/capabilities/node-call";
import { MINUTE_MS } from "@/lib/core/deadline";
import { failureOf, messageOf, StepError } from "@/lib/core/errors";
import { mayWriteOutside } from "@/lib/core/rehearsal";
import { engine } from "@/lib/engine/handle";
import { RUN_COLUMNS, toRun, type RunRow } from "@/lib/engine/records/run";
import { query } from "@/lib/engine/records/store";
import { prisma } from "@/lib/platform/db/client";
import type { Task } from "@/lib/platform/db/generated/client";
import { derivedId } from "@/lib/platform/ids";
import { EMAIL_REFUSED } from "@/lib/platform/mail/send-mail";
import { aboutRun, log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { isHeld } from "@/lib/projects/hold";
import type { TaskContent } from "@/lib/projects/task-store";
import { mailNotice, type Notice } from "./mail-notice";

const AT_ONCE = 200;
/** After this, a notice whose sender failed or died is due again. */
const CLAIM_MS = 5 * MINUTE_MS;

export async function sendTaskNotices(now = new Date()): Promise<void> {
  const due = await prisma().task.findMany({
    where: { noticeDueAt: { lte: now } },
    include: { wait: { select: { status: true, executionId: true } } },
    orderBy: { noticeDueAt: "asc" },
    take: AT_ONCE,
  });
  if (due.length === 0 || (await isHeld())) return;
  for (const { wait, ...task } of due) {
    const { id, noticeNumber, noticeDueAt, remindEveryMs } = task;
    const isOpen = wait.status === "open";
    const claimed = await prisma().task.updateMany({
      where: { id, noticeNumber, noticeDueAt },
      data: { noticeDueAt: isOpen ? new Date(now.getTime() + CLAIM_MS) : null },
    });
    if (!isOpen || claimed.count === 0) continue;
    if (!(await send(task, wait.executionId))) continue;
    await prisma().task.updateMany({
      where: { id, noticeNumber },
      data: {
        notice: "reminder",
        noticeNumber: noticeNumber + 1,
        noticeDueAt: remindEveryMs === null ? null : new Date(now.getTime() + remindEveryMs),
        reminders: { increment: task.notice === "reminder" ? 1 : 0 },
      },
    });
  }
}

/** False if it should be sent again once its claim is over. */
async function send(task: Task, executionId: string): Promise<boolean> {
  const text = `SELECT ${RUN_COLUMNS} FROM executions WHERE id = $1`;
  const [run] = (await query<RunRow>(text, [executionId])).map(toRun);
  if (!run || !mayWriteOutside(run.rehearsal)) return true;
  const { title } = JSON.parse(task.content) as TaskContent;
  const notice: Notice = {
    id: derivedId(task.id, "notice", task.noticeNumber),
    task,
    run,
    title: task.notice === "reminder" ? `Reminder: ${title}` : title,
    url: `${settings().url}/projects/${task.projectId}/tasks/${task.id}`,
  };
  await runNotifyWorkflow(notice).catch((error: unknown) => {
    if (!(error instanceof StepError)) throw error;
    log().warn(aboutRun(run), `A task's assignee was not told of it: ${messageOf(error)}`);
  });
  return mailNotice(notice).then(
    () => true,
    (error: unknown) => {
      const { code, message } = failureOf(error);
      log().warn(aboutRun(run), `A task could not be mailed: ${message}`);
      // Waiting for the mail server would hold up the reminders that the notify workflow can send.
      return code === EMAIL_REFUSED || task.notifyWorkflow !== null;
    },
  );
}

/** The step sends the first notice as its child. Later ones are runs of their own, so that the task's run stays parked. */
async function runNotifyWorkflow({ id, task, run, title, url }: Notice): Promise<void> {
  if (!task.notifyWorkflow || task.notice === "assigned") return;
  const { pin, links, input } = await admitCall(
    // Only a file in the input would need a checkpoint.
    { run, observe: (_name, read) => read({ idempotencyKey: id, deadline: Infinity }) },
    task.notifyWorkflow,
    { title, assignee: task.assignee, url },
  );
  const { projectId, user, subject, exemptFrom, keyId, timezone } = run;
  const origin = {
    projectId,
    user,
    subject,
    sourceId: run.id,
    exemptFrom,
    keyId,
    timezone,
    trigger: "task",
    requestHash: null,
  } as const;
  await engine().start({ ...origin, id, pin, links, input, fileIds: [], attachments: [] });
}
