import type { JsonObject } from "@/lib/core/json";
import type { AssistantMessage, ModelMessage, ToolCall } from "@/lib/core/model";
import type { Adaptation } from "../protocol/adaptations";
import { RESPONSE_ITEMS, type Dialect } from "../protocol/dialect";
import { imageUrlsOf } from "../protocol/images";
import type { OutputFormat } from "../protocol/output-format";
import { legalName, wireFunction } from "../protocol/tool-schemas";
import { ReplyAssembler } from "./reply-assembler";

/** What Gemini takes in place of its signature, on a call that another model made. */
const UNSIGNED = {
  extra_content: { google: { thought_signature: "skip_thought_signature_validator" } },
};

/** Chat Completions, which nearly every server speaks. */
export const chatDialect: Dialect = {
  forbidTools: "none",
  assembler: (onText) => new ReplyAssembler(onText),
  fields(request, options, { adaptations, format }) {
    const { messages, tools } = request;
    const lengthField = adaptations.has("max_completion_tokens")
      ? "max_completion_tokens"
      : "max_tokens";
    const functions = tools.map((tool) => wireFunction(tool, adaptations.has("plain_schemas")));
    return {
      model: options.model,
      messages: messages.map((message) =>
        message.role === "assistant"
          ? assistantMessage(message, adaptations)
          : wireMessage(message, imageUrlsOf(message, request)),
      ),
      tools:
        tools.length > 0 ? functions.map((item) => ({ type: "function", function: item })) : null,
      response_format: format && responseFormat(format),
      stream: true,
      stream_options: adaptations.has("no_stream_options") ? null : { include_usage: true },
      temperature: options.temperature,
      [lengthField]: options.max_tokens,
      ...options.extra_body,
    };
  },
};

function responseFormat({ type, ...details }: OutputFormat): JsonObject {
  return type === "json_schema" ? { type, json_schema: details } : { type };
}

function wireMessage(message: ModelMessage, imageUrls: string[]): JsonObject {
  const { role, content } = message;
  if (imageUrls.length > 0) {
    const images = imageUrls.map((url) => ({ type: "image_url", image_url: { url } }));
    return { role, content: content ? [{ type: "text", text: content }, ...images] : images };
  }
  if (message.role === "tool") return { role, tool_call_id: message.tool_call_id, content };
  return { role, content };
}

function assistantMessage(
  message: AssistantMessage,
  adaptations: ReadonlySet<Adaptation>,
): JsonObject {
  const { role, content } = message;
  const passthrough = { ...message.passthrough };
  if (adaptations.has("placeholder_reasoning")) passthrough.reasoning_content ??= "";
  // The connection may have changed its API in mid-run.
  delete passthrough[RESPONSE_ITEMS];
  if (message.tool_calls.length === 0) return { ...passthrough, role, content };
  const calls = message.tool_calls.map(wireCall);
  // Of calls that are made together, only the first is signed.
  if (adaptations.has("placeholder_signatures")) calls[0] = { ...UNSIGNED, ...calls[0] };
  return { ...passthrough, role, content: content || null, tool_calls: calls };
}

function wireCall(call: ToolCall): JsonObject {
  const called = { name: legalName(call.name), arguments: JSON.stringify(call.arguments) };
  return { ...call.passthrough, id: call.id, type: "function", function: called };
}
