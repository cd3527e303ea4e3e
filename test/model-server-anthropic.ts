// How the scripted server reads a request to Anthropic's Messages API, and what it refuses.
import { createHash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import type { ChatBody, ChatMessage } from "./model-server-rules";

export interface Block {
  type: string;
  text?: string;
  id?: string;
  tool_use_id?: string;
  name?: string;
  content?: string;
  thinking?: string;
  signature?: string;
  source?: { type: string; media_type: string; data: string };
  [field: string]: unknown;
}

export interface AnthropicBody {
  model: string;
  max_tokens?: number;
  system?: Block[];
  messages: { role: string; content: Block[] }[];
  tools?: { name: string; description?: string; input_schema: Record<string, unknown> }[];
  tool_choice?: { type: string };
  output_config?: { format?: { type: string; schema: Record<string, unknown> } };
  [field: string]: unknown;
}

const FIELDS =
  "model max_tokens system messages tools tool_choice output_config stream temperature thinking metadata".split(
    " ",
  );
const NOT_IN_OUTPUT =
  /"(minimum|maximum|exclusiveM\w+|multipleOf|minLength|maxLength|maxItems|oneOf)":/;
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;

/** Stands in for a signature: it fits only this thinking, after this prompt, tools and messages. */
export function signatureOf(thinking: string, body: AnthropicBody, messageCount: number): string {
  const prefix = [thinking, body.system, body.tools, body.messages.slice(0, messageCount)];
  const text = JSON.stringify(prefix, (key, value) =>
    key === "cache_control" ? undefined : value,
  );
  return createHash("sha256").update(text).digest("base64");
}

export function anthropicAsChat(body: AnthropicBody): ChatBody {
  const { system = [], messages = [], tools, tool_choice, output_config, ...rest } = body;
  const schema = output_config?.format?.schema;
  return {
    ...rest,
    messages: [{ role: "system", content: system }, ...messages].flatMap(chatMessages),
    stream_options: { include_usage: true },
    ...(tools && {
      tools: tools.map(({ name, description, input_schema: parameters }) => ({
        type: "function",
        function: { name, description, parameters },
      })),
    }),
    ...(tool_choice && { tool_choice: tool_choice.type }),
    ...(schema && {
      response_format: {
        type: "json_schema",
        json_schema: { name: "output", schema, strict: true },
      },
    }),
  };
}

function chatMessages({ role, content }: { role: string; content: Block[] }): ChatMessage[] {
  const ofType = (type: string): Block[] => content.filter((block) => block.type === type);
  const results = ofType("tool_result").map((block) => ({
    role: "tool",
    tool_call_id: block.tool_use_id,
    content: block.content ?? "",
  }));
  const texts = ofType("text").map(({ text = "" }) => text);
  const tool_calls = ofType("tool_use").map(({ id = "", name = "", input }) => ({
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  if (tool_calls.length > 0) return [{ role, content: texts.join("") || null, tool_calls }];
  if (texts.length === 0 && ofType("image").length > 0) texts.push("");
  return [...results, ...texts.map((text) => ({ role, content: text }))];
}

/** What the Messages API refuses, beyond what Chat Completions would. */
export function anthropicRefusal(body: AnthropicBody, headers: IncomingHttpHeaders): string | null {
  if (!headers["anthropic-version"]) return "anthropic-version: header is required";
  const unknown = Object.keys(body).find((field) => !FIELDS.includes(field));
  if (unknown) return `${unknown}: Extra inputs are not permitted`;
  if (!body.max_tokens) return "max_tokens: Field required";
  if (body.tools?.some((tool) => !tool.input_schema)) return "tools.input_schema: Field required";
  if (typeof body.tool_choice === "string") return "tool_choice: Input should be an object";
  if (JSON.stringify(body).split('"cache_control"').length > 5) {
    return "A maximum of 4 blocks with cache_control may be provided.";
  }
  const format = JSON.stringify(body.output_config?.format ?? {});
  if (NOT_IN_OUTPUT.test(format)) return "output_config.format.schema: bounds are not supported";
  if (body.messages.at(-1)?.role !== "user")
    return "The conversation must end with a user message.";
  const refusals = body.messages.flatMap(({ role, content }, place) => [
    role !== "user" && role !== "assistant" ? `messages: Unexpected role "${role}".` : null,
    content.length === 0 ? `messages.${place}: all messages must have non-empty content` : null,
    ...content.map((block) => blockRefusal(block, body, place)),
  ]);
  return refusals.find(Boolean) ?? null;
}

function blockRefusal(block: Block, body: AnthropicBody, place: number): string | null {
  switch (block.type) {
    case "text":
      return block.text?.trim() ? null : "text content blocks must contain non-whitespace text";
    case "image":
      return IMAGE_TYPE.test(block.source?.media_type ?? "") ? null : "image.source is invalid";
    case "tool_use":
      return /^[\w-]+$/.test(block.id ?? "") ? null : "tool_use.id: String should match pattern";
    case "tool_result":
      return body.messages[place - 1]?.content.some(({ id }) => id === block.tool_use_id)
        ? null
        : "Each `tool_result` block must have a corresponding `tool_use` in the previous message.";
    case "thinking":
      return block.signature === signatureOf(block.thinking ?? "", body, place)
        ? null
        : "Invalid `signature` in `thinking` block. The block is bound to a different conversation.";
    default:
      return `Input tag '${block.type}' does not match any of the expected tags`;
  }
}
