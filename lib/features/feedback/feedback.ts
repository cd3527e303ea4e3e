import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import type { Feedback } from "@/lib/core/execution-views";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { LONGEST_COMMENT, RATINGS } from "@/lib/core/run";
import { authorizeExecution } from "@/lib/features/executions/read";
import type { Actor } from "@/lib/platform/access/actor";
import { maySee } from "@/lib/platform/access/ownership";
import { database, prisma } from "@/lib/platform/db/client";

export const feedbackRequestSchema = closedObject({
  rating: z.enum(RATINGS),
  comment: plainText(LONGEST_COMMENT).trim().nullish(),
});

/** It takes the place of the run's earlier feedback, comment and all. */
export async function setFeedback(actor: Actor, id: string, body: unknown): Promise<Feedback> {
  await authorizeRating(actor, id);
  return storeFeedback(id, body);
}

export async function deleteFeedback(actor: Actor, id: string): Promise<void> {
  await authorizeRating(actor, id);
  await removeFeedback(id);
}

/** For a channel that has checked by itself that the run's user is speaking. */
export async function storeFeedback(id: string, body: unknown): Promise<Feedback> {
  const { rating, comment } = parseRequest(feedbackRequestSchema, body);
  const { rows } = await database().pool.query<Feedback>(
    `INSERT INTO feedback (execution_id, project_id, rating, comment, updated_at)
     SELECT id, project_id, $2, $3, now() FROM executions WHERE id = $1 AND finished_at IS NOT NULL
     FOR KEY SHARE
     ON CONFLICT (execution_id) DO UPDATE
       SET rating = excluded.rating, comment = excluded.comment, updated_at = excluded.updated_at
     RETURNING rating, comment`,
    [id, rating, comment || null],
  );
  if (rows[0]) return rows[0];
  if (!(await prisma().execution.count({ where: { id } }))) throw notFound("execution");
  throw new RequestError(409, "not_finished", "The run has not ended. Rate it when it has.");
}

export async function removeFeedback(id: string): Promise<void> {
  await prisma().feedback.deleteMany({ where: { executionId: id } });
}

/** A run has one rating, so a person who only looks at it may not give one. A key speaks for its users. */
async function authorizeRating(actor: Actor, id: string): Promise<void> {
  const { role } = await authorizeExecution(actor, id);
  const select = { userKind: true, userId: true, keyId: true } as const;
  const run = await prisma().execution.findUnique({ where: { id }, select });
  if (!run) throw notFound("execution");
  if (maySee(actor, actor.kind === "user" ? "member" : role, run)) return;
  throw new RequestError(403, "forbidden", "Only whoever started a run may rate it.");
}
