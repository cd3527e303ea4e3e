import { z } from "zod";
import { pageSchemaOf } from "@/lib/core/view-schemas";
import {
  createConversation,
  createSchema,
  deleteConversation,
  filterSchema,
  getConversation,
  listConversations,
  renameConversation,
  renameSchema,
} from "@/lib/features/conversations/conversations";
import { messageSchema, sendMessage } from "@/lib/features/conversations/send";
import {
  chatWorkflowSchema,
  conversationDetailSchema,
  conversationSummarySchema,
} from "@/lib/features/conversations/views";
import { listChatWorkflows } from "@/lib/features/conversations/workflows";
import { embedOf } from "@/lib/platform/access/actor";
import { byName } from "../paging";
import { idempotencyKeyOf } from "../request";
import { listRoute, route, type Route } from "../route";

export const conversationRoutes: Route[] = [
  listRoute("GET /projects/{id}/chat-workflows", {
    id: "listChatWorkflows",
    summary: "List the workflows that are open to chat",
    access: "member",
    item: chatWorkflowSchema,
    order: byName,
    handle: ({ actor, id }) => listChatWorkflows(actor, id),
  }),
  route("GET /projects/{id}/conversations", {
    id: "listConversations",
    summary: "List conversations",
    access: "member",
    query: filterSchema,
    reply: pageSchemaOf(conversationSummarySchema),
    handle: ({ actor, id, query }) => listConversations(actor, id, query),
  }),
  route("POST /workflows/{id}/conversations", {
    id: "createConversation",
    summary: "Begin an empty conversation",
    access: "member",
    body: createSchema,
    status: 201,
    reply: conversationDetailSchema,
    handle: ({ actor, id, body }) => createConversation(actor, id, body),
  }),
  route("POST /workflows/{id}/messages", {
    id: "sendMessage",
    summary: "Send a message, which starts a run",
    description: "Without a `conversation_id`, it begins a conversation.",
    access: "member",
    body: messageSchema,
    status: 201,
    reply: z.object({ conversation_id: z.string(), execution_id: z.string() }),
    handle: ({ actor, id, body, request }) => {
      const trigger = embedOf(actor) ? "chat" : "api";
      return sendMessage(actor, id, body, trigger, idempotencyKeyOf(request), request.signal);
    },
  }),
  route("GET /conversations/{id}", {
    id: "getConversation",
    summary: "Read a conversation and its turns",
    access: "member",
    reply: conversationDetailSchema,
    handle: ({ actor, id }) => getConversation(actor, id),
  }),
  route("PATCH /conversations/{id}", {
    id: "renameConversation",
    summary: "Rename a conversation",
    access: "member",
    alsoPut: true,
    body: renameSchema,
    reply: conversationSummarySchema,
    handle: ({ actor, id, body }) => renameConversation(actor, id, body),
  }),
  route("DELETE /conversations/{id}", {
    id: "deleteConversation",
    summary: "Delete a conversation",
    access: "member",
    handle: ({ actor, id }) => deleteConversation(actor, id),
  }),
];
