import { type JsonObject, textOf } from "@/lib/core/json";
import type { AssistantMessage, ModelMessage, ModelRequest, ToolCall } from "@/lib/core/model";
import { CONTENT_BLOCKS } from "../protocol/dialect";
import { imageUrlsOf } from "../protocol/images";
import { objectsIn } from "../protocol/loose-json";
import { legalName } from "../protocol/tool-schemas";

type WireMessage = { role: "user" | "assistant"; content: JsonObject[] };

/** The server refuses a block of text that is blank. */
export function textBlocks(text: string): JsonObject[] {
  return text.trim() === "" ? [] : [{ type: "text", text }];
}

export function isCall(block: JsonObject): boolean {
  return block.type === "tool_use";
}

/** Roles take turns, so the results of a turn's calls, and what follows them, are one user message. */
export function wireMessages(request: ModelRequest): WireMessage[] {
  const messages: WireMessage[] = [];
  for (const message of request.messages) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const content = blocksOf(message, request);
    const previous = messages.at(-1);
    if (previous?.role === role) previous.content.push(...content);
    else if (content.length > 0) messages.push({ role, content });
  }
  return messages;
}

/** A reply with thinking must go back block for block. Of a call, only its place is kept. */
export function passthroughOf(content: JsonObject[]): JsonObject {
  const blocks = content.flatMap((block): JsonObject[] => {
    if (block.type === "text") return textBlocks(textOf(block.text));
    if (isCall(block)) return [{ type: "tool_use" }];
    return isThinking(block) ? [block] : [];
  });
  // Thinking that nothing follows was cut off before its signature.
  const kept = blocks.slice(0, blocks.findLastIndex((block) => !isThinking(block)) + 1);
  return kept.some(isThinking) ? { [CONTENT_BLOCKS]: kept } : {};
}

function isThinking({ type }: JsonObject): boolean {
  return type === "thinking" || type === "redacted_thinking";
}

function blocksOf(message: ModelMessage, request: ModelRequest): JsonObject[] {
  if (message.role === "system") return [];
  if (message.role === "assistant") return assistantBlocks(message);
  if (message.role === "tool") {
    const { tool_call_id: id, content, failed } = message;
    return [{ type: "tool_result", tool_use_id: legalId(id), content, is_error: failed }];
  }
  const blocks = [...imageUrlsOf(message, request).map(imageBlock), ...textBlocks(message.content)];
  return blocks.length > 0 ? blocks : textBlocks("(empty message)");
}

function assistantBlocks({ content, tool_calls, passthrough }: AssistantMessage): JsonObject[] {
  const calls = tool_calls.map(callBlock);
  const kept = objectsIn(passthrough?.[CONTENT_BLOCKS]);
  if (kept.length === 0) return [...textBlocks(content), ...calls];
  return kept.map((block) => (isCall(block) ? { ...calls.shift() } : block));
}

function callBlock({ id, name, arguments: input }: ToolCall): JsonObject {
  return { type: "tool_use", id: legalId(id), name: legalName(name), input };
}

/** An id that another server gave may have dots and colons. */
function legalId(id: string): string {
  return id.replace(/[^\w-]/g, (character) => `-${character.charCodeAt(0)}`);
}

function imageBlock(dataUrl: string): JsonObject {
  const [media_type = "", data = ""] = dataUrl.slice("data:".length).split(";base64,");
  return { type: "image", source: { type: "base64", media_type, data } };
}
