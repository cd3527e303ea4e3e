import { z } from "zod";
import { snippetsSchema } from "@/lib/features/snippets/views";
import { errorSchema as mcpErrorSchema } from "../mcp/errors";
import { chatRequestSchema } from "../openai/chat-request";
import { completionSchema } from "../openai/completion";
import { errorSchema } from "../openai/errors";
import { modelSchema } from "../openai/models";
import type { Operation } from "./operation";

export const protocolOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/projects/{id}/openai/models",
    id: "listOpenAiModels",
    summary: "List the published workflows that take a message, as OpenAI models",
    access: "member",
    reply: z.object({ object: z.literal("list"), data: z.array(modelSchema) }),
    errors: errorSchema,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/openai/models/{slug}",
    id: "getOpenAiModel",
    summary: "Read one workflow as an OpenAI model",
    access: "member",
    reply: modelSchema,
    errors: errorSchema,
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/openai/chat/completions",
    id: "createChatCompletion",
    summary: "Run a workflow as an OpenAI chat completion",
    description:
      "`model` is the workflow's slug. The reply is held until the run is final or waits for a person. A run that fails is a 424.",
    access: "member",
    body: chatRequestSchema,
    reply: completionSchema,
    otherReplies: ["text/event-stream"],
    errors: errorSchema,
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/mcp",
    id: "sendMcpMessage",
    summary: "Speak MCP over Streamable HTTP, with each published workflow as a tool",
    description:
      "`Accept` must list both `application/json` and `text/event-stream`. A notification is answered with 202.",
    access: "member",
    body: z.looseObject({
      jsonrpc: z.literal("2.0"),
      id: z.union([z.string(), z.int()]).optional(),
      method: z.string(),
      params: z.looseObject({}).optional(),
    }),
    otherReplies: ["text/event-stream"],
    otherStatuses: [202],
    errors: mcpErrorSchema,
  },
  {
    method: "GET",
    path: "/api/v1/workflows/{id}/snippets",
    id: "getSnippets",
    summary: "Get code that calls the published version",
    access: "member",
    reply: snippetsSchema,
  },
];
