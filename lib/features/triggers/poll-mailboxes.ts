// A message's run has an id that comes from the message, and the cursor moves on only after that run
// is stored. So a process may die at any point, and two may read one mailbox at once.
import PQueue from "p-queue";
import { MINUTE_MS } from "@/lib/core/deadline";
import { messageOf } from "@/lib/core/errors";
import type { EmailTrigger } from "@/lib/core/workflow/email-trigger";
import { prisma } from "@/lib/platform/db/client";
import type { Trigger } from "@/lib/platform/db/generated/client";
import { withServerCredential } from "@/lib/platform/egress/server-credential";
import { log } from "@/lib/platform/settings/log";
import { isHeld } from "@/lib/projects/hold";
import { withMailbox } from "./mailbox";
import { skipColumns } from "./start-run";
import { publishedOf } from "./sync";
import { takeMessage } from "./take-message";

const MAILBOXES_AT_ONCE = 10;
const LONGEST_POLL_MS = 10 * MINUTE_MS;
const UNREAD = "The mailbox could not be read.";

interface Cursor {
  /** Where `uid` counts. In any other place, reading begins with what arrived after `since`. */
  place: string;
  /** The last message that was dealt with. */
  uid: number;
  since: number;
}

type Row = Trigger & { workflow: { projectId: string } };

/** One process's polls. A slow mailbox holds up no other. */
export class MailboxPoller {
  private readonly queue = new PQueue({ concurrency: MAILBOXES_AT_ONCE });
  private readonly reading = new Set<string>();
  private readonly stopping = new AbortController();

  readonly startDue = async (now = new Date()): Promise<void> => {
    const due = await prisma().trigger.findMany({
      where: { pollAt: { lte: now } },
      include: { workflow: { select: { projectId: true } } },
    });
    if (due.length === 0 || (await isHeld())) return;
    for (const row of due) {
      const name = `${row.workflowId} ${row.id}`;
      if (this.reading.has(name)) continue;
      this.reading.add(name);
      void this.queue
        .add(() => poll(row, this.stopping.signal))
        .catch((error: unknown) => log().warn(`Could not read a mailbox: ${messageOf(error)}`))
        .finally(() => this.reading.delete(name));
    }
  };

  readonly stop = (): void => this.stopping.abort();
}

async function poll(row: Row, stopping: AbortSignal): Promise<void> {
  const { workflowId, id, pollAt, published } = row;
  const trigger = publishedOf(row);
  if (trigger?.type !== "email" || !pollAt || stopping.aborted) return;
  // It is first due at the moment that it goes live.
  const first: Cursor = { place: "", uid: 0, since: pollAt.getTime() };
  const cursor = row.cursor ?? JSON.stringify(first);
  const { count } = await prisma().trigger.updateMany({
    where: { workflowId, id, pollAt, published, cursor: row.cursor },
    data: { cursor, pollAt: new Date(Date.now() + trigger.every_seconds * 1000) },
  });
  if (count === 0) return;
  try {
    const signal = AbortSignal.any([stopping, AbortSignal.timeout(LONGEST_POLL_MS)]);
    await readNew(row, trigger, cursor, signal);
    if (!row.skipReason?.startsWith(UNREAD)) return;
    const where = { workflowId, id, skipReason: row.skipReason };
    await prisma().trigger.updateMany({ where, data: { skippedAt: null, skipReason: null } });
  } catch (error) {
    if (stopping.aborted) return;
    const data = skipColumns(new Date(), `${UNREAD} ${messageOf(error)}`);
    await prisma().trigger.updateMany({ where: { workflowId, id }, data });
    if (!row.skipReason?.startsWith(UNREAD)) throw error;
  }
}

function readNew(
  row: Row,
  trigger: EmailTrigger,
  stored: string,
  signal: AbortSignal,
): Promise<void> {
  const {
    workflowId,
    id,
    workflow: { projectId },
  } = row;
  const startedAt = Date.now();

  /** False if the trigger is no longer live, or another process has got ahead. */
  async function save(cursor: Cursor, more: Partial<Trigger> = {}): Promise<boolean> {
    const where = { workflowId, id, cursor: stored };
    stored = JSON.stringify(cursor);
    const saved = await prisma().trigger.updateManyAndReturn({
      where,
      data: { ...more, cursor: stored },
    });
    return Boolean(saved[0]?.pollAt) && !signal.aborted;
  }

  return withServerCredential(projectId, trigger.credential, ["imap"], ({ server }) =>
    withMailbox(server, trigger.mailbox, signal, async (mailbox) => {
      const before = JSON.parse(stored) as Cursor;
      const { since } = before;
      const place = JSON.stringify([server.host, server.user, trigger.mailbox, mailbox.validity]);
      let last = place === before.place ? before.uid : await mailbox.lastUidBefore(since);
      for (const uid of await mailbox.uidsAfter(last)) {
        const source = { projectId, mailbox, uid, place, secrets: [server.password], signal };
        const outcome = await takeMessage(row, source);
        last = uid;
        if (!(await save({ place, uid, since }, outcome))) return;
      }
      await save({ place, uid: last, since: startedAt });
    }),
  );
}
