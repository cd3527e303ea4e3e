// Stores a message before the service is told that it arrived. Its id comes from the service's, so a
// repeat, in this process or any other, stores nothing.
import { storableText } from "@/lib/core/json";
import { isTimeZone } from "@/lib/core/workflow/cron";
import type { UserActor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import type { Channel as ChannelRow, Prisma } from "@/lib/platform/db/generated/client";
import { derivedId } from "@/lib/platform/ids";
import type { Incoming } from "./channel";
import type { Content } from "./claim";
import { findMember, wordsForStranger } from "./members";

const MOST_UNANSWERED = 20;

type NewMessage = Pick<Prisma.ChannelMessageCreateManyInput, "id" | "channelId" | "sentAt">;

export async function receive(row: ChannelRow, incoming: Incoming): Promise<void> {
  const { sender, text, files, sentAt } = incoming;
  const message = { id: derivedId(row.id, incoming.id), channelId: row.id, sentAt };
  const refuse = (reason: string): Promise<void> => refuseOnce(message, incoming, reason);
  const actor = await findMember(row.projectId, sender);
  if (!actor) return refuse(wordsForStranger(sender));
  if (!text && files.length === 0) return refuse("Write your question in the same message.");
  const { workflowId } = (await prisma().channel.findUnique({ where: { id: row.id } })) ?? {};
  if (!workflowId)
    return refuse("No workflow answers here at present. An admin can choose one in Settings.");

  const conversation = await conversationOf(row, workflowId, actor, incoming);
  const conversationId = conversation.id;
  if ((await prisma().channelMessage.count({ where: { conversationId } })) >= MOST_UNANSWERED)
    return refuse(`${MOST_UNANSWERED} of your messages in this thread still wait for an answer.`);
  const timezone = sender?.timezone && isTimeZone(sender.timezone) ? sender.timezone : undefined;
  const content: Content = { text: storableText(text), files, uploads: [], timezone };
  const isNew = await prisma().$transaction(async (transaction) => {
    if (!(await store(message, transaction))) return false;
    await transaction.conversation.createMany({ data: conversation, skipDuplicates: true });
    const data = { conversationId, content };
    await transaction.channelMessage.update({ where: { id: message.id }, data });
    return true;
  });
  // The answer does not depend on it.
  if (isNew) incoming.acknowledge().catch(() => {});
}

async function store(
  data: NewMessage,
  transaction: Prisma.TransactionClient = prisma(),
): Promise<boolean> {
  return (await transaction.channelMessage.createMany({ data, skipDuplicates: true })).count > 0;
}

/** Keeps nothing of the message or its sender. */
async function refuseOnce(message: NewMessage, incoming: Incoming, reason: string): Promise<void> {
  if (!(await store(message))) return;
  await incoming.tell(reason).catch(async (error: unknown) => {
    await prisma().channelMessage.deleteMany({ where: { id: message.id } });
    throw error;
  });
}

/**
 * Each person has a conversation of their own in a thread. Its `key` is the direct thread in which it is
 * answered, so one that began in a shared thread goes on in either.
 */
async function conversationOf(
  { projectId, identity }: ChannelRow,
  workflowId: string,
  actor: UserActor,
  { thread, isDirect }: Incoming,
): Promise<Prisma.ConversationCreateManyInput> {
  const owned = { projectId, workflowId, userKind: "member", userId: actor.id };
  const key = isDirect ? thread : null;
  const found = key && (await prisma().conversation.findFirst({ where: { ...owned, key } }));
  const id = found ? found.id : derivedId(workflowId, "channel", identity, actor.id, thread);
  return { id, ...owned, key, title: "" };
}
