"use server";

import type { Stubs } from "@/lib/core/run";
import {
  deleteConversation,
  getConversation,
  renameConversation,
} from "@/lib/features/conversations/conversations";
import { sendMessage } from "@/lib/features/conversations/send";
import { action, startingAction } from "./action";
import { browserTimeZone } from "./time-zone";

export interface MessageRequest {
  /** For a run of the draft. */
  pinned_outputs?: Stubs;
  conversation_id?: string;
  message: string;
  /** File ids. */
  attachments: string[];
  draft?: boolean;
}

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
