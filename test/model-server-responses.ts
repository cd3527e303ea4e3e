// How the scripted server reads a request to the Responses API.
import type { ChatBody, ChatMessage, OutputSchema } from "./model-server-rules";

export interface ResponseItem {
  type?: string;
  id?: string;
  role?: string;
  content?: string | { type: string; text?: string }[];
  call_id?: string;
  name?: string;
  arguments?: string;
  output?: string;
  encrypted_content?: string;
  [field: string]: unknown;
}

export interface ResponsesBody {
  model: string;
  input: ResponseItem[];
  tools?: {
    type: string;
    name: string;
    description?: string;
    parameters?: Record<string, unknown>;
    strict?: boolean;
  }[];
  text?: { format?: { type: string } & OutputSchema };
  include?: string[];
  store?: boolean;
  [field: string]: unknown;
}

const CHAT_ONLY = "messages max_tokens max_completion_tokens response_format stream_options".split(
  " ",
);
const ITEM_TYPES = ["message", "reasoning", "function_call", "function_call_output"];

/** Stands in for encryption: only the item that was sent, unchanged, fits its seal. */
export function sealOf(id: string, summary: unknown): string {
  return Buffer.from(JSON.stringify([id, summary])).toString("base64");
}

export function asChatBody({ input, tools, text, ...rest }: ResponsesBody): ChatBody {
  const format = text?.format;
  return {
    ...rest,
    messages: Array.isArray(input) ? messagesOf(input) : [],
    stream_options: { include_usage: true },
    ...(tools && { tools: tools.map(({ type, ...called }) => ({ type, function: called })) }),
    ...(format && { response_format: { type: format.type, json_schema: format } }),
  };
}

function messagesOf(input: ResponseItem[]): ChatMessage[] {
  const messages: ChatMessage[] = [];
  for (const { type = "message", role = "", content = "", call_id: id = "", ...item } of input) {
    if (type === "message") {
      const text =
        typeof content === "string" ? content : content.map((part) => part.text).join("");
      messages.push({ role, content: text });
    } else if (type === "function_call_output") {
      messages.push({ role: "tool", tool_call_id: id, content: item.output ?? null });
    } else if (type === "function_call") {
      if (messages.at(-1)?.role !== "assistant")
        messages.push({ role: "assistant", content: null });
      const called = { name: item.name ?? "", arguments: item.arguments ?? "" };
      (messages.at(-1)!.tool_calls ??= []).push({ id, type: "function", function: called });
    }
  }
  return messages;
}

/** What the Responses API refuses, beyond what Chat Completions would. */
export function responsesRefusal(body: ResponsesBody): string | null {
  const unknown = CHAT_ONLY.find((field) => field in body);
  if (unknown) return `Unknown parameter: '${unknown}'.`;
  if (!Array.isArray(body.input)) return "Missing required parameter: 'input'.";
  if (body.tools?.some((tool) => !tool.name)) return "Missing required parameter: 'tools[].name'.";
  if (body.text?.format?.type === "json_schema" && !body.text.format.name) {
    return "Missing required parameter: 'text.format.name'.";
  }
  return body.input.map(itemRefusal).find(Boolean) ?? null;
}

function itemRefusal(item: ResponseItem, place: number, input: ResponseItem[]): string | null {
  const { type = "message", id = "" } = item;
  if (!ITEM_TYPES.includes(type)) return `Invalid value: '${type}'.`;
  const stray = ["tool_calls", "reasoning_content", "extra_content"].find((field) => field in item);
  if (stray) return `Unknown parameter: 'input[${place}].${stray}'.`;
  if (type !== "reasoning") {
    const [, reasoningId] = id.split("_after_");
    const isOrphan = reasoningId && !input.some((other) => other.id === reasoningId);
    return isOrphan ? `Item '${id}' was provided without its required 'reasoning' item.` : null;
  }
  if (!item.encrypted_content) return `Item '${id}' not found: 'store' is false.`;
  if (item.encrypted_content !== sealOf(id, item.summary)) return `'${id}' could not be verified.`;
  const isFollowed = input[place + 1]?.id?.endsWith(id);
  return isFollowed ? null : `Item '${id}' was provided without its required following item.`;
}
