import { z } from "zod";
import { RequestError } from "@/lib/core/errors";
import { getSnippets } from "@/lib/features/snippets/snippets";
import { snippetsSchema } from "@/lib/features/snippets/views";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { errorReply as mcpErrorReply, errorSchema as mcpErrorSchema } from "../mcp/errors";
import { chatRequestSchema } from "../openai/chat-request";
import { completeChat } from "../openai/complete";
import { completionSchema } from "../openai/completion";
import { errorSchema, thrownReply } from "../openai/errors";
import { getModel, listModels, modelSchema } from "../openai/models";
import { refusalOf } from "../refusal";
import { jsonBody } from "../request";
import { route, type Protocol, type Route } from "../route";

const openAi: Protocol = { errors: errorSchema, refuse: thrownReply };

const mcp: Protocol = {
  errors: mcpErrorSchema,
  refuse: (thrown) => mcpErrorReply(refusalOf(thrown)),
};

const mcpMessageSchema = z.looseObject({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.int()]).optional(),
  method: z.string(),
  params: z.looseObject({}).optional(),
});

export const protocolRoutes: Route[] = [
  route("GET /projects/{id}/openai/models", {
    id: "listOpenAiModels",
    summary: "List the published workflows that take a message, as OpenAI models",
    access: "member",
    reply: z.object({ object: z.literal("list"), data: z.array(modelSchema) }),
    protocol: openAi,
    handle: async ({ actor, id }) => ({
      object: "list" as const,
      data: await listModels(actor, id),
    }),
  }),
  route("GET /projects/{id}/openai/models/{slug}", {
    id: "getOpenAiModel",
    summary: "Read one workflow as an OpenAI model",
    access: "member",
    reply: modelSchema,
    protocol: openAi,
    handle: ({ actor, id, slug }) => getModel(actor, id, slug),
  }),
  route("POST /projects/{id}/openai/chat/completions", {
    id: "createChatCompletion",
    summary: "Run a workflow as an OpenAI chat completion",
    description:
      "`model` is the workflow's slug. The reply is held until the run is final or waits for a person. A run that fails is a 424.",
    access: "member",
    body: chatRequestSchema,
    reply: completionSchema,
    otherReplies: ["text/event-stream"],
    protocol: openAi,
    handle: ({ actor, id, request }) => completeChat(actor, id, request, () => jsonBody(request)),
  }),
  route("POST /projects/{id}/mcp", {
    id: "sendMcpMessage",
    summary: "Speak MCP over Streamable HTTP, with each published workflow as a tool",
    description:
      "`Accept` must list both `application/json` and `text/event-stream`. A notification is answered with 202.",
    access: "member",
    body: mcpMessageSchema,
    otherReplies: ["text/event-stream"],
    otherStatuses: [202],
    protocol: mcp,
    handle: async ({ actor, id, request }) => {
      const { answerMcp } = await import("../mcp/server");
      return answerMcp(actor, id, request, () => jsonBody(request));
    },
  }),
  route("POST /projects/{id}/author/mcp", {
    id: "sendAuthorMcpMessage",
    summary: "Speak MCP over Streamable HTTP, with tools that build and test drafts",
    description:
      "The tools are those of the editor's author. An edit is saved to the draft at once. None of them publishes.",
    access: "builder",
    body: mcpMessageSchema,
    otherReplies: ["text/event-stream"],
    otherStatuses: [202],
    protocol: mcp,
    handle: async ({ actor, id, request }) => {
      const { answerAuthorMcp } = await import("../mcp/author-server");
      return answerAuthorMcp(actor, id, request, () => jsonBody(request));
    },
  }),
  route("GET /workflows/{id}/snippets", {
    id: "getSnippets",
    summary: "Get code that calls the published version",
    access: "member",
    reply: snippetsSchema,
    handle: ({ actor, id }) => getSnippets(actor, id),
  }),
];

/** What else is sent to those addresses. These are not in the OpenAPI document. */
export const protocolFallbacks: Route[] = [
  route("ALL /projects/{id}/openai/*", {
    id: "refuseOpenAiAddress",
    summary: "Say which addresses there are",
    access: "any_key",
    protocol: openAi,
    handle: async ({ request: { method, url } }) => {
      const message = `There is no route ${method} ${new URL(url).pathname}. This address takes GET /models and POST /chat/completions.`;
      throw new RequestError(404, "unknown_url", message);
    },
  }),
  ...(["ALL /projects/{id}/mcp", "ALL /projects/{id}/author/mcp"] as const).map((address) =>
    route(address, {
      id: "refuseMcpMethod",
      summary: "Say that only POST is taken",
      access: "member",
      protocol: mcp,
      handle: async ({ actor, id }) => {
        await authorizeProject(actor, id, "member");
        const message = "This MCP server keeps no sessions or open streams. It takes POST.";
        return mcpErrorReply({ status: 405, code: "method_not_allowed", message });
      },
    }),
  ),
];
