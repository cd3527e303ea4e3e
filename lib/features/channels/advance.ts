// Takes a message as far as it can go now. Any step may be repeated, by any process.
import { RequestError } from "@/lib/core/errors";
import { isFinal } from "@/lib/core/run";
import { getConversation } from "@/lib/features/conversations/conversations";
import { sendMessage } from "@/lib/features/conversations/send";
import type { Turn } from "@/lib/features/conversations/views";
import { discardIfUnused } from "@/lib/files/stored/store";
import { uploadFile } from "@/lib/files/stored/upload";
import type { UserActor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import { Prisma, type Conversation } from "@/lib/platform/db/generated/client";
import { withClaim } from "@/lib/platform/in-flight/budget";
import { settings } from "@/lib/platform/settings/settings";
import type { Channel } from "./channel";
import type { Claim, Content } from "./claim";
import { findActors } from "./members";
import { Poster } from "./poster";
import { showTasks } from "./show-tasks";
import { answerWords, heldUpWords, openingWords, refusalWords, waitingWords } from "./wording";

interface Scene {
  claim: Claim;
  poster: Poster;
  conversation: Conversation;
  actor: UserActor;
  thread: string;
  /** Of the conversation, in Switchboard's own chat. */
  url: string;
}

/** Gives the id of the run, if it has just started one. */
export async function advance(channel: Channel, claim: Claim): Promise<string | void> {
  const { content, isBehind, isHeldUp } = claim.message;
  // A short wait needs no words, and the first message is the one that opens the direct thread.
  if (isBehind && !isHeldUp) return;
  const scene = await setScene(new Poster(channel, claim), claim);
  if (!scene) return claim.finish();
  try {
    return await (content ? start(scene, content) : follow(scene));
  } catch (error) {
    if (!(error instanceof RequestError) || mayPass(error)) throw error;
    await scene.poster.send("refusal", scene.thread, refusalWords(error));
    for (const id of content?.uploads ?? []) await discardIfUnused(id);
    await claim.finish();
    await deleteIfEmpty(scene.conversation.id);
  }
}

function mayPass({ status, code }: RequestError): boolean {
  return status === 503 || code === "queue_full";
}

/** Null if there is nobody left to answer. */
async function setScene(poster: Poster, claim: Claim): Promise<Scene | null> {
  const { conversationId: id, content } = claim.message;
  const conversation = await prisma().conversation.findUnique({ where: { id } });
  const [actor] = await findActors({ id: conversation?.userId ?? "" });
  if (!conversation || !actor) return null;
  const url = `${settings().url}/projects/${conversation.projectId}/chat/${id}`;
  let thread = conversation.key;
  // Any answer may rest on its user's memory, groups or data, so a shared thread gets a direct one.
  if (!thread) {
    const place = await poster.channel.directPlace(actor.email);
    if (!place) return null;
    thread = await poster.send("opening", place, openingWords(content?.text ?? ""));
    await prisma().conversation.updateMany({ where: { id }, data: { key: thread } });
  }
  return { claim, poster, conversation, actor, thread, url };
}

async function start(scene: Scene, content: Content): Promise<string | void> {
  const { claim, poster, conversation, actor } = scene;
  const { id, isBehind } = claim.message;
  if (isBehind) return holdBack(scene);
  for (const file of content.files.slice(content.uploads.length)) {
    const upload = await withClaim(conversation.projectId, () =>
      uploadFile(actor, conversation.projectId, () => poster.channel.download(file)),
    );
    content.uploads.push(upload.id);
    await claim.save({ content });
  }
  const { text: message, uploads: attachments, timezone } = content;
  const body = { conversation_id: conversation.id, message, attachments, timezone };
  try {
    const sent = await sendMessage(actor, conversation.workflowId, body, "chat", id);
    await claim.save({ executionId: sent.execution_id, content: Prisma.DbNull });
    return sent.execution_id;
  } catch (error) {
    if (error instanceof RequestError && error.code === "turn_in_progress") return holdBack(scene);
    throw error;
  }
}

async function holdBack({ claim, poster, thread, url }: Scene): Promise<void> {
  if (claim.message.isHeldUp) await poster.send("held up", thread, heldUpWords(url));
}

/** Reads the turn as its user, so somebody who has lost access meanwhile is not given the answer. */
async function follow({ claim, poster, conversation, actor, thread, url }: Scene): Promise<void> {
  const readTurn = async (): Promise<Turn | undefined> => {
    const { turns } = await getConversation(actor, conversation.id);
    return turns.find(({ execution_id }) => execution_id === claim.message.executionId);
  };
  const turn = await readTurn();
  if (!turn) return claim.finish();
  const asking = { projectId: conversation.projectId, rootId: turn.execution_id, actor, thread };
  if (isFinal(turn.status)) {
    await poster.send("answer", thread, answerWords(turn, url));
    // A button that is left over only says that its task is closed.
    await showTasks(poster, asking).catch(() => {});
    return claim.finish();
  }
  const isAsked = await showTasks(poster, asking);
  if (turn.status !== "waiting" || isAsked) return;
  // Its user may have answered their own task since the turn was read.
  const latest = await readTurn();
  if (latest?.status === "waiting") await poster.send("waiting", thread, waitingWords(latest, url));
}

/** It would name a workflow that may be closed to its user. The lock lets a message that is being stored count. */
async function deleteIfEmpty(id: string): Promise<void> {
  await prisma().$transaction([
    prisma().$executeRaw`SELECT FROM conversations WHERE id = ${id} FOR UPDATE`,
    prisma().conversation.deleteMany({
      where: { id, turns: { none: {} }, channelMessages: { none: {} } },
    }),
  ]);
}
