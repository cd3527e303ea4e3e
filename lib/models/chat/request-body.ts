import { StepError } from "@/lib/contract/errors";
import type { JsonObject } from "@/lib/contract/json";
import type { ModelMessage, ModelRequest, ToolCall } from "@/lib/contract/model";
import type { ConnectionOptions } from "../connection-schema";
import type { Adaptation } from "./adaptations";
import type { OutputFormat } from "./output-format";
import { legalName, wireTool } from "./tool-schemas";

const MOST_TOOLS = 128;
const ONLY_WITH_TOOLS = ["tool_choice", "parallel_tool_calls"];

export function requestBody(
  request: ModelRequest,
  options: ConnectionOptions,
  adaptations: ReadonlySet<Adaptation>,
  format: OutputFormat | null,
): JsonObject {
  const { tools, messages } = request;
  if (tools.length > MOST_TOOLS) {
    const message = `A model takes at most ${MOST_TOOLS} tools, and this step has ${tools.length}.`;
    throw new StepError("model_error", message);
  }
  const lengthField = adaptations.has("max_completion_tokens")
    ? "max_completion_tokens"
    : "max_tokens";
  const plain = adaptations.has("plain_schemas");
  const fields: JsonObject = {
    model: options.model,
    messages: messages.map(wireMessage),
    tools: tools.length > 0 ? tools.map((tool) => wireTool(tool, plain)) : null,
    response_format: format && responseFormat(format),
    stream: true,
    stream_options: adaptations.has("no_stream_options") ? null : { include_usage: true },
    temperature: options.temperature,
    [lengthField]: options.max_tokens,
    ...options.extra_body,
  };
  if (tools.length === 0) for (const field of ONLY_WITH_TOOLS) fields[field] = null;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

function responseFormat({ type, ...details }: OutputFormat): JsonObject {
  return type === "json_schema" ? { type, json_schema: details } : { type };
}

function wireMessage(message: ModelMessage): JsonObject {
  const { role, content } = message;
  if (message.role === "tool") return { role, tool_call_id: message.tool_call_id, content };
  if (message.role !== "assistant") return { role, content };
  if (message.tool_calls.length === 0) return { ...message.passthrough, role, content };
  const calls = message.tool_calls.map(wireCall);
  return { ...message.passthrough, role, content: content || null, tool_calls: calls };
}

function wireCall(call: ToolCall): JsonObject {
  const called = { name: legalName(call.name), arguments: JSON.stringify(call.arguments) };
  return { ...call.passthrough, id: call.id, type: "function", function: called };
}
