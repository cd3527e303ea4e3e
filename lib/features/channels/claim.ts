// One process at a time works on a message. Its claim runs out unless it is renewed, and every write names it.
import { randomUUID } from "node:crypto";
import { MINUTE_MS } from "@/lib/core/deadline";
import { database, prisma } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { settings } from "@/lib/platform/settings/settings";
import { IS_SET_ASIDE } from "@/lib/projects/waiting-turns";
import { ChannelError } from "./channel";

const LONGEST_PAUSE_MS = 5 * MINUTE_MS;
/** About a day of tries. */
const MOST_FAILURES = 300;
/** Slack repeats an event for a day at most. */
const REMEMBERED_MS = 48 * 60 * MINUTE_MS;

/** `uploads` are the ids of those of its `files` that have been fetched. */
export type Content = { text: string; files: string[]; uploads: string[]; timezone?: string };

/** A post with no `message` was tried, and may or may not have arrived. */
export type Posted = { triedAt: number; message?: string; version?: string };

export interface Message {
  id: string;
  conversationId: string;
  content: Content | null;
  executionId: string | null;
  posts: Record<string, Posted>;
  failures: number;
  /** Changes whenever there may be something to do. */
  mark: string;
  /** An earlier message has to be answered first. */
  isBehind: boolean;
  /** The conversation's last turn waits for a person or a time. */
  isHeldUp: boolean;
}

// `e` is its run or, until it has one, the conversation's last.
const CLAIM = `
  WITH ready AS (
    SELECT m.id, state.*, queue.is_behind, e.status FROM channel_messages m
    LEFT JOIN executions e ON e.id = coalesce(m.execution_id,
      (SELECT execution_id FROM turns WHERE conversation_id = m.conversation_id ORDER BY position DESC LIMIT 1)),
    LATERAL (SELECT m.execution_id IS NULL AND EXISTS (
      SELECT FROM channel_messages earlier LEFT JOIN executions e ON e.id = earlier.execution_id
      WHERE earlier.conversation_id = m.conversation_id AND NOT ${IS_SET_ASIDE}
        AND (earlier.sent_at, earlier.id) < (m.sent_at, m.id)) AS is_behind) queue,
    LATERAL (SELECT md5(concat(m.execution_id, queue.is_behind, e.id, e.status, (
      SELECT string_agg(concat(tasks.id, waits.status, tasks.assignee), '' ORDER BY tasks.id)
      FROM executions below JOIN waits ON waits.execution_id = below.id JOIN tasks ON tasks.id = waits.id
      WHERE below.root_id = e.id))) AS mark) state
    WHERE m.channel_id = $1 AND m.conversation_id IS NOT NULL AND m.due_at <= $2 AND m.seen <> state.mark
    ORDER BY m.sent_at LIMIT $3 FOR UPDATE OF m SKIP LOCKED)
  UPDATE channel_messages m SET claim = $4, due_at = $5, seen = '' FROM ready WHERE m.id = ready.id
  RETURNING m.id, conversation_id AS "conversationId", content, execution_id AS "executionId", posts, failures,
    mark, is_behind AS "isBehind", coalesce(ready.status = 'waiting', false) AS "isHeldUp"`;

function endOfClaim(): Date {
  return new Date(Date.now() + settings().intervals.death);
}

export async function claimMessages(channelId: string, most: number): Promise<Claim[]> {
  const token = randomUUID();
  const values = [channelId, new Date(), most, token, endOfClaim()];
  const { rows } = await database().pool.query<Message>(CLAIM, values);
  return rows.map((message) => new Claim(channelId, message, token));
}

/** Another process has taken the message over, or it has been deleted. */
class LostClaim extends Error {}

export class Claim {
  constructor(
    private readonly channelId: string,
    readonly message: Message,
    private readonly token: string,
  ) {}

  /** After a failure, the message is due again later. */
  async hold<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    const { heartbeat, sweep } = settings().intervals;
    const renewal = setInterval(() => void this.save({}).catch(() => {}), heartbeat);
    try {
      const result = await work();
      await this.write({ claim: null, dueAt: new Date(), seen: this.message.mark, failures: 0 });
      return result;
    } catch (error) {
      if (error instanceof LostClaim) return undefined;
      const failures = this.message.failures + 1;
      const pauseMs = Math.max(
        Math.min(sweep * 2 ** (failures - 1), LONGEST_PAUSE_MS),
        error instanceof ChannelError ? error.retryAfterMs : 0,
      );
      if (failures >= MOST_FAILURES) await this.finish();
      else await this.write({ claim: null, dueAt: new Date(Date.now() + pauseMs), failures });
      throw error;
    } finally {
      clearInterval(renewal);
    }
  }

  /** Also renews the claim, and throws if it is lost. */
  async save(data: Prisma.ChannelMessageUpdateManyMutationInput): Promise<void> {
    if (!(await this.write({ ...data, dueAt: endOfClaim() }))) throw new LostClaim();
  }

  /** Leaves only the message's id. */
  async finish(): Promise<void> {
    const nothing = { conversationId: null, executionId: null, content: Prisma.DbNull };
    await this.write({ ...nothing, posts: {}, claim: null });
    const sentAt = { lt: new Date(Date.now() - REMEMBERED_MS) };
    await prisma().channelMessage.deleteMany({
      where: { channelId: this.channelId, conversationId: null, sentAt },
    });
  }

  private async write(data: Prisma.ChannelMessageUncheckedUpdateManyInput): Promise<boolean> {
    const where = { id: this.message.id, claim: this.token };
    return (await prisma().channelMessage.updateMany({ where, data })).count > 0;
  }
}
