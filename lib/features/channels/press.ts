// A button names a task or a run, and proves nothing: whoever presses it is judged as they are in the pages.
import { notFound, RequestError } from "@/lib/core/errors";
import type { Feedback } from "@/lib/core/execution-views";
import { LONGEST_COMMENT, RATINGS } from "@/lib/core/run";
import { setFeedback } from "@/lib/features/feedback/feedback";
import { completeTask } from "@/lib/features/tasks/complete";
import { getTask } from "@/lib/features/tasks/read";
import type { UserActor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import type { Press, Reaction } from "./channel";
import { findMember, wordsForStranger } from "./members";

const ASK_WHY = {
  title: "Not helpful",
  label: "What was wrong?",
  hint: "Your rating is saved. A comment is optional.",
  maxLength: LONGEST_COMMENT,
};

/** A channel vouches for people in its own project only. */
export async function press(projectId: string, { sender, value, text }: Press): Promise<Reaction> {
  const actor = await findMember(projectId, sender);
  if (!actor) return { say: wordsForStranger(sender) };
  const [verb = "", id = ""] = value.split(" ");
  const rating = RATINGS.find((it) => it === verb);
  try {
    if (rating) return await rate(actor, projectId, id, { rating, comment: text ?? null });
    return await decide(actor, projectId, id, verb);
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    return { say: error.status === 404 ? "This is not yours to answer." : error.message };
  }
}

async function decide(
  actor: UserActor,
  projectId: string,
  id: string,
  decision: string,
): Promise<Reaction> {
  if ((await getTask(actor, id)).project_id !== projectId) throw notFound("task");
  await completeTask(actor, id, { decision });
  return {};
}

/** A thumb alone keeps the comment that is there. */
async function rate(
  actor: UserActor,
  projectId: string,
  id: string,
  { rating, comment }: Feedback,
): Promise<Reaction> {
  const where = { id, projectId, userKind: "member", userId: actor.id };
  const run = await prisma().execution.findFirst({ where, select: { feedback: true } });
  if (!run) return { say: "This answer is not yours, or is no longer kept." };
  await setFeedback(actor, id, { rating, comment: comment ?? run.feedback?.comment });
  return rating === "down" && comment === null ? { ask: ASK_WHY } : { say: "Thank you." };
}
