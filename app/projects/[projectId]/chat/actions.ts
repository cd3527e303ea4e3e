"use server";

import { runAction } from "@/app/action";
import { browserTimeZone } from "@/app/time-zone";
import type { ActionResult } from "@/components/api";
import type { MessageRequest } from "@/components/chat/chat-setting";
import {
  deleteConversation,
  getConversation,
  renameConversation,
} from "@/lib/features/conversations/conversations";
import { sendMessage } from "@/lib/features/conversations/send";
import type { ConversationDetail, ConversationSummary } from "@/lib/features/conversations/views";

export async function sendMessageAction(
  workflowId: string,
  request: MessageRequest,
): Promise<ActionResult<ConversationDetail>> {
  return runAction(async (actor) => {
    const body = { ...request, timezone: await browserTimeZone() };
    const sent = await sendMessage(actor, workflowId, body, request.draft ? "editor" : "chat");
    return getConversation(actor, sent.conversation_id);
  });
}

export async function renameConversationAction(
  conversationId: string,
  title: string,
): Promise<ActionResult<ConversationSummary>> {
  return runAction((actor) => renameConversation(actor, conversationId, { title }));
}

export async function deleteConversationAction(
  conversationId: string,
): Promise<ActionResult<void>> {
  return runAction((actor) => deleteConversation(actor, conversationId));
}
