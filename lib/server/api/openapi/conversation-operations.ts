import { z } from "zod";
import {
  createSchema,
  filterSchema,
  renameSchema,
} from "@/lib/features/conversations/conversations";
import { messageSchema } from "@/lib/features/conversations/send";
import {
  chatWorkflowSchema,
  conversationDetailSchema,
  conversationSummarySchema,
} from "@/lib/features/conversations/views";
import { pageQuerySchema } from "../paging";
import { listOf } from "./lists";
import { withPut, type Operation } from "./operation";

export const conversationOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/projects/{id}/chat-workflows",
    id: "listChatWorkflows",
    summary: "List the workflows that are open to chat",
    access: "member",
    query: pageQuerySchema,
    reply: listOf(chatWorkflowSchema),
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/conversations",
    id: "listConversations",
    summary: "List conversations",
    access: "member",
    query: filterSchema,
    reply: listOf(conversationSummarySchema),
  },
  {
    method: "POST",
    path: "/api/v1/workflows/{id}/conversations",
    id: "createConversation",
    summary: "Begin an empty conversation",
    access: "member",
    body: createSchema,
    status: 201,
    reply: conversationDetailSchema,
  },
  {
    method: "POST",
    path: "/api/v1/workflows/{id}/messages",
    id: "sendMessage",
    summary: "Send a message, which starts a run",
    access: "member",
    description: "Without a `conversation_id`, it begins a conversation.",
    body: messageSchema,
    status: 201,
    reply: z.object({ conversation_id: z.string(), execution_id: z.string() }),
  },
  {
    method: "GET",
    path: "/api/v1/conversations/{id}",
    id: "getConversation",
    summary: "Read a conversation and its turns",
    access: "member",
    reply: conversationDetailSchema,
  },
  ...withPut({
    method: "PATCH",
    path: "/api/v1/conversations/{id}",
    id: "renameConversation",
    summary: "Rename a conversation",
    access: "member",
    body: renameSchema,
    reply: conversationSummarySchema,
  }),
  {
    method: "DELETE",
    path: "/api/v1/conversations/{id}",
    id: "deleteConversation",
    summary: "Delete a conversation",
    access: "member",
    status: 204,
  },
];
