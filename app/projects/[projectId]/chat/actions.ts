"use server";

import { action, startingAction } from "@/app/action";
import { browserTimeZone } from "@/app/time-zone";
import type { MessageRequest } from "@/components/chat/chat-setting";
import {
  deleteConversation,
  getConversation,
  renameConversation,
} from "@/lib/features/conversations/conversations";
import { sendMessage } from "@/lib/features/conversations/send";

export const sendMessageAction = startingAction(
  async (actor, key, workflowId: string, request: MessageRequest) => {
    const trigger = request.draft ? "editor" : "chat";
    const body = { ...request, timezone: await browserTimeZone() };
    const sent = await sendMessage(actor, workflowId, body, trigger, key);
    return getConversation(actor, sent.conversation_id);
  },
);

export const renameConversationAction = action((actor, conversationId: string, title: string) =>
  renameConversation(actor, conversationId, { title }),
);

export const deleteConversationAction = action((actor, conversationId: string) =>
  deleteConversation(actor, conversationId),
);
